/* The exact Poisson-Tweedie log-likelihood, with its gradient and Hessian. */
#ifndef DEBENCH_NUMERIC_PT_LIKELIHOOD_H
#define DEBENCH_NUMERIC_PT_LIKELIHOOD_H

#include "numeric/pt_law.h"
#include "numeric/simd.h"

#include <stddef.h>

/* Distinct whole counts in rising order, and how often each was seen. */
typedef struct {
    const double *counts;
    const double *weights;
    size_t size;
} pt_sample;

/* A function of s = log(scale) and the shape a, and its derivatives. */
typedef struct {
    double value;
    double s, a;
    double ss, sa, aa;
} pt_jet;

/* Needs a positive mean, a scale from 1e-12 to 1e100, a shape from PT_LEAST_SHAPE to PT_MOST_SHAPE
 * and counts under 2^53. The cost is linear in the number of distinct counts, whatever their size,
 * and nothing is allocated. */
pt_jet pt_log_likelihood(simd_level level, pt_law law, pt_sample sample);

double pt_log_probability(simd_level level, pt_law law, double count);

#endif
