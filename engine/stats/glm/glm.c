#include "stats/glm/glm.h"

#include "numeric/order.h"

#include <float.h>
#include <string.h>

glm_job glm_job_for(const glm_data *data, const double *dispersions)
{
    static const double as_given = 1;
    return (glm_job){.model = &data->model->blocked,
                     .rows = {.counts = data->counts->values,
                              .sizes = data->scaled->library_sizes,
                              .size_stride = data->scaled->stride,
                              .count = data->counts->genes},
                     .dispersions = dispersions,
                     .factors = &as_given,
                     .points = 1};
}

void glm_run(const glm_job *job)
{
    nb_glm_fit(simd_active(), job);
}

/* Lists the genes that have reads and a total of at least `least`, and returns their number. */
static size_t list_genes_from(const count_table *counts, double least, size_t *genes)
{
    size_t count = 0;
    for (size_t gene = 0; gene < counts->genes; gene++) {
        if (sum_reaches(counts_row(counts, gene), counts->samples, fmax(least, DBL_TRUE_MIN))) {
            genes[count++] = gene;
        }
    }
    return count;
}

size_t *glm_informative_genes(arena *memory, const count_table *counts, double least, size_t *count)
{
    size_t *genes = NEW(memory, size_t, counts->genes);
    *count = list_genes_from(counts, least, genes);
    if (*count == 0) {
        *count = list_genes_from(counts, 0, genes);
    }
    return genes;
}

/* `full` is a job for the design, with none of the ratios' outputs yet. */
static likelihood_ratios compare_with_null(arena *memory, const glm_data *data, glm_job full)
{
    const size_t count = full.rows.count;
    const likelihood_ratios ratios = {.statistic = NEW(memory, double, count),
                                      .deviance = NEW(memory, double, count),
                                      .residual_df = NEW(memory, double, count),
                                      .least_mean = NEW(memory, double, count),
                                      .converged = NEW(memory, bool, count)};
    const design null_model = design_under_null(memory, data->model);
    glm_job null =
        glm_job_for(&(glm_data){data->counts, data->scaled, &null_model}, full.dispersions);
    null.rows = full.rows;
    null.deviance = ratios.statistic;
    null.converged = NEW(memory, bool, count);
    full.deviance = ratios.deviance;
    full.residual_df = ratios.residual_df;
    full.least_mean = ratios.least_mean;
    full.converged = ratios.converged;
    glm_run(&null);
    glm_run(&full);
    for (size_t i = 0; i < count; i++) {
        ratios.statistic[i] = fmax(ratios.statistic[i] - ratios.deviance[i], 0);
        ratios.converged[i] &= null.converged[i];
    }
    return ratios;
}

likelihood_ratios glm_likelihood_ratios(arena *memory, const glm_data *data,
                                        const double *dispersions, const size_t *genes,
                                        size_t count)
{
    glm_job full = glm_job_for(data, dispersions);
    full.rows.genes = genes;
    full.rows.count = count;
    return compare_with_null(memory, data, full);
}

likelihood_ratios glm_adjusted_likelihood_ratios(arena *memory, const glm_data *data,
                                                 const double *dispersions, const double *starts,
                                                 const glm_adjustment *adjusted)
{
    glm_job full = glm_job_for(data, dispersions);
    full.starts = starts;
    full.adjusted = adjusted;
    return compare_with_null(memory, data, full);
}

glm_effects glm_effects_fit(arena *memory, const glm_data *data, const double *dispersions)
{
    glm_job job = glm_job_for(data, dispersions);
    job.prior_count = 0.125;
    job.coefficients = NEW(memory, double, (job.rows.count * data->model->tested));
    job.variance = data->model->tested == 1 ? NEW(memory, double, job.rows.count) : NULL;
    glm_run(&job);
    return (glm_effects){job.coefficients, job.variance};
}

void glm_effects_report(arena *memory, const design *model, const glm_effects *effects,
                        gene_results *results)
{
    report_coefficients(memory, model, effects->coefficients, M_LOG2E, results);
    for (size_t gene = 0; effects->variances && gene < results->genes; gene++) {
        results->se[gene] = M_LOG2E * sqrt(effects->variances[gene]);
    }
}

void glm_fold_changes(arena *memory, const glm_data *data, const double *dispersions,
                      gene_results *results)
{
    arena scratch = {0};
    const glm_effects effects = glm_effects_fit(&scratch, data, dispersions);
    glm_effects_report(memory, data->model, &effects, results);
    arena_free(&scratch);
}

void report_coefficients(arena *memory, const design *model, const double *coefficients,
                         double unit, gene_results *results)
{
    const char *const *names = model->column_names + model->columns - model->tested;
    for (size_t j = 0; j < model->tested; j++) {
        double *own =
            model->tested == 1
                ? results->log2fc
                : results_add_column(memory, results, text_format(memory, "log2fc_%s", names[j]));
        for (size_t gene = 0; gene < results->genes; gene++) {
            own[gene] = unit * coefficients[gene * model->tested + j];
            results->log2fc[gene] =
                fabs(results->log2fc[gene]) > fabs(own[gene]) ? results->log2fc[gene] : own[gene];
        }
    }
}
