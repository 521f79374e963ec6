#include "methods/nonparametric/two_groups.h"

#include "base/parallel.h"
#include "methods/common/prepared.h"
#include "numeric/order.h"
#include "stats/grouping.h"
#include "stats/normalize/scaling.h"

typedef struct {
    two_group_test test;
    const count_table *counts;
    const scaling *scaled;
    grouping layout;
    gene_results *results;
} test_job;

static void test_genes(void *context, size_t begin, size_t end)
{
    const test_job *job = context;
    gene_results *results = job->results;
    const size_t samples = job->counts->samples;
    arena scratch = {0};
    double *normalized = NEW(&scratch, double, samples);
    two_group_gene current = {.values = NEW(&scratch, double, samples),
                              .first_size = grouping_size(&job->layout, 0),
                              .size = samples,
                              .scratch = NEW(&scratch, char, job->test.scratch_bytes)};
    for (size_t gene = begin; gene < end; gene++) {
        scaling_normalize(job->scaled, job->counts, gene, normalized);
        grouping_gather(&job->layout, normalized, current.values);
        results->mean[gene] = mean_of(normalized, samples);
        if (all_equal(normalized, samples)) {
            results->status[gene] = normalized[0] == 0 ? GENE_ALL_ZERO : GENE_CONSTANT;
            continue;
        }
        results->log2fc[gene] = grouping_log2_ratio(&job->layout, current.values);
        current.gene = gene;
        const test_outcome outcome = job->test.test(job->test.context, &current);
        results->statistic[gene] = outcome.statistic;
        results->pvalue[gene] = outcome.pvalue;
    }
    arena_free(&scratch);
}

status two_groups_run(const method_call *call, two_group_test test, gene_results *results,
                      problem *why)
{
    test_job job = {.test = test,
                    .counts = &call->shared->counts,
                    .layout = method_groups(call),
                    .results = results};
    TRY(scaling_of(call->shared, normalization_chosen(call->options), &job.scaled, why));
    parallel_for(results->genes, test_genes, &job);
    return STATUS_OK;
}
