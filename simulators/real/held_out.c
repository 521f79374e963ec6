#include "simulators/real/held_out.h"

#include "numeric/distributions/special.h"
#include "numeric/order.h"
#include "stats/normalize/scaling.h"

#include <string.h>

static const double PRIOR_COUNT = 0.5;
static const double TRIMMED_SHARE = 0.2;

status held_out_log_counts(arena *memory, const count_table *counts, const grouping *units,
                           count_table *logs, problem *why)
{
    workspace whole = {.memory = memory, .counts = *counts};
    const scaling *scaled = NULL;
    TRY(scaling_of(&whole, NORMALIZATION_TMM, &scaled, why));
    *logs = counts_like(memory, &(count_table){.genes = counts->genes, .samples = units->groups});
    double *normalized = NEW(memory, double, counts->samples);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        scaling_normalize(scaled, counts, gene, normalized);
        for (size_t unit = 0; unit < units->groups; unit++) {
            for (size_t i = units->starts[unit]; i < units->starts[unit + 1]; i++) {
                counts_row(logs, gene)[unit] += log2(normalized[units->members[i]] + PRIOR_COUNT) /
                                                (double)grouping_size(units, unit);
            }
        }
    }
    return STATUS_OK;
}

/* Among the samples left out, a block's first condition lies before its second. */
typedef struct {
    size_t start;
    size_t first_size;
    size_t second_size;
    size_t size;
    double weight; /* the precision of a difference between its two means */
} block_span;

typedef struct {
    block_span *blocks;
    size_t block_count;
    size_t samples;
    double *values; /* of one gene */
    double *sorted; /* scratch */
} comparison;

static comparison comparison_new(arena *memory, const sample_deck *deck, const left_out_units *left)
{
    comparison made = {0};
    for (size_t block = 0; block < deck->blocks; block++) {
        const size_t *starts = left->starts + deck_stack(deck, block, 0);
        block_span span = {.start = starts[0],
                           .first_size = starts[1] - starts[0],
                           .second_size = starts[2] - starts[1],
                           .size = starts[2] - starts[0]};
        if (span.size > 0) {
            span.weight = (double)(span.first_size * span.second_size) / (double)span.size;
            APPEND(memory, block_span, made.blocks, made.block_count, span);
            made.samples += span.size;
        }
    }
    made.values = NEW(memory, double, made.samples);
    made.sorted = NEW(memory, double, made.samples);
    return made;
}

/* Reorders the values within each condition of each block. */
static double trimmed_difference(const comparison *gene)
{
    double sum = 0;
    double weights = 0;
    for (const block_span *block = gene->blocks; block < gene->blocks + gene->block_count;
         block++) {
        double *first = gene->values + block->start;
        double *second = first + block->first_size;
        sum += block->weight * (trimmed_mean_of(second, block->second_size, TRIMMED_SHARE) -
                                trimmed_mean_of(first, block->first_size, TRIMMED_SHARE));
        weights += block->weight;
    }
    return sum / weights;
}

static void centre_blocks(const comparison *gene)
{
    for (const block_span *block = gene->blocks; block < gene->blocks + gene->block_count;
         block++) {
        double *values = gene->values + block->start;
        const double mean = mean_of(values, block->size);
        for (size_t i = 0; i < block->size; i++) {
            values[i] -= mean;
        }
    }
}

/* Ties share their mean rank. */
static void replace_by_ranks(const comparison *gene)
{
    memcpy(gene->sorted, gene->values, gene->samples * sizeof *gene->values);
    sort_numbers(gene->sorted, gene->samples);
    for (size_t i = 0; i < gene->samples; i++) {
        const size_t below = count_below(gene->sorted, gene->samples, gene->values[i]);
        const size_t up_to = count_up_to(gene->sorted, gene->samples, gene->values[i]);
        gene->values[i] = (double)(below + 1 + up_to) / 2;
    }
}

/* The standardised rank sum of the second condition. Overwrites the values. */
static double aligned_rank_statistic(const comparison *gene)
{
    centre_blocks(gene);
    replace_by_ranks(gene);
    centre_blocks(gene);
    double excess = 0;
    double variance = 0;
    for (const block_span *block = gene->blocks; block < gene->blocks + gene->block_count;
         block++) {
        const double *ranks = gene->values + block->start;
        excess += sum_of(ranks + block->first_size, block->second_size);
        for (size_t i = 0; i < block->size; i++) {
            variance += block->weight * ranks[i] * ranks[i] / (double)(block->size - 1);
        }
    }
    return variance > 0 ? excess / sqrt(variance) : 0;
}

void held_out_compare(arena *memory, const count_table *logs, const sample_deck *deck,
                      const left_out_units *left, double *log2fc, double *pvalue)
{
    const comparison compared = comparison_new(memory, deck, left);
    for (size_t gene = 0; gene < logs->genes; gene++) {
        gather_numbers(counts_row(logs, gene), left->units, compared.samples, compared.values);
        log2fc[gene] = trimmed_difference(&compared);
        const double statistic = aligned_rank_statistic(&compared);
        pvalue[gene] = statistic * log2fc[gene] > 0 ? normal_two_sided(statistic) : 1;
    }
}
