#include "numeric/distributions/draw.h"

#include "base/stream.h"
#include "numeric/distributions/special.h"
#include "numeric/distributions/tilted_stable.h"

#include <gsl/gsl_randist.h>
#include <math.h>

/* The plain formula is several times faster, but cancels at large means. */
static double log_density(double count, double mean)
{
    return mean < 1e5 ? count * log(mean) - mean - log_gamma(count + 1)
                      : poisson_log_density(count, mean);
}

/* Transformed rejection with a squeeze (Hormann 1993), valid from a mean of 10. GSL's sampler slows
 * as the mean grows, and wraps above 2^32. */
static double draw_large_poisson(gsl_rng *random, double mean)
{
    const double b = 0.931 + 2.53 * sqrt(mean);
    const double a = -0.059 + 0.02483 * b;
    const double sure_below = 0.9277 - 3.6224 / (b - 2);
    const double hat_area = 1.1239 + 1.1328 / (b - 3.4);
    for (;;) {
        const double u = gsl_rng_uniform_pos(random) - 0.5;
        const double v = gsl_rng_uniform_pos(random);
        const double margin = 0.5 - fabs(u);
        const double count = floor((2 * a / margin + b) * u + mean + 0.43);
        if (margin >= 0.07 && v <= sure_below) {
            return count;
        }
        if (count >= 0 &&
            log(v * hat_area / (a / (margin * margin) + b)) <= log_density(count, mean)) {
            return count;
        }
    }
}

double draw_poisson(gsl_rng *random, double mean)
{
    if (mean >= 10) {
        return draw_large_poisson(random, mean);
    }
    double left = gsl_rng_uniform(random);
    double probability = exp(-mean);
    unsigned count = 0;
    while (left >= probability && probability > 0) {
        left -= probability;
        count++;
        probability *= mean / count;
    }
    return count;
}

/* The quantile of the law's continuous form, as a series in a normal score (Giles 2016). */
static double large_poisson_quantile(double mean, double root, double score)
{
    const double square = score * score;
    const double third = (square * (7. / 810 + square * (1. / 270)) - 8. / 405) / root;
    return mean + root * score + (2 + square) * (1. / 6) +
           (third - score * (2 + square) * (1. / 72)) / root;
}

void draw_untied_poissons(gsl_rng *random, double mean, size_t count, double *drawn)
{
    if (mean >= 20) {
        const double root = sqrt(mean);
        for (size_t i = 0; i < count; i++) {
            const double quantile =
                large_poisson_quantile(mean, root, gsl_ran_gaussian_ziggurat(random, 1));
            drawn[i] = quantile > 0 ? quantile : 0;
        }
        return;
    }
    /* The chances of fewer than k reads, as far as the draws so far have needed them. */
    double below[96];
    double chance = exp(-mean);
    size_t known = 1;
    below[0] = 0;
    below[1] = chance;
    for (size_t i = 0; i < count; i++) {
        const double place = gsl_rng_uniform(random);
        while (below[known] <= place) {
            chance *= mean / (double)known;
            below[known + 1] = known + 2 < COUNT_OF(below) ? below[known] + chance : 1;
            known++;
        }
        size_t reads = 0;
        for (size_t k = 1; k < known; k++) {
            reads += below[k] <= place;
        }
        drawn[i] = (double)reads + (place - below[reads]) / (below[reads + 1] - below[reads]);
    }
}

double draw_gamma_poisson(gsl_rng *random, double mean, double scale)
{
    const bool is_mixed = mean > 0 && scale > 0;
    return draw_poisson(random, is_mixed ? gsl_ran_gamma(random, mean / scale, scale) : mean);
}

double draw_sparse_gamma_poisson(gsl_rng *random, double mean, double scale)
{
    if (mean > 30 || scale > 30 || scale == 0) {
        return draw_gamma_poisson(random, mean, scale);
    }
    double left = gsl_rng_uniform(random);
    if (left < 1 - mean) {
        return 0;
    }
    const double size = mean / scale;
    const double ratio = scale / (1 + scale);
    double probability = exp(-size * log1p(scale));
    double count = 0;
    while (left >= probability && probability > 1e-30) {
        left -= probability;
        probability *= ratio * (size + count) / (count + 1);
        count++;
    }
    return count;
}

double draw_poisson_tweedie(gsl_rng *random, pt_law law)
{
    /* Nearer to 0, rounding in the other samplers outweighs the difference from a gamma. */
    if (law.mean == 0 || law.scale == 0 || fabs(law.shape) < 1e-9) {
        return draw_gamma_poisson(random, law.mean, law.scale);
    }
    const double intensity = law.mean / (law.scale * fabs(law.shape));
    if (law.shape > 0) {
        return draw_poisson(random, law.mean * draw_tilted_stable(random, law.shape, intensity));
    }
    const double clusters = draw_poisson(random, intensity);
    return draw_gamma_poisson(random, -law.shape * clusters * law.scale, law.scale);
}

void draw_without_replacement(gsl_rng *random, size_t *items, size_t count, size_t wanted)
{
    for (size_t i = 0; i < wanted; i++) {
        const size_t chosen = i + draw_index(random, count - i);
        SWAP(size_t, items[i], items[chosen]);
    }
}
