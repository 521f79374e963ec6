#include "methods/registry.h"

#include "methods/edger/glm_tests.h"
#include "methods/edger/quasi_test.h"
#include "numeric/distributions/special.h"
#include "stats/testing/moderation.h"

/* No count varies less than a Poisson. Where the fit says that one does, the gene is no more
 * significant than under a Poisson model. */
static void bound_by_poisson(arena *memory, const dispersed_genes *genes, const double *least_means,
                             const double *variances, gene_results *results)
{
    size_t *bounded = NEW(memory, size_t, results->genes);
    size_t count = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        const double over_poisson =
            variances[gene] * (1 + genes->dispersions[gene] * least_means[gene]);
        if (!results->status[gene] && over_poisson < 1) {
            bounded[count++] = gene;
        }
    }
    const glm_job job = glm_job_for_some(&genes->data, NEW(memory, double, count), bounded, count);
    const likelihood_ratios poisson = glm_likelihood_ratios(memory, genes->data.model, job);
    for (size_t i = 0; i < count; i++) {
        double *pvalue = &results->pvalue[bounded[i]];
        *pvalue = fmax(*pvalue,
                       chi_square_upper(poisson.statistic[i], (double)genes->data.model->tested));
        results->status[bounded[i]] = poisson.converged[i] ? NULL : GENE_NO_FIT;
    }
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    arena *memory = call->memory;
    const design *model = call->shared->model;
    dispersed_genes genes;
    TRY(glm_dispersions_estimate(call, results, &genes, why));
    const tested_genes tested = glm_tests_run(call, &genes, results);
    const likelihood_ratios ratios = tested.ratios;

    double *variances = results_add_column(memory, results, "quasi_dispersion");
    double *total_df = results_add_column(memory, results, "df");
    for (size_t gene = 0; gene < results->genes; gene++) {
        results->status[gene] = ratios.converged[gene] ? results->status[gene] : GENE_NO_FIT;
        total_df[gene] = results->status[gene] ? 0 : tested.residual_df[gene];
        variances[gene] = ratios.deviance[gene] / fmax(total_df[gene], 1);
    }
    const moderated_variances moderated =
        moderate_variances(memory, variances, total_df, genes.abundance, results->genes);
    for (size_t gene = 0; gene < results->genes; gene++) {
        variances[gene] = moderated.posterior[gene];
        total_df[gene] += moderated.prior_df;
    }
    quasi_test(model, ratios.statistic, variances, total_df, results);
    bound_by_poisson(memory, &genes, tested.least_mean, variances, results);
    return STATUS_OK;
}

const method edger_ql_method = {.name = "edger-ql",
                                .family = "edger",
                                .summary = "Negative binomial GLM; quasi-likelihood F test",
                                .citation = "Lund, Nettleton, McCarthy and Smyth 2012, Statistical "
                                            "Applications in Genetics and Molecular Biology 11(5)",
                                .follows = "edgeR 3.40.2",
                                .revision = 4,
                                .options =
                                    (const option_spec[]){GLM_DISPERSION_OPTIONS("trended"), {0}},
                                .designs = TAKES_ANY_DESIGN,
                                .needs_residual_df = true,
                                .validate = glm_dispersions_validate,
                                .run = run};
