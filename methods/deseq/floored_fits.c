#include "methods/deseq/floored_fits.h"

#include "stats/glm/least_squares.h"

glm_job floored_job(const design *model, const gene_rows *rows, const double *dispersions)
{
    glm_job job = glm_job_on(model, *rows, dispersions);
    job.mean_floor = FLOORED_LEAST_MEAN;
    return job;
}

typedef struct {
    const floored_request *request;
    design null_model;
    const floored_fits *fits;
} wald_job;

/* Wald's statistic is the weighted sum of squares that the null model leaves of the predictors. */
static void test_several_by_wald(void *context, size_t begin, size_t end)
{
    const wald_job *job = context;
    const gene_rows *rows = &job->request->rows;
    const blocked_model *model = &job->request->model->blocked;
    arena scratch = {0};
    least_squares null = least_squares_new(&scratch, &job->null_model);
    double *predictors = NEW(&scratch, double, model->samples);
    double *coordinates = NEW(&scratch, double, job->null_model.columns);
    for (size_t position = begin; position < end; position++) {
        const double *sizes = rows->sizes + gene_rows_gene(rows, position) * rows->size_stride;
        least_squares_start(&null);
        for (size_t pattern = 0, k = 0; pattern < model->patterns; pattern++) {
            const double rate = job->fits->rates[position * model->patterns + pattern];
            const double predictor = log(rate);
            for (; k < model->by_pattern.starts[pattern + 1]; k++) {
                const size_t i = model->by_pattern.members[k];
                predictors[i] = predictor;
                null.weights[i] = floored_weight(rate * sizes[i], job->fits->dispersions[position]);
            }
        }
        job->fits->chi_squares[position] = least_squares_fit(&null, predictors, 0, coordinates);
    }
    arena_free(&scratch);
}

static void test_by_wald(const floored_request *request, const floored_fits *fits)
{
    if (request->model->tested == 1) {
        for (size_t position = 0; position < request->rows.count; position++) {
            const double coefficient = fits->coefficients[position];
            fits->chi_squares[position] = coefficient * coefficient / fits->variances[position];
        }
        return;
    }
    arena scratch = {0};
    wald_job job = {request, design_under_null(&scratch, request->model), fits};
    parallel_for(request->rows.count, test_several_by_wald, &job);
    arena_free(&scratch);
}

floored_fits floored_fits_test(arena *memory, floored_request request)
{
    const design *model = request.model;
    const size_t count = request.rows.count;
    const size_t by_pattern = count * model->blocked.patterns;
    const bool needs_rates =
        request.wants_reaches || (!request.is_likelihood_ratio && model->tested > 1);
    glm_job job = floored_job(model, &request.rows, request.dispersions);
    job.coefficients = NEW(memory, double, (count * model->tested));
    job.variance = model->tested == 1 ? NEW(memory, double, count) : NULL;
    job.rates = needs_rates ? NEW(memory, double, by_pattern) : NULL;
    job.reaches = request.wants_reaches ? NEW(memory, double, by_pattern) : NULL;
    floored_fits fits = {.dispersions = request.dispersions,
                         .coefficients = job.coefficients,
                         .variances = job.variance,
                         .rates = job.rates,
                         .reaches = job.reaches};
    if (request.is_likelihood_ratio) {
        /* The likelihoods are those of the means before the floor. */
        const likelihood_ratios ratios = glm_likelihood_ratios(memory, model, job);
        fits.chi_squares = ratios.statistic;
        fits.converged = ratios.converged;
    } else {
        fits.chi_squares = NEW(memory, double, count);
        fits.converged = job.converged = NEW(memory, bool, count);
        glm_run(&job);
        test_by_wald(&request, &fits);
    }
    return fits;
}
