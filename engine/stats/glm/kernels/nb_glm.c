/* Loads a job's genes into lanes, fits them, and works out what the job asks of each fit. */
#include "stats/glm/nb_glm.h"

#include "numeric/lanes/lanes_gamma.h"
#include "stats/glm/gene_lanes.h"
#include "stats/glm/nb_lanes.h"

/* A sample whose leverage is this near to 1 has no residual. */
static const double least_residual_share = 1e-4;

typedef struct {
    nb_lanes fit;
    lane_genes held;
    bool has_log_sizes;
    lanes *middle;             /* the coordinates at the middle factor */
    lanes *deviances, *places; /* by sample */
    deviance_law *laws;        /* by sample, then by lane */
} job_lanes;

static void add_prior_count(const nb_lanes *fit, double prior_count)
{
    const size_t samples = fit->model->samples;
    lanes all_sizes = {0};
    for (size_t k = 0; k < samples; k++) {
        all_sizes += fit->sizes[k];
    }
    const lanes prior_rate = prior_count * (double)samples / all_sizes;
    for (size_t k = 0; k < samples; k++) {
        fit->counts[k] += prior_rate * fit->sizes[k];
        fit->sizes[k] *= 1 + 2 * prior_rate;
    }
}

static void start(const glm_job *job, job_lanes *work)
{
    nb_lanes *fit = &work->fit;
    load_samples(&job->rows, &work->held, &fit->model->by_pattern, fit->counts, fit->sizes);
    if (job->prior_count > 0) {
        add_prior_count(fit, job->prior_count);
    }
    if ((job->adjusted || job->mean_floor > 0) && !work->has_log_sizes) {
        for (size_t k = 0; k < fit->model->samples; k++) {
            fit->log_sizes[k] = finite_log(fit->sizes[k]);
        }
        work->has_log_sizes = job->rows.size_stride == 0;
    }
    sum_patterns(fit);
    if (job->starts) {
        load_by_position(&work->held, job->starts, blocked_columns(fit->model), fit->coordinates);
    } else {
        guess_coordinates(fit);
    }
    choose_live_patterns(fit);
    update_rates(fit);
}

static lanes adjusted_likelihood(const nb_lanes *fit)
{
    const blocked_model *model = fit->model;
    const lanes size = 1 / fit->dispersion;
    const lanes log_dispersion = finite_log(fit->dispersion);
    lanes sum = -(double)model->samples * lanes_log_gamma(size);
    log_gamma_total gammas = log_gamma_total_start();
    for (size_t pattern = 0, k = 0; pattern < model->patterns; pattern++) {
        sum += fit->totals[pattern] * (log_dispersion + fit->predictors[pattern]);
        for (; k < model->by_pattern.starts[pattern + 1]; k++) {
            const lanes mean = fit->rates[pattern] * fit->sizes[k];
            const lanes shifted = fit->counts[k] + size;
            log_gamma_total_add(&gammas, shifted);
            sum -= shifted * finite_log1p(fit->dispersion * mean);
        }
    }
    sum += log_gamma_total_value(gammas);
    factor_expected_information(fit);
    for (size_t j = 0; j < blocked_columns(model); j++) {
        sum -= 0.5 * fit->system.kept[j] * finite_log(fit->system.pivots[j]);
    }
    return sum;
}

/* Sets each sample's unit deviance too. */
static lanes deviance(const nb_lanes *fit, lanes *by_sample)
{
    const lanes phi = fit->dispersion;
    const lanes size = 1 / phi;
    lanes sum = {0};
    for (size_t pattern = 0, k = 0; pattern < fit->model->patterns; pattern++) {
        const lanes rate = fit->rates[pattern];
        for (const size_t end = fit->model->by_pattern.starts[pattern + 1]; k < end; k++) {
            const lanes y = fit->counts[k];
            const lanes mean = rate * fit->sizes[k];
            const lanes half =
                lanes_select(y > 0, y * finite_log_ratio(y, mean, y - mean), lanes_fill(0)) -
                (y + size) * finite_log_ratio(y + size, mean + size, y - mean);
            by_sample[k] = 2 * half;
            sum += half;
        }
        sum += fit->totals[pattern] *
               lanes_max(least_predictor - fit->predictors[pattern], lanes_fill(0));
    }
    return lanes_max(2 * sum, lanes_fill(0));
}

