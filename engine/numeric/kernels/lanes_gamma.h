/* Log-gamma and its derivatives on vectors, by Stirling's series. For kernel files only. */
#ifndef DEBENCH_NUMERIC_KERNELS_LANES_GAMMA_H
#define DEBENCH_NUMERIC_KERNELS_LANES_GAMMA_H

#include "numeric/kernels/lanes.h"

/* From this argument on, the series below are within 1e-12. */
enum {
    STIRLING_START = 10
};

/* lgamma(x) - (x - 1/2) log x + x - log(2 pi)/2, given r = 1/x. */
static inline lanes log_gamma_remainder(lanes r)
{
    const lanes s = r * r;
    return r * (1. / 12 + s * (-1. / 360 + s * (1. / 1260 + s * (-1. / 1680 + s * (1. / 1188)))));
}

/* digamma(x) - log x, given r = 1/x. */
static inline lanes digamma_remainder(lanes r)
{
    const lanes s = r * r;
    return -0.5 * r - s * (1. / 12 + s * (-1. / 120 + s * (1. / 252 + s * (-1. / 240))));
}

/* trigamma(x), given r = 1/x. */
static inline lanes trigamma_series(lanes r)
{
    const lanes s = r * r;
    return r + 0.5 * s + r * s * (1. / 6 + s * (-1. / 30 + s * (1. / 42 + s * (-1. / 30))));
}

/* For any x > 0. */
static inline lanes lanes_log_gamma(lanes x)
{
    const double half_log_two_pi = 0.91893853320467274;
    const lane_mask small = x < STIRLING_START;
    lanes shift = {0};
    if (lanes_any(small)) {
        lanes product = x;
        for (int i = 1; i < STIRLING_START; i++) {
            product *= x + (double)i;
        }
        shift = lanes_log(lanes_select(small, product, lanes_fill(1)));
        x = lanes_select(small, x + STIRLING_START, x);
    }
    return (x - 0.5) * lanes_log(x) - x + half_log_two_pi + log_gamma_remainder(1 / x) - shift;
}

/* For any x > 0. */
static inline void lanes_polygamma(lanes x, lanes *digamma, lanes *trigamma)
{
    *digamma = *trigamma = lanes_fill(0);
    for (lane_mask small; lanes_any(small = x < STIRLING_START);) {
        const lanes r = lanes_select(small, 1 / x, lanes_fill(0));
        *digamma -= r;
        *trigamma += r * r;
        x = lanes_select(small, x + 1, x);
    }
    const lanes r = 1 / x;
    *digamma += lanes_log(x) + digamma_remainder(r);
    *trigamma += trigamma_series(r);
}

#endif
