#include "metrics/strata.h"

#include "metrics/gene_class.h"

typedef struct {
    int genes, de, right, wrong;
    int tested_nulls, small_pvalues;
} tally;

/* Without a branch, as none of these can be predicted. */
static inline void count_gene(tally *stratum, bool is_de, bool is_called, double pvalue)
{
    stratum->genes++;
    stratum->de += is_de;
    stratum->right += is_de & is_called;
    stratum->wrong += !is_de & is_called;
    stratum->tested_nulls += !is_de & !isnan(pvalue);
    stratum->small_pvalues += !is_de & (pvalue <= 0.05);
}

void measure_strata(const gene_truth *truth, const gene_results *results, measurements *scores)
{
    if (!truth->is_de || !truth->mean_count || (results->cutoffs && results->cutoff_count == 0)) {
        return;
    }
    const threshold_list mean_edges = metric_kinds[METRIC_sensitivity_by_mean].own_levels;
    const threshold_list effect_edges = metric_kinds[METRIC_sensitivity_by_effect].own_levels;
    tally *by_mean = NEW(scores->memory, tally, mean_edges.count);
    tally *by_effect = NEW(scores->memory, tally, effect_edges.count);
    for (size_t gene = 0; gene < results->genes; gene++) {
        if (!truth_is_known(truth, gene)) {
            continue;
        }
        const bool is_called = results_is_called(results, gene);
        count_gene(&by_mean[stratum_of(mean_edges, truth->mean_count[gene])], truth->is_de[gene],
                   is_called, results->pvalue[gene]);
        if (truth->is_de[gene] && !isnan(truth->log2fc[gene])) {
            count_gene(&by_effect[stratum_of(effect_edges, fabs(truth->log2fc[gene]))], true,
                       is_called, NOT_AVAILABLE);
        }
    }
    for (size_t i = 0; i < mean_edges.count; i++) {
        const tally *stratum = &by_mean[i];
        measurements_add(scores, METRIC_sensitivity_by_mean, mean_edges.levels[i],
                         (double)stratum->right / stratum->de);
        measurements_add(scores, METRIC_type1_by_mean, mean_edges.levels[i],
                         (double)stratum->small_pvalues / stratum->tested_nulls);
        if (!results->cutoffs && stratum->genes > 0) {
            measurements_add(scores, METRIC_efdr_by_mean, mean_edges.levels[i],
                             stratum->wrong / fmax(stratum->right + stratum->wrong, 1));
        }
    }
    for (size_t i = 0; i < effect_edges.count; i++) {
        measurements_add(scores, METRIC_sensitivity_by_effect, effect_edges.levels[i],
                         (double)by_effect[i].right / by_effect[i].de);
    }
}
