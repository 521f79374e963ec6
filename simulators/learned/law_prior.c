#include "simulators/learned/law_prior.h"

#include "base/parallel.h"
#include "numeric/fitting/cholesky.h"
#include "numeric/fitting/maximize.h"
#include "numeric/order.h"
#include "numeric/smoothing/local_fit.h"

#include <string.h>

enum {
    MOST_BINS = 20,
    LEAST_GENES_IN_BIN = 100,
    /* Tails heavier than the normal's let a gene that is far more variable than its neighbours
     * stay so, without widening the prior of the others. */
    PRIOR_DF = 9,
    SHAPE_ROUNDS = 6,
    SHAPE_STEPS_IN_ROUND = 50
};
#define LEAST_SPREAD (LOG_PHI_STEP / 2)
#define MOST_SPREAD 3.0
#define FIRST_CHANCE_OF_OTHER_SHAPE 0.02
#define TOLERANCE 0.01

/* The prior, and what its fit works on. */
typedef struct {
    const law_grid *grid;
    const double *means;
    size_t first;      /* of the informative genes */
    size_t count;      /* of them */
    polyline trend;    /* the centre of log phi against the log mean; a point for each bin */
    double spread;     /* of log phi */
    double *chances;   /* of the shapes */
    double *by_phi;    /* count x PHI_POINTS: likelihoods averaged over the shapes */
    double *by_shape;  /* count x shapes: likelihoods averaged over phi */
    double *bin_peaks; /* each bin's log marginal likelihood */
} law_prior;

static void weigh_phi(double centre, double spread, double weights[PHI_POINTS])
{
    for (size_t point = 0; point < PHI_POINTS; point++) {
        const double t = (law_grid_log_phi((double)point) - centre) / spread;
        weights[point] = pow(1 + t * t / (double)PRIOR_DF, -(PRIOR_DF + 1) / 2.0);
    }
    const double total = sum_of(weights, PHI_POINTS);
    for (size_t point = 0; point < PHI_POINTS; point++) {
        weights[point] /= total;
    }
}

static void weigh_phi_of_gene(const law_prior *prior, size_t gene, double weights[PHI_POINTS])
{
    weigh_phi(polyline_value(&prior->trend, log(prior->means[gene])), prior->spread, weights);
}

/* Counted from the first informative gene. */
static size_t bin_start(const law_prior *prior, size_t bin)
{
    return bin * prior->count / prior->trend.count;
}

typedef struct {
    const law_prior *prior;
    size_t bin;
} bin_fit;

static double log_marginal_of_bin(void *context, double centre)
{
    const bin_fit *fit = context;
    const law_prior *prior = fit->prior;
    double weights[PHI_POINTS];
    weigh_phi(centre, prior->spread, weights);
    double sum = 0;
    for (size_t i = bin_start(prior, fit->bin); i < bin_start(prior, fit->bin + 1); i++) {
        sum += log(dot(weights, prior->by_phi + i * PHI_POINTS, PHI_POINTS));
    }
    return sum;
}

static void centre_bins(void *context, size_t begin, size_t end)
{
    const law_prior *prior = context;
    for (size_t bin = begin; bin < end; bin++) {
        bin_fit fit = {prior, bin};
        prior->trend.y[bin] = maximize_within(log_marginal_of_bin, &fit, LEAST_LOG_PHI,
                                              law_grid_log_phi(PHI_POINTS - 1), TOLERANCE);
        prior->bin_peaks[bin] = log_marginal_of_bin(&fit, prior->trend.y[bin]);
    }
}

/* Sets the spread, and the trend that is best with it. */
static double log_marginal_at_spread(void *context, double spread)
{
    law_prior *prior = context;
    prior->spread = spread;
    parallel_for(prior->trend.count, centre_bins, prior);
    return sum_of(prior->bin_peaks, prior->trend.count);
}

static void fit_trend_and_spread(law_prior *prior)
{
    memset(prior->by_phi, 0, prior->count * PHI_POINTS * sizeof *prior->by_phi);
    for (size_t i = 0; i < prior->count; i++) {
        for (size_t shape = 0; shape < prior->grid->shape_count; shape++) {
            const float *likelihoods = law_grid_weights(prior->grid, prior->first + i, shape);
            for (size_t point = 0; point < PHI_POINTS; point++) {
                prior->by_phi[i * PHI_POINTS + point] +=
                    prior->chances[shape] * (double)likelihoods[point];
            }
        }
    }
    log_marginal_at_spread(prior, maximize_within(log_marginal_at_spread, prior, LEAST_SPREAD,
                                                  MOST_SPREAD, TOLERANCE));
}

