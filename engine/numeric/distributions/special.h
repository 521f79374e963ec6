/* Special functions, and the tails and quantiles of the common laws. All are thread-safe, and give
 * NaN for NaN. Parameters must be within their ranges. Unless they say otherwise, densities and
 * tails are right to a share of 1e-11 down to 1e-300, and quantiles to a share of 1e-10. */
#ifndef DEBENCH_NUMERIC_DISTRIBUTIONS_SPECIAL_H
#define DEBENCH_NUMERIC_DISTRIBUTIONS_SPECIAL_H

#include "numeric/simd.h"

#include <stdbool.h>
#include <stddef.h>

double log_gamma(double x);
double log_choose(double n, double k); /* to within 1e-15 n log n */

/* The first and second derivatives of log_gamma at x > 0, and the x at which the second is y > 0.
 */
double log_gamma_slope(double x);
double log_gamma_curvature(double x);
double log_gamma_curvature_inverse(double y);

/* The sum of log_gamma(x[i] + shift), vectorised. Every argument must be positive. */
double log_gamma_sum(const double *x, size_t count, double shift);
DECLARE_KERNEL(double, log_gamma_sum, (const double *x, size_t count, double shift));

/* log_gamma_slope and log_gamma_curvature of each positive x, vectorised, to about ten digits. */
void log_gamma_derivatives(const double *x, size_t count, double *slopes, double *curvatures);
DECLARE_KERNEL(void, log_gamma_derivatives,
               (const double *x, size_t count, double *slopes, double *curvatures));

/* Replaces each value by its natural log, vectorised. */
void take_logs(double *x, size_t count);
DECLARE_KERNEL(void, take_logs, (double *x, size_t count));

/* Replaces each value by its exponential, likewise. */
void take_exponentials(double *x, size_t count);
DECLARE_KERNEL(void, take_exponentials, (double *x, size_t count));

double poisson_log_density(double count, double mean);

/* P(|Z| > |z|) */
double normal_two_sided(double z);

/* P(X > x). A chi-square on no degrees of freedom is 0. */
double chi_square_upper(double x, double df);
double f_upper(double x, double numerator_df, double denominator_df); /* which may be infinite */
static inline double student_upper(double t, double df)
{
    const double farther = f_upper(t * t, 1, df) / 2;
    return t > 0 ? farther : 1 - farther;
}

/* The chance of at least `seen` marked items among `drawn`. */
double hypergeometric_upper(double seen, double marked, double unmarked, double drawn);

/* Beyond about 1e-307 and 1e307, a quantile is 0 or infinite; so is Student's if its square is. */
double normal_quantile(double p);
double chi_square_quantile(double p, double df);
double f_quantile(double p, double numerator_df, double denominator_df);
double student_quantile(double p, double df);
double beta_quantile(double p, double a, double b);

/* A gamma law with scale 1. */
double gamma_log_tail(double x, double shape, bool upper);

/* The point of Gamma(to_shape) at the same quantile as x of Gamma(from_shape), both of scale 1.
 * Accurate however far out in a tail x lies. */
double gamma_match_quantile(double x, double from_shape, double to_shape);

/* The same in place, vectorised, for positive points and shapes within these bounds. */
#define GAMMA_MATCH_LEAST_SHAPE 1e-4
#define GAMMA_MATCH_MOST_SHAPE 1000.0
void gamma_match_quantiles(double *x, const double *from_shapes, const double *to_shapes,
                           size_t count);
DECLARE_KERNEL(void, gamma_match,
               (double *x, const double *from_shapes, const double *to_shapes, size_t count));

#endif
