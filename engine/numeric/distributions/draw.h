/* Exact random draws. Counts are doubles, so that they do not wrap at 2^32. None of this uses the
 * vector kernels, so a stream yields the same draws on every processor. */
#ifndef DEBENCH_NUMERIC_DISTRIBUTIONS_DRAW_H
#define DEBENCH_NUMERIC_DISTRIBUTIONS_DRAW_H

#include "numeric/poisson_tweedie/pt_law.h"

#include <gsl/gsl_rng.h>

/* The mean must be finite and not negative. Constant expected time. */
double draw_poisson(gsl_rng *random, double mean);

/* Sets `count` numbers whose whole parts are Poisson and whose fractions break
 * ties evenly. It is several times faster than draw_poisson. From a mean of 20 both hold only
 * nearly: the law of the whole parts is within 2e-5 of the Poisson. */
void draw_untied_poissons(gsl_rng *random, double mean, size_t count, double *drawn);

/* A negative binomial with variance mean x (1 + scale); a scale of 0 is the Poisson. */
double draw_gamma_poisson(gsl_rng *random, double mean, double scale);

/* The same law by other draws, several times faster where the mean is low. */
double draw_sparse_gamma_poisson(gsl_rng *random, double mean, double scale);

/* Any shape below 1. Constant expected time. */
double draw_poisson_tweedie(gsl_rng *random, pt_law law);

/* Moves a uniform sample of `wanted` items, in random order, to the front of `items`. */
void draw_without_replacement(gsl_rng *random, size_t *items, size_t count, size_t wanted);

#endif
