/* Stirling's series for log-gamma and its derivatives.
 *
 * Include lanes.h first in a kernel, and single_lane.h elsewhere. */
#ifndef DEBENCH_NUMERIC_LANES_STIRLING_H
#define DEBENCH_NUMERIC_LANES_STIRLING_H

#ifndef LANES
#error "include lanes.h or single_lane.h first"
#endif

/* From this argument on, the series below are within 1e-12. */
enum {
    STIRLING_START = 10
};

/* And from this one on, within 1e-15. */
#define STIRLING_EXACT 20.0

#define HALF_LOG_TWO_PI 0.91893853320467274

/* lgamma(x) - (x - 1/2) log x + x - log(2 pi)/2, given r = 1/x. */
static inline lanes log_gamma_remainder(lanes r)
{
    const lanes s = r * r;
    return r * (1. / 12 + s * (-1. / 360 + s * (1. / 1260 + s * (-1. / 1680 + s * (1. / 1188)))));
}

/* Its first two derivatives in x. */
static inline lanes log_gamma_remainder_slope(lanes r)
{
    const lanes s = r * r;
    return -s * (1. / 12 + s * (-1. / 120 + s * (1. / 252 + s * (-1. / 240))));
}

static inline lanes log_gamma_remainder_bend(lanes r)
{
    const lanes s = r * r;
    return r * s * (1. / 6 + s * (-1. / 30 + s * (1. / 42 + s * (-1. / 30))));
}

/* digamma(x) - log x, given r = 1/x. */
static inline lanes digamma_remainder(lanes r)
{
    return -0.5 * r + log_gamma_remainder_slope(r);
}

/* trigamma(x), given r = 1/x. */
static inline lanes trigamma_series(lanes r)
{
    return r + 0.5 * (r * r) + log_gamma_remainder_bend(r);
}

#endif
