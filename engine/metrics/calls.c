/* A ratio of 0/0 is NaN, and so is left out. */
#include "metrics/calls.h"

#include "stats/testing/adjust.h"

static double false_share(const gene_class *null, const gene_class *de, double factor, double level)
{
    const double wrong = (double)gene_class_at_most(null, factor, level);
    return wrong / fmax(wrong + (double)gene_class_at_most(de, factor, level), 1);
}

threshold_list call_levels(arena *memory, const gene_results *results, threshold_list levels)
{
    const threshold_list cutoffs = {results->cutoffs, results->cutoff_count};
    return results->cutoffs ? thresholds_join(memory, cutoffs, (threshold_list){0}) : levels;
}

static double count_calls(const gene_results *results, double level)
{
    size_t calls = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        calls += is_called_at(results, gene, level);
    }
    return (double)calls;
}

/* Sensitivity among the genes that are `counted`, or if that is NULL, that the method was given. */
static double power_among(const bool *counted, const gene_truth *truth, const gene_results *results,
                          double level)
{
    double offered = 0;
    double found = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        if (truth_is_known(truth, gene) && truth->is_de[gene] &&
            (counted ? counted[gene] : !is_filtered(results, gene))) {
            offered++;
            found += is_called_at(results, gene, level);
        }
    }
    return found / offered;
}

static void measure_power(const gene_truth *truth, const gene_results *results, double level,
                          measurements *scores)
{
    measurements_add(scores, METRIC_power, level, power_among(NULL, truth, results, level));
    if (truth->passes_at_depth_1) {
        measurements_add(scores, METRIC_power_of_depth_1_genes, level,
                         power_among(truth->passes_at_depth_1, truth, results, level));
    }
}

/* Where the filter left no gene, no method has shown that it holds a rate. */
static bool was_run(const gene_results *results)
{
    size_t gene = 0;
    while (gene < results->genes && is_filtered(results, gene)) {
        gene++;
    }
    return gene < results->genes;
}

static void measure_errors(const gene_class *null, const gene_class *de, double limit, double level,
                           const gene_results *results, measurements *scores)
{
    const double wrong = (double)gene_class_at_most(null, 1, limit);
    const double right = (double)gene_class_at_most(de, 1, limit);
    measurements_add(scores, METRIC_calls, level, count_calls(results, level));
    if (null->genes + de->genes == 0) {
        return;
    }
    if (was_run(results)) {
        measurements_add(scores, METRIC_any_discovery, level, wrong > 0);
        measurements_add(scores, METRIC_specificity, level, 1 - wrong / (double)null->genes);
    }
    measurements_add(scores, METRIC_sensitivity, level, right / (double)de->genes);
    measurements_add(scores, METRIC_precision, level, right / (right + wrong));
    if (de->genes > 0) {
        measurements_add(scores, METRIC_f_measure, level,
                         2 * right / (right + wrong + (double)de->genes));
    }
}

static void measure_fdr(const gene_class *null, const gene_class *de, double pi0,
                        threshold_list levels, measurements *scores)
{
    /* Where pi0 cannot be estimated, q-values take it to be 1. */
    const double factor = isnan(pi0) ? 1 : pi0;
    const threshold_list grid = metric_kinds[METRIC_efdr_q].own_levels;
    double squared_error = 0;
    for (const double *level = grid.levels; level < grid.levels + grid.count; level++) {
        const double error = false_share(null, de, factor, *level) - *level;
        squared_error += error * error;
    }
    measurements_add(scores, METRIC_fdr_mse, NOT_AVAILABLE, squared_error / (double)grid.count);
    const threshold_list all = thresholds_join(scores->memory, levels, grid);
    for (const double *level = all.levels; level < all.levels + all.count; level++) {
        measurements_add(scores, METRIC_efdr, *level, false_share(null, de, 1, *level));
        measurements_add(scores, METRIC_efdr_q, *level, false_share(null, de, factor, *level));
    }
}

/* These are the genes of which pi0 is a share. A method may adjust only some of them. */
static double count_pvalues(const gene_results *results)
{
    double count = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        count += !isnan(results->pvalue[gene]);
    }
    return count;
}

void measure_calls(const gene_truth *truth, const known_genes *known, const gene_results *results,
                   threshold_list levels, measurements *scores)
{
    const gene_class null = gene_class_of(scores->memory, known->null, results->padj);
    const gene_class de = gene_class_of(scores->memory, known->de, results->padj);
    for (size_t i = 0; i < levels.count; i++) {
        measure_errors(&null, &de, levels.levels[i], levels.levels[i], results, scores);
        measure_power(truth, results, levels.levels[i], scores);
    }
    const double pi0 = storey_pi0(results->pvalue, results->genes);
    measurements_add(scores, METRIC_pi0, NOT_AVAILABLE, pi0);
    if (de.genes > 0 && null.genes + de.genes == results->genes) {
        measurements_add(scores, METRIC_de_ratio, NOT_AVAILABLE,
                         count_pvalues(results) * (1 - pi0) / (double)de.genes);
    }
    if (null.genes + de.genes > 0 && was_run(results)) {
        measure_fdr(&null, &de, results->has_own_fdr ? 1 : pi0, levels, scores);
    }
}

void measure_calls_by_score(const gene_truth *truth, const known_genes *known,
                            const gene_results *results, measurements *scores)
{
    double *negated = NEW(scores->memory, double, results->genes);
    for (size_t gene = 0; gene < results->genes; gene++) {
        negated[gene] = -results->score[gene];
    }
    const gene_class null = gene_class_of(scores->memory, known->null, negated);
    const gene_class de = gene_class_of(scores->memory, known->de, negated);
    const threshold_list cutoffs = call_levels(scores->memory, results, (threshold_list){0});
    for (const double *cutoff = cutoffs.levels; cutoff < cutoffs.levels + cutoffs.count; cutoff++) {
        /* A score is above the cutoff when its negative is at most this. */
        const double limit = nextafter(-*cutoff, -HUGE_VAL);
        measure_errors(&null, &de, limit, *cutoff, results, scores);
        measure_power(truth, results, *cutoff, scores);
    }
}
