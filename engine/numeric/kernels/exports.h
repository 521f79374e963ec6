/* What each kernel file gives to the kernel_set of the level being compiled. */
#ifndef DEBENCH_NUMERIC_KERNELS_EXPORTS_H
#define DEBENCH_NUMERIC_KERNELS_EXPORTS_H

#include "numeric/kernels.h"
#include "numeric/kernels/lanes.h"

pt_recursion_kernel KERNEL(pt_recursion);
pt_series_kernel KERNEL(pt_series);
pt_contour_kernel KERNEL(pt_contour);
log_gamma_sum_kernel KERNEL(log_gamma_sum);
nb_glm_kernel KERNEL(nb_glm);
nb_mixture_kernel KERNEL(nb_mixture);
nb_prior_kernel KERNEL(nb_prior);
median_regression_kernel KERNEL(median_regression);
gamma_match_kernel KERNEL(gamma_match);
nb_dispersion_slope_kernel KERNEL(nb_dispersion_slope);

#endif
