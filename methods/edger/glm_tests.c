#include "methods/edger/glm_tests.h"

typedef struct {
    normalization scaled_by;
    size_t genes;
    const double *dispersions;
} fits_key;

typedef struct {
    tested_genes tested;
    glm_effects effects;
} gene_fits;

static bool same_fits(fits_key first, fits_key second)
{
    bool same = first.scaled_by == second.scaled_by;
    for (size_t gene = 0; same && gene < first.genes; gene++) {
        same = first.dispersions[gene] == second.dispersions[gene];
    }
    return same;
}

DEFINE_SHARED_WORK(tested_fits, fits_key, same_fits, gene_fits);

tested_genes glm_tests_run(const method_call *call, const dispersed_genes *genes,
                           gene_results *results)
{
    workspace *shared = call->shared;
    fits_key key = {genes->data.scaled->kind, results->genes, genes->dispersions};
    const gene_fits *fits = tested_fits_find(shared, key);
    if (!fits) {
        arena *memory = shared->memory;
        key.dispersions = COPY(memory, double, key.dispersions, key.genes);
        glm_job job = glm_job_for(&genes->data, key.dispersions);
        job.residual_df = NEW(memory, double, key.genes);
        job.least_mean = NEW(memory, double, key.genes);
        const gene_fits made = {
            {glm_likelihood_ratios(memory, shared->model, job), job.residual_df, job.least_mean},
            glm_effects_fit(memory, &genes->data, key.dispersions)};
        fits = COPY(memory, gene_fits, &made, 1);
        tested_fits_keep(shared, key, fits);
    }
    glm_effects_report(call->memory, shared->model, &fits->effects, results);
    return fits->tested;
}
