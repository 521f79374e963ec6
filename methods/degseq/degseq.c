#include "methods/registry.h"

#include "methods/common/means.h"
#include "numeric/distributions/special.h"

static status run(const method_call *call, gene_results *results, problem *why)
{
    const count_table *counts = &call->shared->counts;
    const size_t *group_of = call->shared->model->group_of;
    const scaling *scaled = NULL;
    TRY(method_scale_genes(call, normalization_chosen(call->options), &scaled, results, why));
    for (size_t gene = 0; gene < counts->genes; gene++) {
        double reads[2] = {0};
        double depths[2] = {0};
        for (size_t i = 0; i < counts->samples; i++) {
            reads[group_of[i]] += counts_row(counts, gene)[i];
            depths[group_of[i]] += scaling_sizes(scaled, gene)[i];
        }
        const double first = (reads[0] > 0 ? reads[0] : fmin(0.5, reads[1] / 2)) / depths[0];
        const double second = (reads[1] > 0 ? reads[1] : fmin(0.5, reads[0] / 2)) / depths[1];
        /* Given A, the gene's share of the reads; one gene alone would have them all. */
        const double share = fmin(sqrt(first * second), 0.999);
        results->log2fc[gene] = log2(second / first);
        results->statistic[gene] =
            log(second / first) / sqrt(4 * (1 - share) / ((depths[0] + depths[1]) * share));
        results->score[gene] = fabs(results->statistic[gene]);
        results->pvalue[gene] = normal_two_sided(results->statistic[gene]);
    }
    return STATUS_OK;
}

const method degseq_method = {
    .name = "degseq",
    .summary = "Random-sampling model of the MA plot, on summed replicates",
    .citation = "Wang, Feng, Wang, Wang and Zhang 2010, Bioinformatics 26:136",
    .follows = "DEGseq 1.61.0",
    .revision = 2,
    .options = (const option_spec[]){NORMALIZATION_OPTION("total"), {0}},
    .designs = TAKES_TWO_GROUPS,
    .least_group_size = 1,
    .run = run};
