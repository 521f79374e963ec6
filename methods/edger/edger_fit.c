#include "methods/registry.h"

#include "methods/edger/glm_dispersions.h"
#include "numeric/distributions/special.h"

static status run(const method_call *call, gene_results *results, problem *why)
{
    dispersed_genes genes;
    TRY(glm_dispersions_estimate(call, results, &genes, why));
    glm_job job = glm_job_for(&genes.data, genes.dispersions);
    job.deviance = results->statistic;
    job.residual_df = results_add_column(call->memory, results, "df");
    job.converged = NEW(call->memory, bool, results->genes);
    glm_run(&job);
    for (size_t gene = 0; gene < results->genes; gene++) {
        if (results->status[gene]) {
            continue;
        }
        if (!job.converged[gene]) {
            results->status[gene] = GENE_NO_FIT;
        } else if (job.residual_df[gene] == 0) {
            results->status[gene] = GENE_NO_RESIDUAL_DF;
        } else {
            results->pvalue[gene] = chi_square_upper(job.deviance[gene], job.residual_df[gene]);
        }
    }
    return STATUS_OK;
}

const method edger_fit_method = {
    .name = "edger-fit",
    .family = "edger",
    .summary = "Not a DE test: negative binomial dispersions, and each gene's goodness of fit",
    .citation = "McCarthy, Chen and Smyth 2012, Nucleic Acids Research 40:4288",
    .follows = "edgeR 3.40.2",
    .revision = 3,
    .options = (const option_spec[]){GLM_DISPERSION_OPTIONS("tagwise"), {0}},
    .designs = TAKES_ANY_DESIGN,
    .only_describes = true,
    .needs_residual_df = true,
    .validate = glm_dispersions_validate,
    .run = run};
