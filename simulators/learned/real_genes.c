#include "simulators/learned/real_genes.h"

#include "numeric/order.h"
#include "simulators/learned/law_prior.h"
#include "stats/dispersion/conditional.h"

/* With fewer reads in all, a gene says next to nothing of its dispersion. */
#define LEAST_INFORMATIVE_TOTAL 5.0

static void list_genes_with_reads(arena *memory, arena *scratch, const count_table *counts,
                                  const scaling *scaled, real_genes *fitted)
{
    double *all_means = NEW(scratch, double, counts->genes);
    double *normalized = NEW(scratch, double, counts->samples);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        scaling_normalize(scaled, counts, gene, normalized);
        all_means[gene] = mean_of(normalized, counts->samples);
    }
    const size_t *order = order_of(scratch, all_means, counts->genes);
    size_t *rows = NEW(memory, size_t, counts->genes);
    double *means = NEW(memory, double, counts->genes);
    size_t count = 0;
    for (size_t i = 0; i < counts->genes; i++) {
        rows[count] = order[i];
        means[count] = all_means[order[i]];
        count += means[count] > 0;
    }
    *fitted =
        (real_genes){.count = count,
                     .rows = rows,
                     .means = means,
                     .samples = counts->samples,
                     .size_factors = COPY(memory, double, scaled->size_factors, counts->samples)};
}

/* Whole counts at one library size, in group order. */
static count_table equalize(arena *memory, const one_way_data *data)
{
    const double prior_df = 8;
    const double *dispersions =
        conditional_gene_dispersions(memory, data, conditional_common_dispersion(data), prior_df);
    const count_table equalized = counts_like(memory, data->counts);
    equalize_libraries(data, dispersions, 0, equalized.values);
    for (size_t i = 0; i < equalized.genes * equalized.samples; i++) {
        equalized.values[i] = round(equalized.values[i]);
    }
    return equalized;
}

/* Divides the fitted means by the conditions' effects, and scales them to the size factors. */
static void keep_adjustments(const noise_model *noise, const double *size_factors,
                             const double *coefficients, double *means)
{
    const design *model = noise->adjusted;
    const grouping *conditions = &noise->conditions;
    for (size_t group = 1; group < conditions->groups; group++) {
        const double effect = exp(coefficients[group - 1]);
        for (size_t i = conditions->starts[group]; i < conditions->starts[group + 1]; i++) {
            means[conditions->members[i]] /= effect;
        }
    }
    double level = 0;
    for (size_t i = 0; i < model->samples; i++) {
        level += means[i] / size_factors[i] / (double)model->samples;
    }
    for (size_t i = 0; i < model->samples; i++) {
        means[i] /= level;
    }
}

static const double *fit_own_factors(arena *memory, arena *scratch, const glm_data *data,
                                     const noise_model *noise)
{
    /* The means hardly depend on the dispersion, and the prior count keeps them above 0. */
    static const double typical_phi = 0.1;
    const size_t genes = data->counts->genes;
    const design *model = data->model;
    glm_job job = glm_job_for(data, NULL);
    job.factors = &typical_phi;
    job.prior_count = 0.5;
    job.coefficients = NEW(scratch, double, genes * model->tested);
    job.means = NEW(memory, double, genes * model->samples);
    glm_run(&job);
    for (size_t gene = 0; gene < genes; gene++) {
        keep_adjustments(noise, data->scaled->size_factors, job.coefficients + gene * model->tested,
                         job.means + gene * model->samples);
    }
    return job.means;
}

static status fit_with_scratch(arena *memory, workspace *shared, const noise_model *noise,
                               bool fits_shape, real_genes *fitted, problem *why)
{
    const grouping *conditions = &noise->conditions;
    arena *scratch = shared->memory;
    const scaling *scaled = NULL;
    TRY(scaling_of(shared, NORMALIZATION_TMM, &scaled, why));
    list_genes_with_reads(memory, scratch, &shared->counts, scaled, fitted);
    const size_t first_informative = count_below(
        fitted->means, fitted->count, LEAST_INFORMATIVE_TOTAL / (double)conditions->samples);
    if (first_informative == fitted->count) {
        return BAD_INPUT(why, NOWHERE, "a fit needs a gene with at least %g reads",
                         LEAST_INFORMATIVE_TOTAL);
    }
    const count_table with_reads =
        counts_select_genes(scratch, &shared->counts, fitted->rows, fitted->count);
    if (noise->adjusted) {
        const glm_data data = {&with_reads, scaled, noise->adjusted};
        fitted->posteriors = law_grid_under_design(memory, &data);
        fitted->own_factors = fit_own_factors(memory, scratch, &data, noise);
    } else {
        const one_way_data data = {.counts = &with_reads, .scaled = scaled, .layout = *conditions};
        const count_table equalized = equalize(scratch, &data);
        fitted->posteriors = law_grid_of_likelihoods(memory, &equalized, conditions, fits_shape);
    }
    law_prior_apply(fitted->means, first_informative, &fitted->posteriors);
    return STATUS_OK;
}

status real_genes_fit(arena *memory, const count_table *counts, const noise_model *noise,
                      bool fits_shape, real_genes *fitted, problem *why)
{
    if (noise->adjusted && fits_shape) {
        return BAD_INPUT(why, NOWHERE,
                         "shapes cannot be fitted within pairs or batches; set 'shape', or use "
                         "gamma-poisson");
    }
    if (noise_model_df(noise) == 0) {
        return BAD_INPUT(why, NOWHERE, "a fit needs two samples of the same condition");
    }
    arena scratch = {0};
    workspace shared = {.memory = &scratch, .counts = *counts};
    const status result = fit_with_scratch(memory, &shared, noise, fits_shape, fitted, why);
    arena_free(&scratch);
    return result;
}

gene_law real_genes_draw(const real_genes *fitted, size_t gene, gsl_rng *random)
{
    const law_grid *grid = &fitted->posteriors;
    const float *chances = law_grid_weights(grid, gene, 0);
    /* Where rounding leaves the chances short of 1, the last possible node takes the rest. */
    size_t chosen = 0;
    double left = gsl_rng_uniform_pos(random);
    for (size_t node = 0; node < grid->shape_count * PHI_POINTS && left > 0; node++) {
        chosen = chances[node] > 0 ? node : chosen;
        left -= (double)chances[node];
    }
    const double position = (double)(chosen % PHI_POINTS) + gsl_rng_uniform(random) - 0.5;
    return (gene_law){.mean = fitted->means[gene],
                      .dispersion = 1,
                      .phi = exp(law_grid_log_phi(position)),
                      .shape = grid->shapes[chosen / PHI_POINTS]};
}
