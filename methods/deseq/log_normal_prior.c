#include "methods/deseq/log_normal_prior.h"

#include "methods/deseq/noise_tallies.h"
#include "numeric/distributions/special.h"
#include "numeric/order.h"

typedef struct {
    double shares[NOISE_BINS];
} histogram;

static histogram as_shares(histogram tallies)
{
    const double total = fmax(sum_of(tallies.shares, NOISE_BINS), 1);
    for (size_t bin = 0; bin < NOISE_BINS; bin++) {
        tallies.shares[bin] /= total;
    }
    return tallies;
}

/* What lies outside the bins is left out. */
static histogram histogram_of(const double *x, size_t count)
{
    histogram tallies = {{0}};
    for (size_t i = 0; i < count; i++) {
        const double place = 2 * x[i] + 0.5 * (double)NOISE_BINS;
        if (place >= 0 && place < (double)NOISE_BINS) {
            tallies.shares[(size_t)place]++;
        }
    }
    return as_shares(tallies);
}

static histogram expected_histogram(size_t df, int step)
{
    histogram tallies;
    for (size_t bin = 0; bin < NOISE_BINS; bin++) {
        tallies.shares[bin] = noise_tallies[df - 1][step][bin];
    }
    return as_shares(tallies);
}

/* Kullback and Leibler's, with the least share added to every bin. */
static double divergence(const histogram *observed, const histogram *expected)
{
    double least = 1;
    for (size_t bin = 0; bin < NOISE_BINS; bin++) {
        least = fmin(least, observed->shares[bin] > 0 ? observed->shares[bin] : 1);
        least = fmin(least, expected->shares[bin] > 0 ? expected->shares[bin] : 1);
    }
    double sum = 0;
    for (size_t bin = 0; bin < NOISE_BINS; bin++) {
        sum += observed->shares[bin] *
               log((observed->shares[bin] + least) / (expected->shares[bin] + least));
    }
    return sum;
}

/* With few degrees of freedom a log estimate is far from normal, so whole histograms are matched.
 * Returns the variance at which the smoothed divergence is least. */
static double match_variance(arena *memory, const double *residuals, size_t count, size_t df)
{
    enum {
        PLACES = 1000
    };
    const histogram observed = histogram_of(residuals, count);
    double variances[NOISE_VARIANCES];
    double divergences[NOISE_VARIANCES];
    double places[PLACES];
    for (int step = 0; step < NOISE_VARIANCES; step++) {
        const histogram expected = expected_histogram(df, step);
        variances[step] = noise_variance(step);
        divergences[step] = divergence(&observed, &expected);
    }
    for (int i = 0; i < PLACES; i++) {
        places[i] = (double)(NOISE_MOST_VARIANCE * i) / (PLACES - 1);
    }
    const scatter_data points = {variances, divergences, NULL, NOISE_VARIANCES, 1, 0.2};
    const double *smoothed = local_parabola_at(memory, points, places, PLACES);
    return places[order_of(memory, smoothed, PLACES)[0]];
}

static double robust_deviation(arena *memory, const double *x, size_t count)
{
    double *gaps = COPY(memory, double, x, count);
    const double median = quantile_of(gaps, count, 0.5);
    for (size_t i = 0; i < count; i++) {
        gaps[i] = fabs(x[i] - median);
    }
    return 1.4826 * quantile_of(gaps, count, 0.5);
}

log_normal_prior log_normal_prior_fit(arena *memory, const double *means, const double *estimates,
                                      size_t genes, size_t residual_df, bool wants_local)
{
    double *used_means = NEW(memory, double, genes);
    double *used_estimates = NEW(memory, double, genes);
    size_t count = 0;
    for (size_t gene = 0; gene < genes; gene++) {
        if (estimates[gene] > PRIOR_LEAST_ESTIMATE) {
            used_means[count] = means[gene];
            used_estimates[count] = estimates[gene];
            count++;
        }
    }
    log_normal_prior prior = {.curve.level = 0.1 * PRIOR_LEAST_ESTIMATE, .variance = 0.25};
    if (count == 0) {
        return prior;
    }
    prior.is_local =
        wants_local || !dispersion_curve_fit(used_means, used_estimates, count, &prior.curve);
    double *log_means = NEW(memory, double, count);
    double *log_estimates = NEW(memory, double, count);
    for (size_t i = 0; i < count; i++) {
        log_means[i] = log(used_means[i]);
        log_estimates[i] = log(used_estimates[i]);
    }
    if (prior.is_local) {
        const scatter_data points = {log_means, log_estimates, used_means, count, 1, 0.7};
        prior.local = local_parabola(memory, points);
    }
    double *residuals = NEW(memory, double, count);
    for (size_t i = 0; i < count; i++) {
        residuals[i] = log_estimates[i] - log(log_normal_prior_centre(&prior, used_means[i]));
    }
    prior.spread = robust_deviation(memory, residuals, count);
    const double beyond_sampling =
        residual_df <= NOISE_MOST_DF
            ? match_variance(memory, residuals, count, residual_df)
            : prior.spread * prior.spread - log_gamma_curvature((double)residual_df / 2);
    prior.variance = fmax(prior.variance, beyond_sampling);
    return prior;
}

double log_normal_prior_centre(const log_normal_prior *prior, double mean)
{
    return prior->is_local ? exp(fmin(fmax(polyline_value(&prior->local, log(mean)), -20), 20))
                           : dispersion_curve_at(prior->curve, mean);
}
