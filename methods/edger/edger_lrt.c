#include "methods/registry.h"

#include "methods/edger/glm_tests.h"
#include "numeric/distributions/special.h"
#include "stats/testing/intervals.h"

static status run(const method_call *call, gene_results *results, problem *why)
{
    arena *memory = call->memory;
    const design *model = call->shared->model;
    dispersed_genes genes;
    TRY(glm_dispersions_estimate(call, results, &genes, why));
    const tested_genes tested = glm_tests_run(call, &genes, results);
    const likelihood_ratios ratios = tested.ratios;
    intervals_set(results, NULL);
    double *gof_statistics = results_add_column(memory, results, "gof_statistic");
    double *gof_pvalues = results_add_column(memory, results, "gof_pvalue");
    for (size_t gene = 0; gene < results->genes; gene++) {
        results->status[gene] = ratios.converged[gene] ? results->status[gene] : GENE_NO_FIT;
        results->statistic[gene] = ratios.statistic[gene];
        results->pvalue[gene] = chi_square_upper(ratios.statistic[gene], (double)model->tested);
        if (!results->status[gene] && tested.residual_df[gene] > 0) {
            gof_statistics[gene] = ratios.deviance[gene];
            gof_pvalues[gene] = chi_square_upper(ratios.deviance[gene], tested.residual_df[gene]);
        }
    }
    return STATUS_OK;
}

const method edger_lrt_method = {
    .name = "edger-lrt",
    .family = "edger",
    .summary = "Negative binomial GLM with empirical Bayes dispersions; likelihood-ratio test",
    .citation = "McCarthy, Chen and Smyth 2012, Nucleic Acids Research 40:4288",
    .follows = "edgeR 3.40.2",
    .revision = 4,
    .options = (const option_spec[]){GLM_DISPERSION_OPTIONS("tagwise"), {0}},
    .designs = TAKES_ANY_DESIGN,
    .validate = glm_dispersions_validate,
    .run = run};
