/* What is left of log-gamma beyond Stirling's formula, for arguments of any size. */
#ifndef DEBENCH_NUMERIC_POISSON_TWEEDIE_KERNELS_PT_GAMMA_H
#define DEBENCH_NUMERIC_POISSON_TWEEDIE_KERNELS_PT_GAMMA_H

#include "numeric/lanes/lanes_finite.h"
#include "numeric/lanes/lanes_gamma.h"

/* lgamma(x) - (x - 1/2) log x + x - log(2 pi)/2, and its first two derivatives. */
typedef struct {
    lanes value, slope, bend;
} stirling_error;

static inline stirling_error stirling_error_of_large(lanes x)
{
    const lanes r = 1 / x;
    return (stirling_error){log_gamma_remainder(r), log_gamma_remainder_slope(r),
                            log_gamma_remainder_bend(r)};
}

/* For any x > 0. */
static inline stirling_error stirling_error_of(lanes x)
{
    const lane_mask small = x < STIRLING_START;
    if (!lanes_any(small)) {
        return stirling_error_of_large(x);
    }
    const rising_product product = rising_product_of(x, STIRLING_START);
    const lanes inverse = 1 / product.value;
    const polygammas across = polygammas_across(product, inverse);
    const lanes far = x + STIRLING_START;
    const stirling_error e = stirling_error_of_large(lanes_select(small, far, x));
    const lanes log_ratio = finite_log_ratio(far, x, lanes_fill(10));
    const lanes r = 1 / x;
    const lanes r_far = 1 / far;
    const lanes far2 = far * far;
    const lanes far10 = far2 * far2 * (far2 * far2) * far2;
    const lanes zero = {0};
    return (stirling_error){
        e.value +
            lanes_select(small, (x - 0.5) * log_ratio + finite_log(far10 * inverse) - 10, zero),
        e.slope + lanes_select(small, log_ratio + 0.5 * (r - r_far) + across.digamma, zero),
        e.bend + lanes_select(
                     small, across.trigamma + r_far * (1 + 0.5 * r_far) - r * (1 + 0.5 * r), zero)};
}

/* log(k!) - k log k + k, for k >= 1. */
static inline lanes log_factorial_excess(lanes k)
{
    return 0.5 * finite_log(2 * M_PI * k) + stirling_error_of(k).value;
}

#endif
