#include "methods/deseq/fixed_means.h"

#include "methods/deseq/floored_fits.h"
#include "methods/deseq/log_normal_prior.h"
#include "stats/dispersion/dispersion_mode.h"
#include "stats/glm/least_squares.h"

static const double least_dispersion = 1e-8;

static double most_dispersion(const design *model)
{
    return fmax(10, (double)model->samples);
}

typedef struct {
    least_squares linear;
    double *normalized, *coordinates;
} rough_scratch;

/* Sets the rates of a linear fit, and the lesser of two moment estimates: about that fit, and about
 * the overall mean. */
static void estimate_roughly(const fixed_means *fixed, size_t position, const rough_scratch *work)
{
    const blocked_model *model = &fixed->model->blocked;
    const size_t gene = gene_rows_gene(&fixed->rows, position);
    const double *counts = fixed->rows.counts + gene * model->samples;
    const double *factors = fixed->rows.sizes + gene * fixed->rows.size_stride;
    const double samples = (double)model->samples;
    double sum = 0, shot_noise = 0;
    for (size_t i = 0; i < model->samples; i++) {
        const double inverse = 1 / factors[i];
        work->normalized[i] = counts[i] * inverse;
        sum += work->normalized[i];
        shot_noise += inverse;
    }
    const double mean = sum / samples;
    least_squares_fit_plain(&work->linear, work->normalized, work->coordinates);
    double squares = 0, misfit = 0;
    for (size_t pattern = 0, k = 0; pattern < model->patterns; pattern++) {
        const double rate = work->linear.fitted[model->by_pattern.members[k]];
        const double fitted = rate > 1 ? rate : 1;
        double excess = 0;
        for (; k < model->by_pattern.starts[pattern + 1]; k++) {
            const double y = work->normalized[model->by_pattern.members[k]];
            excess += (y - fitted) * (y - fitted) - fitted;
            squares += (y - mean) * (y - mean);
        }
        misfit += excess / (fitted * fitted);
        fixed->rates[position * model->patterns + pattern] = rate;
    }
    const double rough =
        fmin(misfit / (double)design_residual_df(fixed->model),
             (squares / (samples - 1) - shot_noise / samples * mean) / (mean * mean));
    fixed->overall[position] = mean;
    fixed->rough[position] = fmin(fmax(rough, least_dispersion), most_dispersion(fixed->model));
}

static void estimate_some(void *context, size_t begin, size_t end)
{
    const fixed_means *fixed = context;
    arena scratch = {0};
    const rough_scratch work = {.linear = least_squares_new(&scratch, fixed->model),
                                .normalized = NEW(&scratch, double, fixed->model->samples),
                                .coordinates = NEW(&scratch, double, fixed->model->columns)};
    for (size_t position = begin; position < end; position++) {
        estimate_roughly(fixed, position, &work);
    }
    arena_free(&scratch);
}

fixed_means fixed_means_fit(arena *memory, const design *model, const gene_rows *rows)
{
    fixed_means fixed = {.model = model,
                         .rows = *rows,
                         .overall = NEW(memory, double, rows->count),
                         .rough = NEW(memory, double, rows->count),
                         .rates = NEW(memory, double, (rows->count * model->blocked.patterns))};
    parallel_for(rows->count, estimate_some, &fixed);
    /* In a one-way layout the linear fit stands. */
    if (model->blocked.patterns > model->columns) {
        glm_job job = floored_job(model, rows, fixed.rough);
        job.rates = fixed.rates;
        glm_run(&job);
    }
    return fixed;
}

static dispersion_posteriors likelihoods_of(const fixed_means *fixed)
{
    return (dispersion_posteriors){.model = &fixed->model->blocked,
                                   .rows = fixed->rows,
                                   .rates = fixed->rates,
                                   .mean_floor = FLOORED_LEAST_MEAN,
                                   .is_cox_reid = true,
                                   .least = PRIOR_LEAST_ESTIMATE,
                                   .most = most_dispersion(fixed->model)};
}

double *fixed_means_dispersions(arena *memory, const fixed_means *fixed)
{
    dispersion_posteriors likelihoods = likelihoods_of(fixed);
    double *modes = likelihoods.modes = NEW(memory, double, fixed->rows.count);
    for (size_t position = 0; position < fixed->rows.count; position++) {
        modes[position] = fixed->rough[position] > likelihoods.least ? fixed->rough[position] : 0;
    }
    dispersion_modes(likelihoods);
    for (size_t position = 0; position < fixed->rows.count; position++) {
        modes[position] = modes[position] > likelihoods.least ? modes[position] : least_dispersion;
    }
    return modes;
}

void fixed_means_shrink(const fixed_means *fixed, const double *centres, double prior_variance,
                        double *starts)
{
    dispersion_posteriors posteriors = likelihoods_of(fixed);
    posteriors.prior_centres = centres;
    posteriors.prior_precision = 1 / prior_variance;
    posteriors.least = least_dispersion;
    posteriors.modes = starts;
    dispersion_modes(posteriors);
}
