#include "stats/glm/linear_model.h"

#include "base/parallel.h"

#include <math.h>
#include <string.h>

void weighting_apply(const weighting *weights, size_t gene, least_squares *work)
{
    const design *model = work->model;
    least_squares_start(work);
    if (weights->weigh) {
        least_squares_predict(work, weights->coordinates + gene * model->columns);
        weights->weigh(weights->context, gene, work->fitted, work->weights);
    }
    for (size_t i = 0; weights->sample_weights && i < model->samples; i++) {
        work->weights[i] *= weights->sample_weights[i];
    }
}

bool weighting_leave_out(const weighting *weights, size_t gene, least_squares *work)
{
    const bool *flags = weights->uninformative ? weights->uninformative[gene] : NULL;
    if (flags) {
        least_squares_leave_out(work, flags);
    }
    return flags != NULL;
}

typedef struct {
    const count_table *values;
    const design *model;
    design null_model; /* only if several columns are tested */
    weighting weights;
    const double *unweighted_variances; /* of the tested coefficients */
    linear_fits fits;
} fit_job;

typedef struct {
    least_squares full, null;
    double *coordinates;
    double *effects; /* by sample */
} fit_scratch;

static bool is_plain(const weighting *weights)
{
    return !weights->weigh && !weights->sample_weights && weights->correlation == 0;
}

static double fit_with(const weighting *weights, const least_squares *work, const double *y,
                       double *coordinates)
{
    return is_plain(weights) ? least_squares_fit_plain(work, y, coordinates)
                             : least_squares_fit(work, y, weights->correlation, coordinates);
}

/* Rescales each coefficient to the standard error that it would have with no weights, and sets the
 * samples' effects from those. */
static void rescale_as_limma(const fit_job *job, const double *coefficients,
                             const fit_scratch *work)
{
    const design *model = job->model;
    memset(work->effects, 0, model->samples * sizeof *work->effects);
    for (size_t j = 0; j < model->tested; j++) {
        const sparse_column *column = &model->matrix.columns[model->columns - model->tested + j];
        const double weighted = least_squares_variance(&work->full, j, job->weights.correlation);
        const double rescaled = coefficients[j] * sqrt(job->unweighted_variances[j] / weighted);
        for (size_t k = 0; k < column->count; k++) {
            work->effects[column->samples[k]] += rescaled * column->values[k];
        }
    }
}

/* What several tested columns explain is what the null model leaves of the fitted values. */
static double explained_by_several(const fit_job *job, const double *coefficients,
                                   fit_scratch *work)
{
    const double *effects = work->full.fitted;
    least_squares_start(&work->null);
    if (job->weights.as_limma && !is_plain(&job->weights)) {
        rescale_as_limma(job, coefficients, work);
        effects = work->effects;
    } else {
        memcpy(work->null.weights, work->full.weights, job->model->samples * sizeof(double));
    }
    return fit_with(&job->weights, &work->null, effects, work->coordinates);
}

static void test_gene(const fit_job *job, size_t gene, fit_scratch *work)
{
    const size_t tested = job->model->tested;
    double *coefficients = job->fits.coefficients + gene * tested;
    least_squares_coefficients(job->model, job->fits.coordinates + gene * job->model->columns,
                               coefficients);
    const double variance =
        is_plain(&job->weights)
            ? job->unweighted_variances[tested - 1]
            : least_squares_variance(&work->full, tested - 1, job->weights.correlation);
    job->fits.unit_error[gene] = sqrt(variance);
    job->fits.explained[gene] = tested == 1 ? coefficients[0] * coefficients[0] / variance
                                            : explained_by_several(job, coefficients, work);
}

static void fit_gene(const fit_job *job, size_t gene, fit_scratch *work)
{
    const weighting *weights = &job->weights;
    const double *y = counts_row(job->values, gene);
    least_squares *full = &work->full;
    weighting_apply(weights, gene, full);
    double residual =
        fit_with(weights, full, y, job->fits.coordinates + gene * job->model->columns);
    if (weights->observe) {
        weights->observe(weights->observer, gene, y, full);
    }
    if (job->model->tested > 0) {
        test_gene(job, gene, work);
    }
    if (weighting_leave_out(weights, gene, full)) {
        residual = least_squares_fit(full, y, weights->correlation, work->coordinates);
    }
    const double df = (double)(full->observed - full->rank);
    job->fits.df[gene] = df;
    job->fits.variance[gene] = df > 0 ? residual / df : 0;
}

static void fit_genes(void *context, size_t begin, size_t end)
{
    const fit_job *job = context;
    arena scratch = {0};
    fit_scratch work = {.full = least_squares_new(&scratch, job->model),
                        .coordinates = NEW(&scratch, double, job->model->columns),
                        .effects = NEW(&scratch, double, job->model->samples)};
    if (job->model->tested > 1) {
        work.null = least_squares_new(&scratch, &job->null_model);
    }
    for (size_t gene = begin; gene < end; gene++) {
        fit_gene(job, gene, &work);
    }
    arena_free(&scratch);
}

double *unweighted_variances(arena *memory, const design *model, double correlation)
{
    least_squares work = least_squares_new(memory, model);
    least_squares_start(&work);
    least_squares_fit(&work, NEW(memory, double, model->samples), correlation,
                      NEW(memory, double, model->columns));
    double *variances = NEW(memory, double, model->tested);
    for (size_t j = 0; j < model->tested; j++) {
        variances[j] = least_squares_variance(&work, j, correlation);
    }
    return variances;
}

linear_fits linear_fits_new(arena *memory, const design *model, size_t genes)
{
    return (linear_fits){.coordinates = NEW(memory, double, (genes * model->columns)),
                         .coefficients = NEW(memory, double, (genes * model->tested)),
                         .variance = NEW(memory, double, genes),
                         .df = NEW(memory, double, genes),
                         .explained = NEW(memory, double, genes),
                         .unit_error = NEW(memory, double, genes)};
}

linear_fits linear_model_fit(arena *memory, const count_table *values, const design *model,
                             const weighting *weights)
{
    const size_t genes = values->genes;
    fit_job job = {.values = values,
                   .model = model,
                   .weights = weights ? *weights : (weighting){0},
                   .fits = linear_fits_new(memory, model, genes)};
    arena scratch = {0};
    job.unweighted_variances = unweighted_variances(&scratch, model, job.weights.correlation);
    if (model->tested > 1) {
        job.null_model = design_under_null(&scratch, model);
    }
    parallel_for(genes, fit_genes, &job);
    arena_free(&scratch);
    return job.fits;
}
