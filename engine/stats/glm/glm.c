#include "stats/glm/glm.h"

#include "numeric/order.h"

#include <float.h>

glm_job glm_job_on(const design *model, gene_rows rows, const double *dispersions)
{
    static const double as_given = 1;
    return (glm_job){.model = &model->blocked,
                     .rows = rows,
                     .dispersions = dispersions,
                     .factors = &as_given,
                     .points = 1};
}

glm_job glm_job_for(const glm_data *data, const double *dispersions)
{
    const gene_rows rows = {.counts = data->counts->values,
                            .sizes = data->scaled->library_sizes,
                            .size_stride = data->scaled->stride,
                            .count = data->counts->genes};
    return glm_job_on(data->model, rows, dispersions);
}

glm_job glm_job_for_some(const glm_data *data, const double *dispersions, const size_t *genes,
                         size_t count)
{
    glm_job job = glm_job_for(data, dispersions);
    job.rows.genes = genes;
    job.rows.count = count;
    return job;
}

static void fit_some(void *job, size_t begin, size_t end)
{
    KERNEL_FOR(nb_glm, simd_active())(job, begin, end);
}

void glm_run(const glm_job *job)
{
    glm_job shared = *job;
    gene_rows_share(&job->rows, job->model->samples * job->points, fit_some, &shared);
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

likelihood_ratios glm_likelihood_ratios(arena *memory, const design *model, glm_job full)
{
    const size_t count = full.rows.count;
    arena scratch = {0};
    const design null_model = design_under_null(&scratch, model);
    glm_job null = glm_job_on(&null_model, full.rows, full.dispersions);
    null.mean_floor = full.mean_floor;
    null.deviance = NEW(memory, double, count);
    null.converged = NEW(&scratch, bool, count);
    full.deviance = NEW(memory, double, count);
    full.converged = NEW(memory, bool, count);
    glm_run(&null);
    glm_run(&full);
    const likelihood_ratios ratios = {null.deviance, full.deviance, full.converged};
    for (size_t i = 0; i < count; i++) {
        /* Rounding or a floor can put the null model ahead. */
        ratios.statistic[i] = fmax(null.deviance[i] - full.deviance[i], 0);
        ratios.converged[i] &= null.converged[i];
    }
    arena_free(&scratch);
    return ratios;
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
