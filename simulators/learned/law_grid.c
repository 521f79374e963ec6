#include "simulators/learned/law_grid.h"

#include "base/parallel.h"
#include "numeric/distributions/special.h"
#include "numeric/order.h"
#include "numeric/poisson_tweedie/pt_fit.h"

#include <gsl/gsl_statistics_double.h>
#include <string.h>

/* A log-likelihood is smooth in log phi, so it is computed only at every third point. */
enum {
    POINTS_PER_KNOT = 3,
    KNOTS = (PHI_POINTS - 1) / POINTS_PER_KNOT + 1
};

static const double grid_shapes[] = {0, -3, 0.4, 0.7};

typedef struct {
    const count_table *counts;
    const grouping *layout;
    const law_grid *grid;
} grid_job;

static double phi_at_knot(size_t knot)
{
    return exp(law_grid_log_phi((double)(knot * POINTS_PER_KNOT)));
}

/* Given their total, negative binomial counts are Dirichlet-multinomial. */
static void add_negative_binomial(const double *counts, size_t samples, double *at_knots)
{
    const double size = (double)samples;
    const double total = sum_of(counts, samples);
    const double orderings = log_gamma(total + 1) - log_gamma_sum(counts, samples, 1);
    for (size_t knot = 0; knot < KNOTS; knot++) {
        const double weight = 1 / phi_at_knot(knot);
        at_knots[knot] += orderings + log_gamma_sum(counts, samples, weight) -
                          size * log_gamma(weight) + log_gamma(size * weight) -
                          log_gamma(total + size * weight);
    }
}

/* A sum of Poisson-Tweedie counts has their scale and their shape. */
static void add_poisson_tweedie(pt_sample sample, double total, double mean, double shape,
                                double *at_knots)
{
    const simd_level level = simd_active();
    for (size_t knot = 0; knot < KNOTS; knot++) {
        const pt_law each = pt_law_from_dispersion(mean, 1 + phi_at_knot(knot) * mean, shape);
        const pt_law sum = {.mean = total, .scale = each.scale, .shape = shape};
        at_knots[knot] +=
            pt_log_likelihood(level, each, sample).value - pt_log_probability(level, sum, total);
    }
}

/* Adds one group's log-likelihoods to `at_knots`, which is shapes x KNOTS. Spoils the counts. */
static void add_group(const law_grid *grid, double *counts, size_t size, double *scratch,
                      double *at_knots)
{
    const double total = sum_of(counts, size);
    if (size < 2 || total < 2) {
        return; /* every law explains such a group equally well */
    }
    add_negative_binomial(counts, size, at_knots);
    const pt_sample sample = pt_tabulate(counts, size, scratch);
    for (size_t shape = 1; shape < grid->shape_count; shape++) {
        add_poisson_tweedie(sample, total, total / (double)size, grid->shapes[shape],
                            at_knots + shape * KNOTS);
    }
}

/* By the cubic through the four nearest knots. */
static double interpolate(const double *at_knots, size_t point)
{
    const double position = (double)point / (double)POINTS_PER_KNOT;
    const double first = fmin(fmax(floor(position) - 1, 0), KNOTS - 4);
    const double *y = at_knots + (size_t)first;
    const double x = position - first;
    return (y[3] * x * (x - 1) * (x - 2) - y[0] * (x - 1) * (x - 2) * (x - 3)) / 6 +
           (y[1] * x * (x - 2) * (x - 3) - y[2] * x * (x - 1) * (x - 3)) / 2;
}

static void set_weights(const law_grid *grid, size_t gene, const double *at_knots)
{
    const size_t nodes = grid->shape_count * PHI_POINTS;
    double at_points[COUNT_OF(grid_shapes) * PHI_POINTS] = {0};
    for (size_t node = 0; node < nodes; node++) {
        at_points[node] = interpolate(at_knots + node / PHI_POINTS * KNOTS, node % PHI_POINTS);
    }
    const double peak = gsl_stats_max(at_points, 1, nodes);
    float *weights = law_grid_weights(grid, gene, 0);
    for (size_t node = 0; node < nodes; node++) {
        weights[node] = (float)exp(at_points[node] - peak);
    }
}

static void weigh_genes(void *context, size_t begin, size_t end)
{
    const grid_job *job = context;
    const grouping *layout = job->layout;
    const size_t shapes = job->grid->shape_count;
    arena scratch = {0};
    double *counts = NEW(&scratch, double, layout->samples);
    double *tally = NEW(&scratch, double, layout->samples);
    double *at_knots = NEW(&scratch, double, shapes *KNOTS);
    for (size_t gene = begin; gene < end; gene++) {
        memcpy(counts, counts_row(job->counts, gene), layout->samples * sizeof *counts);
        memset(at_knots, 0, shapes * KNOTS * sizeof *at_knots);
        for (size_t group = 0; group < layout->groups; group++) {
            add_group(job->grid, counts + layout->starts[group], grouping_size(layout, group),
                      tally, at_knots);
        }
        set_weights(job->grid, gene, at_knots);
    }
    arena_free(&scratch);
}

static law_grid new_grid(arena *memory, size_t genes, size_t shapes)
{
    return (law_grid){genes, shapes, grid_shapes, NEW(memory, float, genes *shapes *PHI_POINTS)};
}

law_grid law_grid_of_likelihoods(arena *memory, const count_table *equalized,
                                 const grouping *layout, bool fits_shape)
{
    const law_grid grid =
        new_grid(memory, equalized->genes, fits_shape ? COUNT_OF(grid_shapes) : 1);
    grid_job job = {equalized, layout, &grid};
    parallel_for(grid.genes, weigh_genes, &job);
    return grid;
}

law_grid law_grid_under_design(arena *memory, const glm_data *data)
{
    const law_grid grid = new_grid(memory, data->counts->genes, 1);
    double phis[KNOTS];
    for (size_t knot = 0; knot < KNOTS; knot++) {
        phis[knot] = phi_at_knot(knot);
    }
    arena scratch = {0};
    glm_job job = glm_job_for(data, NULL);
    job.factors = phis;
    job.points = KNOTS;
    job.adjusted_likelihood = NEW(&scratch, double, grid.genes *KNOTS);
    glm_run(&job);
    for (size_t gene = 0; gene < grid.genes; gene++) {
        set_weights(&grid, gene, job.adjusted_likelihood + gene * KNOTS);
    }
    arena_free(&scratch);
    return grid;
}
