#include "stats/filter.h"

#include "numeric/order.h"

#include <string.h>

status filter_parse(arena *memory, const value *written, gene_filter *filter, problem *why)
{
    static const char *const names[] = {"none", "expressed", "mean-log-cpm", "total"};
    const char *rule = written->text;
    const size_t length = strcspn(rule, ":");
    const size_t kind =
        text_find(text_format(memory, "%.*s", (int)length, rule), names, COUNT_OF(names));
    *filter = (gene_filter){.kind = (filter_kind)kind, .text = rule};
    if (kind < FILTER_MEAN_LOG_CPM && !rule[length]) {
        return STATUS_OK;
    }
    const char *number = rule + length + strspn(rule + length, ": ");
    if (kind >= FILTER_MEAN_LOG_CPM && kind < COUNT_OF(names) &&
        text_to_number(number, &filter->threshold) && filter->threshold > 0) {
        filter->text =
            text_format(memory, "%s:%s", names[kind], text_from_number(memory, filter->threshold));
        return STATUS_OK;
    }
    return BAD_INPUT(why, written->at,
                     "the filter must be none, expressed, mean-log-cpm:T or total:N, with T or N "
                     "above 0, as in mean-log-cpm:0.1; not '%s'",
                     rule);
}

/* How many samples must express a gene: the size of the smallest group, which in any design is one
 * over the largest leverage, of whose excess over 10 only 70% counts (Chen, Lun and Smyth 2016). */
static double samples_needed(const design *model)
{
    const double smallest_group = 1 / blocked_highest_leverage(&model->blocked);
    return fmin(smallest_group, 10 + 0.7 * (smallest_group - 10));
}

static const double rounding = 1e-9;

/* The count in each sample that would be 10 reads at the median depth. */
static double *expression_limits(arena *memory, const double *totals, size_t samples)
{
    double *limits = COPY(memory, double, totals, samples);
    const double median_total = quantile_of(limits, samples, 0.5);
    for (size_t i = 0; i < samples; i++) {
        limits[i] = (10 - rounding) * totals[i] / median_total;
    }
    return limits;
}

typedef struct {
    gene_filter filter;
    size_t samples;
    const double *totals;
    const double *expressed_above; /* by sample */
    double samples_needed;
} judge;

static bool keeps(const judge *rule, const double *counts)
{
    if (rule->filter.kind == FILTER_MEAN_LOG_CPM) {
        double sum = 0;
        for (size_t i = 0; i < rule->samples; i++) {
            sum += log2((counts[i] + 1) / rule->totals[i] * 1e6);
        }
        return sum / (double)rule->samples > log2(rule->filter.threshold);
    }
    if (rule->filter.kind == FILTER_TOTAL) {
        return sum_of(counts, rule->samples) >= rule->filter.threshold;
    }
    int expressing = 0;
    double total = 0;
    for (size_t i = 0; i < rule->samples; i++) {
        expressing += counts[i] > rule->expressed_above[i];
        total += counts[i];
    }
    /* Without a branch, as which genes are kept cannot be predicted. */
    return (expressing >= rule->samples_needed - rounding) & (total >= 15 - rounding);
}

status filter_apply(arena *memory, gene_filter filter, const count_table *counts,
                    const double *library_sizes, const design *model, filtered_counts *kept,
                    problem *why)
{
    *kept = (filtered_counts){.counts = *counts, .all_genes = counts->genes};
    if (filter.kind == FILTER_NONE) {
        return STATUS_OK;
    }
    const size_t samples = counts->samples;
    const double *totals = library_sizes ? library_sizes : counts_totals(memory, counts);
    const judge rule = {.filter = filter,
                        .samples = samples,
                        .totals = totals,
                        .expressed_above = expression_limits(memory, totals, samples),
                        .samples_needed = samples_needed(model)};
    size_t *positions = NEW(memory, size_t, counts->genes);
    size_t count = 0;
    for (size_t gene = 0; gene < counts->genes; gene++) {
        positions[count] = gene;
        count += keeps(&rule, counts_row(counts, gene));
    }
    if (count == 0) {
        return BAD_INPUT(why, NOWHERE,
                         "the filter '%s' keeps none of the %zu genes; 'none' keeps all",
                         filter.text, counts->genes);
    }
    kept->counts = counts_select_genes(memory, counts, positions, count);
    kept->positions = positions;
    return STATUS_OK;
}
