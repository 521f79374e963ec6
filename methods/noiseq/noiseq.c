#include "methods/registry.h"

#include "base/stream.h"
#include "methods/common/means.h"
#include "methods/common/prepared.h"
#include "numeric/order.h"
#include "stats/grouping.h"

enum {
    MOST_PAIRS = 30,   /* of samples in a group */
    RATIO_STEPS = 8192 /* hundredths of a log2 unit */
};

/* How two values differ: the size of their log2 ratio, M, and of their difference, D. */
typedef struct {
    size_t count;
    uint16_t *ratios;
    double *differences;
} contrasts;

static contrasts contrasts_new(arena *memory, size_t room)
{
    return (contrasts){.ratios = NEW(memory, uint16_t, room),
                       .differences = NEW(memory, double, room)};
}

static void contrasts_add(contrasts *found, double first, double second)
{
    found->ratios[found->count] =
        (uint16_t)fmin(100 * fabs(log2(first / second)) + 0.5, RATIO_STEPS - 1);
    found->differences[found->count] = fabs(first - second);
    found->count++;
}

/* As positions in group order. */
static size_t choose_pairs(const method_call *call, const grouping *layout, size_t pairs[][2])
{
    size_t count = 0;
    for (size_t group = 0; group < 2; group++) {
        const size_t size = grouping_size(layout, group);
        const size_t all = size * (size - 1) / 2;
        stream source;
        gsl_rng *random = stream_open(&source, call->stream_key, "pairs", group);
        size_t wanted = all < MOST_PAIRS ? all : MOST_PAIRS;
        size_t left = all;
        /* Selection sampling: every set of pairs is as likely as any other. */
        for (size_t i = layout->starts[group]; i < layout->starts[group + 1]; i++) {
            for (size_t j = layout->starts[group]; j < i; j++) {
                if (gsl_rng_uniform(random) * (double)left < (double)wanted) {
                    pairs[count][0] = i;
                    pairs[count][1] = j;
                    count++;
                    wanted--;
                }
                left--;
            }
        }
    }
    return count;
}

/* For each signal, the share of the noise that is no larger in M and no larger in D. Sweeps up
 * through D, and counts M in a Fenwick tree. */
static double *shares_dominated(arena *memory, const contrasts *signal, const contrasts *noise)
{
    const size_t *signal_order = order_of(memory, signal->differences, signal->count);
    const size_t *noise_order = order_of(memory, noise->differences, noise->count);
    size_t *tree = NEW(memory, size_t, RATIO_STEPS);
    double *shares = NEW(memory, double, signal->count);
    for (size_t rank = 0, taken = 0; rank < signal->count; rank++) {
        const size_t gene = signal_order[rank];
        for (; taken < noise->count &&
               noise->differences[noise_order[taken]] <= signal->differences[gene];
             taken++) {
            for (size_t node = noise->ratios[noise_order[taken]]; node < RATIO_STEPS;
                 node |= node + 1) {
                tree[node]++;
            }
        }
        size_t dominated = 0;
        for (size_t end = (size_t)signal->ratios[gene] + 1; end > 0; end &= end - 1) {
            dominated += tree[end - 1];
        }
        shares[gene] = (double)dominated / (double)noise->count;
    }
    return shares;
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    static const double cutoffs[] = {0.8, 0.9, 0.95};
    arena *memory = call->memory;
    const count_table *counts = &call->shared->counts;
    const size_t samples = counts->samples;
    const scaling *scaled = NULL;
    TRY(method_scale_genes(call, normalization_chosen(call->options), &scaled, results, why));
    const grouping layout = method_groups(call);
    size_t pairs[2 * MOST_PAIRS][2];
    const size_t pair_count = choose_pairs(call, &layout, pairs);
    contrasts signal = contrasts_new(memory, counts->genes);
    contrasts noise = contrasts_new(memory, counts->genes * pair_count);
    double *values = NEW(memory, double, samples);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        if (results->status[gene]) {
            continue;
        }
        for (size_t i = 0; i < samples; i++) {
            const double count = counts_row(counts, gene)[layout.members[i]];
            values[i] =
                (count > 0 ? count : 0.5) / scaling_factors(scaled, gene)[layout.members[i]];
        }
        for (size_t pair = 0; pair < pair_count; pair++) {
            contrasts_add(&noise, values[pairs[pair][0]], values[pairs[pair][1]]);
        }
        const double first = mean_of(values, layout.starts[1]);
        const double second = mean_of(values + layout.starts[1], grouping_size(&layout, 1));
        contrasts_add(&signal, first, second);
        results->log2fc[gene] = log2(second / first);
        results->statistic[gene] = second - first;
    }
    const double *shares = shares_dominated(memory, &signal, &noise);
    size_t tested = 0;
    for (size_t gene = 0; gene < counts->genes; gene++) {
        if (!results->status[gene]) {
            results->score[gene] = shares[tested++];
        }
    }
    results->cutoffs = cutoffs;
    results->cutoff_count = COUNT_OF(cutoffs);
    return STATUS_OK;
}

const method noiseq_method = {
    .name = "noiseq",
    .summary = "Fold change and difference against the noise between replicates",
    .citation = "Tarazona, Garcia-Alcalde, Dopazo, Ferrer and Conesa 2011, Genome Research 21:2213",
    .follows = "NOISeq 2.42.0",
    .revision = 2,
    .options = (const option_spec[]){NORMALIZATION_OPTION("tmm"), {0}},
    .designs = TAKES_TWO_GROUPS,
    .least_group_size = 1,
    .needs_residual_df = true,
    .score_name = "probability",
    .draws_at_random = true,
    .run = run};