/* A pass of its own, as reading a vector just after writing its lanes stalls the processor. */
static void look_up_laws(const glm_adjustment *wanted, const job_lanes *work)
{
    const nb_lanes *fit = &work->fit;
    const double log_quasi_dispersion = log(wanted->quasi_dispersion);
    for (size_t pattern = 0, k = 0; pattern < fit->model->patterns; pattern++) {
        const lanes log_rate = fit->predictors[pattern] - log_quasi_dispersion;
        for (const size_t end = fit->model->by_pattern.starts[pattern + 1]; k < end; k++) {
            const lanes place = DEVIANCE_PLACE(log_rate + fit->log_sizes[k]);
            work->places[k] =
                lanes_min(lanes_max(place, lanes_fill(0)), lanes_fill(DEVIANCE_PIECES));
        }
    }
    const deviance_table *table = wanted->table;
    deviance_law *laws = work->laws;
    for (size_t k = 0; k < fit->model->samples; k++) {
        for (size_t lane = 0; lane < LANES; lane++) {
            *laws++ = deviance_law_in(table, work->places[k][lane]);
        }
    }
}

/* The work holds the unit deviances at the fit's own dispersion if `has_deviances`. */
static void store_adjusted(const glm_adjustment *wanted, const job_lanes *work, bool has_deviances)
{
    nb_lanes fit = work->fit;
    fit.dispersion = lanes_fill(wanted->table->dispersion / wanted->quasi_dispersion);
    if (!has_deviances || lanes_any(fit.dispersion != work->fit.dispersion)) {
        deviance(&fit, work->deviances);
    }
    lanes *reaches = fit.scores;
    factor_expected_information(&fit);
    system_reaches(&fit.system, reaches);
    look_up_laws(wanted, work);
    lanes total = {0};
    lanes total_df = {0};
    for (size_t pattern = 0, k = 0; pattern < fit.model->patterns; pattern++) {
        for (; k < fit.model->by_pattern.starts[pattern + 1]; k++) {
            const lanes mean = fit.rates[pattern] * fit.sizes[k];
            const lanes residual_share = 1 - reaches[pattern] * mean / (1 + fit.dispersion * mean);
            const lane_mask counts = (mean > 0) & (residual_share >= least_residual_share);
            lanes scale = {0};
            lanes df = {0};
#pragma GCC unroll 8
            for (size_t lane = 0; lane < LANES; lane++) {
                scale[lane] = work->laws[k * LANES + lane].scale;
                df[lane] = work->laws[k * LANES + lane].df;
            }
            total += lanes_select(counts, scale * work->deviances[k], lanes_fill(0));
            total_df += lanes_select(counts, residual_share * df, lanes_fill(0));
        }
    }
    store_column(&work->held, lanes_max(total, lanes_fill(0)), wanted->deviance, 1, 0);
    store_column(&work->held, total_df, wanted->df, 1, 0);
}

static void store_means(const glm_job *job, const nb_lanes *fit, const lane_genes *held)
{
    const grouping *by_pattern = &fit->model->by_pattern;
    lanes least = lanes_fill(HUGE_VAL);
    for (size_t pattern = 0, k = 0; pattern < by_pattern->groups; pattern++) {
        for (; k < by_pattern->starts[pattern + 1]; k++) {
            const lanes mean = fit->rates[pattern] * fit->sizes[k];
            least = lanes_min(mean, least);
            store_column(held, mean, job->means, by_pattern->samples, by_pattern->members[k]);
        }
    }
    store_column(held, least, job->least_mean, 1, 0);
}