static double weighted_sum(const float *likelihoods, const double weights[PHI_POINTS])
{
    double sum = 0;
    for (size_t point = 0; point < PHI_POINTS; point++) {
        sum += weights[point] * (double)likelihoods[point];
    }
    return sum;
}

/* By expectation-maximisation. One imaginary gene of each shape keeps every chance above 0. */
static void fit_shape_chances(arena *memory, law_prior *prior)
{
    const size_t shapes = prior->grid->shape_count;
    for (size_t i = 0; i < prior->count; i++) {
        double weights[PHI_POINTS];
        weigh_phi_of_gene(prior, prior->first + i, weights);
        for (size_t shape = 0; shape < shapes; shape++) {
            prior->by_shape[i * shapes + shape] =
                weighted_sum(law_grid_weights(prior->grid, prior->first + i, shape), weights);
        }
    }
    for (size_t step = 0; step < SHAPE_STEPS_IN_ROUND; step++) {
        double *genes_of_shape = NEW(memory, double, shapes);
        for (size_t i = 0; i < prior->count; i++) {
            const double *likelihoods = prior->by_shape + i * shapes;
            const double marginal = dot(likelihoods, prior->chances, shapes);
            for (size_t shape = 0; shape < shapes; shape++) {
                genes_of_shape[shape] += prior->chances[shape] * likelihoods[shape] / marginal;
            }
        }
        for (size_t shape = 0; shape < shapes; shape++) {
            prior->chances[shape] = (genes_of_shape[shape] + 1) / (double)(prior->count + shapes);
        }
    }
}

static void make_posteriors(void *context, size_t begin, size_t end)
{
    const law_prior *prior = context;
    const law_grid *grid = prior->grid;
    for (size_t gene = begin; gene < end; gene++) {
        double weights[PHI_POINTS];
        weigh_phi_of_gene(prior, gene, weights);
        double marginal = 0;
        for (size_t shape = 0; shape < grid->shape_count; shape++) {
            marginal +=
                prior->chances[shape] * weighted_sum(law_grid_weights(grid, gene, shape), weights);
        }
        for (size_t shape = 0; shape < grid->shape_count; shape++) {
            float *nodes = law_grid_weights(grid, gene, shape);
            for (size_t point = 0; point < PHI_POINTS; point++) {
                nodes[point] = (float)((double)nodes[point] * prior->chances[shape] *
                                       weights[point] / marginal);
            }
        }
    }
}

static law_prior start_prior(arena *memory, const double *means, size_t first, const law_grid *grid)
{
    const size_t count = grid->genes - first;
    const size_t bins =
        (size_t)fmin(fmax((double)count / (double)LEAST_GENES_IN_BIN, 1), MOST_BINS);
    const law_prior prior = {.grid = grid,
                             .means = means,
                             .first = first,
                             .count = count,
                             .trend = polyline_new(memory, bins, 1),
                             .chances = NEW(memory, double, grid->shape_count),
                             .by_phi = NEW(memory, double, count *PHI_POINTS),
                             .by_shape = NEW(memory, double, count * grid->shape_count),
                             .bin_peaks = NEW(memory, double, bins)};
    for (size_t bin = 0; bin < bins; bin++) {
        const size_t middle = (bin_start(&prior, bin) + bin_start(&prior, bin + 1)) / 2;
        /* The nudge keeps the points rising where many genes share a mean. */
        prior.trend.x[bin] = log(means[first + middle]) + 1e-9 * (double)bin;
    }
    /* A few samples hardly tell the negative binomial from a blend of the shapes on either side of
     * it. The fit starts near it, and moves as far as the data push it in a fixed number of steps.
     */
    prior.chances[0] = 1;
    for (size_t shape = 1; shape < grid->shape_count; shape++) {
        prior.chances[shape] = FIRST_CHANCE_OF_OTHER_SHAPE;
        prior.chances[0] -= FIRST_CHANCE_OF_OTHER_SHAPE;
    }
    return prior;
}

void law_prior_apply(const double *means, size_t first_informative, law_grid *grid)
{
    arena scratch = {0};
    law_prior prior = start_prior(&scratch, means, first_informative, grid);
    fit_trend_and_spread(&prior);
    for (size_t turn = 0; grid->shape_count > 1 && turn < SHAPE_ROUNDS; turn++) {
        fit_shape_chances(&scratch, &prior);
        fit_trend_and_spread(&prior);
    }
    parallel_for(grid->genes, make_posteriors, &prior);
    arena_free(&scratch);
}
