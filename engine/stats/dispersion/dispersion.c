#include "stats/dispersion/dispersion.h"

#include "numeric/fitting/maximize.h"
#include "numeric/order.h"
#include "numeric/smoothing/local_fit.h"
#include "stats/dispersion/binned_trend.h"
#include "stats/dispersion/common_dispersion.h"
#include "stats/dispersion/shrinkage.h"
#include "stats/glm/abundance.h"
#include "stats/testing/moderation.h"

/* One wide grid serves all genes, unless each has a binned trend to centre a narrower one on. */
static const double wide_centre = 0.1;

static dispersion_grid grid_for(trend_kind kind)
{
    return kind == TREND_BINS ? (dispersion_grid){.points = 11, .reach = 6}
                              : (dispersion_grid){.points = 21, .reach = 10};
}

static double *of_informative(arena *memory, const dispersion_model *fitted, const double *per_gene)
{
    double *values = NEW(memory, double, fitted->count);
    gather_numbers(per_gene, fitted->genes, fitted->count, values);
    return values;
}

static void profile_genes(arena *memory, dispersion_model *fitted)
{
    const dispersion_grid grid = grid_for(fitted->kind);
    double factors[MOST_GRID_POINTS];
    for (size_t point = 0; point < grid.points; point++) {
        factors[point] = grid_factor(grid, (double)point);
    }
    glm_job job = glm_job_for_some(&fitted->data, fitted->centres, fitted->genes, fitted->count);
    job.factors = factors;
    job.points = grid.points;
    job.adjusted_likelihood = NEW(memory, double, fitted->count *grid.points);
    glm_run(&job);
    /* Without its arbitrary constant, a gene's likelihood adds no rounding to sums over genes. */
    for (double *own = job.adjusted_likelihood;
         own < job.adjusted_likelihood + fitted->count * grid.points; own += grid.points) {
        const double constant = own[grid.points / 2];
        for (size_t point = 0; point < grid.points; point++) {
            own[point] -= constant;
        }
    }
    fitted->own = job.adjusted_likelihood;
}

static void fit_binned(arena *memory, dispersion_model *fitted)
{
    const glm_data *data = &fitted->data;
    fitted->common = common_dispersion(data, ESTIMATOR_COX_REID);
    fitted->abundance = average_log_cpm(memory, data->counts, data->scaled, fitted->common);
    fitted->trended = binned_trend(memory, data, fitted->abundance);
    fitted->centres = of_informative(memory, fitted, fitted->trended);
    profile_genes(memory, fitted);
    const double span = fmin(pow(10 / (double)data->counts->genes, 0.23), 1);
    fitted->shared = moving_average(memory, fitted->own, fitted->count, grid_for(TREND_BINS).points,
                                    of_informative(memory, fitted, fitted->abundance), span);
}

static void fit_on_wide_grid(arena *memory, dispersion_model *fitted)
{
    const count_table *counts = fitted->data.counts;
    const dispersion_grid grid = grid_for(fitted->kind);
    fitted->centres = repeated(memory, wide_centre, fitted->count);
    profile_genes(memory, fitted);
    double overall[MOST_GRID_POINTS] = {0};
    for (size_t i = 0; i < fitted->count; i++) {
        for (size_t point = 0; point < grid.points; point++) {
            overall[point] += fitted->own[i * grid.points + point] / (double)fitted->count;
        }
    }
    fitted->common = wide_centre * grid_best_factor(grid, NULL, overall, 1);
    fitted->abundance = average_log_cpm(memory, counts, fitted->data.scaled, fitted->common);

    polyline local = {.count = 1, .width = grid.points, .x = (double[]){0}, .y = overall};
    if (fitted->kind == TREND_LOCAL) {
        const double span = fmin(0.25 + 0.75 * sqrt(50 / (double)fitted->count), 1);
        local =
            local_mean(memory, (scatter_data){of_informative(memory, fitted, fitted->abundance),
                                              fitted->own, NULL, fitted->count, grid.points, span});
    }
    double *shared = NEW(memory, double, (fitted->count + 1) * grid.points);
    double *trended = NEW(memory, double, counts->genes);
    for (size_t gene = 0, next = 0; gene < counts->genes; gene++) {
        /* A gene with too few reads takes the trend's lower end, and its row is then reused. */
        const bool is_informative = next < fitted->count && fitted->genes[next] == gene;
        double *row = shared + next * grid.points;
        polyline_at(&local, is_informative ? fitted->abundance[gene] : -HUGE_VAL, row);
        trended[gene] = wide_centre * grid_best_factor(grid, NULL, row, 1);
        if (is_informative) {
            next++;
        }
    }
    fitted->shared = shared;
    fitted->trended = trended;
}

dispersion_model dispersion_model_fit(arena *memory, const glm_data *data, trend_kind kind)
{
    dispersion_model fitted = {.data = *data, .kind = kind};
    fitted.genes = glm_informative_genes(memory, data->counts, 5, &fitted.count);
    if (kind == TREND_BINS) {
        fit_binned(memory, &fitted);
    } else {
        fit_on_wide_grid(memory, &fitted);
    }
    return fitted;
}

double dispersion_prior_df(const dispersion_model *fitted)
{
    arena scratch = {0};
    const double *trended = of_informative(&scratch, fitted, fitted->trended);
    glm_job job = glm_job_for_some(&fitted->data, trended, fitted->genes, fitted->count);
    job.deviance = NEW(&scratch, double, fitted->count);
    job.residual_df = NEW(&scratch, double, fitted->count);
    glm_run(&job);
    for (size_t i = 0; i < fitted->count; i++) {
        job.deviance[i] /= fmax(job.residual_df[i], 1);
    }
    const double *trend_by =
        fitted->kind == TREND_NONE ? NULL : of_informative(&scratch, fitted, fitted->abundance);
    const double prior_df =
        moderate_variances(&scratch, job.deviance, job.residual_df, trend_by, fitted->count)
            .prior_df;
    arena_free(&scratch);
    return prior_df;
}

double *dispersion_per_gene(arena *memory, const dispersion_model *fitted, double prior_df)
{
    const dispersion_grid grid = grid_for(fitted->kind);
    /* A trace of the prior settles a gene whose own likelihood is flat. */
    const double weight =
        fmin(fmax(prior_df / (double)design_residual_df(fitted->data.model), 1e-6), 1e9);
    double *dispersions = COPY(memory, double, fitted->trended, fitted->data.counts->genes);
    for (size_t i = 0; i < fitted->count; i++) {
        dispersions[fitted->genes[i]] =
            fitted->centres[i] * grid_best_factor(grid, fitted->own + i * grid.points,
                                                  fitted->shared + i * grid.points, weight);
    }
    return dispersions;
}
