#include "methods/registry.h"

#include "methods/common/prepared.h"
#include "methods/pt/pt_genes.h"
#include "numeric/distributions/special.h"

static status run(const method_call *call, gene_results *results, problem *why)
{
    arena *memory = call->memory;
    const count_table *counts = NULL;
    TRY(method_adjusted_counts(call, normalization_chosen(call->options), &counts, why));
    const grouping all = grouping_new(memory, counts->samples, 1, NULL);
    const pt_fit *fits = pt_fit_genes(memory, counts, &all);
    double *indices = results_add_column(memory, results, "dispersion_index");
    double *shapes = results_add_column(memory, results, "shape");
    double *likelihoods = results_add_column(memory, results, "loglik");
    double *nb_indices = results_add_column(memory, results, "nb_dispersion_index");
    for (size_t gene = 0; gene < counts->genes; gene++) {
        const pt_fit *fit = &fits[gene];
        results->mean[gene] = fit->mean;
        if (fit->mean == 0 || !fit->converged) {
            results->status[gene] = fit->mean == 0 ? GENE_ALL_ZERO : GENE_NO_FIT;
            continue;
        }
        results->statistic[gene] = 2 * (fit->log_likelihood - fit->nb_log_likelihood);
        results->pvalue[gene] = chi_square_upper(results->statistic[gene], 1);
        indices[gene] = fit->dispersion;
        shapes[gene] = fit->shape;
        likelihoods[gene] = fit->log_likelihood;
        nb_indices[gene] = fit->nb_dispersion;
    }
    return STATUS_OK;
}

const method pt_fit_method = {
    .name = "pt-fit",
    .cost = 30,
    .summary =
        "Not a DE test: each gene's Poisson-Tweedie fit, tested against the negative binomial",
    .citation = "Esnaola, Puig, Gonzalez, Castelo and Gonzalez 2013, BMC Bioinformatics 14:254",
    .follows = "tweeDEseq 1.53.0",
    .revision = 3,
    .options = (const option_spec[]){NORMALIZATION_OPTION_WITH_CQN_UNEQUAL("tmm"), {0}},
    .designs = TAKES_NO_DESIGN,
    .only_describes = true,
    .run = run};
