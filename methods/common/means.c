#include "methods/common/means.h"

#include <math.h>

void method_describe_genes(const count_table *counts, const scaling *scaled, gene_results *results)
{
    for (size_t gene = 0; gene < counts->genes; gene++) {
        double sum = 0;
        for (size_t i = 0; i < counts->samples; i++) {
            sum += counts_row(counts, gene)[i] / scaling_factors(scaled, gene)[i];
        }
        results->mean[gene] = sum / (double)counts->samples;
        results->status[gene] = sum > 0 ? NULL : GENE_ALL_ZERO;
    }
}

status method_scale_genes(const method_call *call, normalization kind, const scaling **scaled,
                          gene_results *results, problem *why)
{
    TRY(scaling_of(call->shared, kind, scaled, why));
    method_describe_genes(&call->shared->counts, *scaled, results);
    return STATUS_OK;
}

void method_compare_means(const method_call *call, const count_table *counts, const scaling *scaled,
                          gene_results *results)
{
    const design *model = call->shared->model;
    double *sums = NEW(call->memory, double, model->groups);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        for (size_t i = 0; i < counts->samples; i++) {
            sums[model->group_of[i]] +=
                counts_row(counts, gene)[i] / scaling_factors(scaled, gene)[i];
        }
        double baseline = 0;
        results->log2fc[gene] = 0;
        for (size_t group = 0; group < model->groups; group++) {
            const double log_mean =
                log2((sums[group] > 0 ? sums[group] : 0.5) / (double)model->group_sizes[group]);
            baseline = group == 0 ? log_mean : baseline;
            if (fabs(log_mean - baseline) > fabs(results->log2fc[gene])) {
                results->log2fc[gene] = log_mean - baseline;
            }
            sums[group] = 0;
        }
    }
}
