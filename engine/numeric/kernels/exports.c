#include "numeric/kernels/exports.h"

const kernel_set KERNEL(kernels) = {.pt_recursion = KERNEL(pt_recursion),
                                    .pt_series = KERNEL(pt_series),
                                    .pt_contour = KERNEL(pt_contour),
                                    .log_gamma_sum = KERNEL(log_gamma_sum),
                                    .nb_glm = KERNEL(nb_glm),
                                    .nb_mixture = KERNEL(nb_mixture),
                                    .nb_prior = KERNEL(nb_prior),
                                    .median_regression = KERNEL(median_regression),
                                    .gamma_match = KERNEL(gamma_match),
                                    .nb_dispersion_slope = KERNEL(nb_dispersion_slope)};
