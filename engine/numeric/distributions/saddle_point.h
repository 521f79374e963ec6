/* The parts of a density's saddle-point form, in which nothing large cancels:
 *     count log(mean) - mean - log_gamma(count)
 *         = log(count/(2 pi))/2 - stirling_error(count) - half_deviance(count, mean). */
#ifndef DEBENCH_NUMERIC_DISTRIBUTIONS_SADDLE_POINT_H
#define DEBENCH_NUMERIC_DISTRIBUTIONS_SADDLE_POINT_H

/* log_gamma(x) - (x - 1/2) log x + x - log(2 pi)/2, for x > 0. */
double stirling_error(double x);

/* count log(count/mean) - excess, for a positive count. The `excess` is count - mean, as computed
 * without cancelling. */
double half_deviance(double count, double mean, double excess);

/* poisson_log_density, given also that excess. */
double poisson_log_density_at(double count, double mean, double excess);

#endif