static lanes residual_df(const nb_lanes *fit)
{
    lanes df = -fit->rank;
    for (size_t pattern = 0; pattern < fit->model->patterns; pattern++) {
        df += fit->is_live[pattern] * fit->members[pattern];
    }
    /* Rounding can keep a column more than there are live samples. */
    return lanes_max(df, lanes_fill(0));
}

static void store_fit(const glm_job *job, const job_lanes *work)
{
    const nb_lanes *fit = &work->fit;
    const blocked_model *model = fit->model;
    const lane_genes *held = &work->held;
    store_by_position(held, fit->coordinates, blocked_columns(model), job->coordinates);
    store_by_position(held, fit->rates, model->patterns, job->rates);
    for (size_t j = 0; job->coefficients && j < model->tested; j++) {
        store_column(held, blocked_coefficient_at(model, j, fit->coordinates), job->coefficients,
                     model->tested, j);
    }
    if (job->means || job->least_mean) {
        store_means(job, fit, held);
    }
    if (job->deviance) {
        store_column(held, deviance(fit, work->deviances), job->deviance, 1, 0);
    }
    if (job->residual_df) {
        store_column(held, residual_df(fit), job->residual_df, 1, 0);
    }
    if (job->variance || job->reaches) {
        factor_expected_information(fit);
    }
    if (job->variance) {
        store_column(held, system_variance(&fit->system, model->tested - 1), job->variance, 1, 0);
    }
    if (job->reaches) {
        system_reaches(&fit->system, fit->scores);
        store_by_position(held, fit->scores, model->patterns, job->reaches);
    }
    if (job->adjusted) {
        store_adjusted(job->adjusted, work, job->deviance != NULL);
    }
}

static void fit_held_genes(const glm_job *job, job_lanes *work)
{
    nb_lanes *fit = &work->fit;
    const size_t middle = job->points / 2;
    const size_t coordinate_bytes = blocked_columns(job->model) * sizeof(lanes);
    lanes dispersions = lanes_fill(1);
    if (job->dispersions) {
        load_by_position(&work->held, job->dispersions, 1, &dispersions);
    }
    lane_mask failed = {0};
    start(job, work);
    /* Up from the middle and then down from it, each fit starting from its neighbour's. */
    for (size_t turn = 0; turn < job->points; turn++) {
        const size_t point = middle + turn < job->points ? middle + turn : job->points - 1 - turn;
        if (point + 1 == middle) {
            memcpy(fit->coordinates, work->middle, coordinate_bytes);
            update_rates(fit);
        }
        fit->dispersion = lanes_max(job->factors[point] * dispersions, lanes_fill(1e-30));
        failed |= climb(fit);
        if (point == middle) {
            set_aside_vanished_patterns(fit);
            store_fit(job, work);
            memcpy(work->middle, fit->coordinates, coordinate_bytes);
        }
        if (job->adjusted_likelihood) {
            store_column(&work->held, adjusted_likelihood(fit), job->adjusted_likelihood,
                         job->points, point);
        }
    }
    for (size_t lane = 0; job->converged && lane < work->held.used; lane++) {
        job->converged[work->held.first + lane] = !failed[lane];
    }
}

void KERNEL(nb_glm)(const glm_job *job, size_t begin, size_t end)
{
    const size_t samples = job->model->samples;
    arena scratch = {0};
    job_lanes work = {.fit = nb_lanes_new(&scratch, job->model, job->mean_floor),
                      .middle = new_lanes(&scratch, blocked_columns(job->model)),
                      .deviances = new_lanes(&scratch, samples),
                      .places = new_lanes(&scratch, samples),
                      .laws = NEW(&scratch, deviance_law, (samples * LANES))};
    for (size_t first = begin; first < end; first += LANES) {
        work.held = lane_genes_from(&job->rows, first, end);
        fit_held_genes(job, &work);
    }
    arena_free(&scratch);
}
