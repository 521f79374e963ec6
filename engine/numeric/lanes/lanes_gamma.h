/* Log-gamma and its derivatives on vectors, by Stirling's series. For kernel files only. */
#ifndef DEBENCH_NUMERIC_LANES_LANES_GAMMA_H
#define DEBENCH_NUMERIC_LANES_LANES_GAMMA_H

#include "numeric/lanes/lanes_finite.h"
#include "numeric/lanes/stirling.h"

/* Stirling's series for lgamma(x), from STIRLING_START on. */
static inline lanes log_gamma_series(lanes x)
{
    return (x - 0.5) * finite_log(x) - x + HALF_LOG_TWO_PI + log_gamma_remainder(1 / x);
}

/* Digamma and its first two derivatives, or sums or differences of them. */
typedef struct {
    lanes digamma, trigamma, tetragamma;
} polygammas;

/* x (x + 1) (x + 2) ..., which is Gamma(x + factors)/Gamma(x) and so leads from a small x to where
 * the series hold. Its derivatives are over 1!, 2! and 3!. */
typedef struct {
    lanes value, first, second, third;
} rising_product;

/* For a constant number of factors, up to 10. A caller pays only for the parts that it reads. */
static inline __attribute__((always_inline)) rising_product rising_product_of(lanes x, int factors)
{
    rising_product product = {.value = x, .first = lanes_fill(1)};
#pragma GCC unroll 9
    for (int i = 1; i < factors; i++) {
        const lanes factor = x + (double)i;
        product.third = product.third * factor + product.second;
        product.second = product.second * factor + product.first;
        product.first = product.first * factor + product.value;
        product.value *= factor;
    }
    return product;
}

/* The polygammas at x, less those at x + factors, given 1 over the product's value. */
static inline polygammas polygammas_across(rising_product product, lanes inverse)
{
    const lanes first = product.first * inverse;
    const lanes second = product.second * inverse;
    return (polygammas){-first, first * first - 2 * product.second * inverse,
                        first * (6 * second - 2 * first * first) - 6 * product.third * inverse};
}

/* Raises the small lanes of x to where the series hold. Returns the factor by which that multiplies
 * their gamma functions. */
static inline lanes log_gamma_shift(lanes *x, lane_mask small)
{
    /* With no derivatives to find, the factors are quicker paired from the ends inward. */
    const lanes ends = *x * (*x + 9);
    const lanes product = ends * ((ends + 8) * (ends + 14)) * ((ends + 18) * (ends + 20));
    *x = lanes_select(small, *x + STIRLING_START, *x);
    return lanes_select(small, product, lanes_fill(1));
}

/* For any finite x above 1e-300. */
static inline lanes lanes_log_gamma(lanes x)
{
    const lane_mask small = x < STIRLING_START;
    const lanes shift = lanes_any(small) ? finite_log(log_gamma_shift(&x, small)) : lanes_fill(0);
    return log_gamma_series(x) - shift;
}

/* A sum of log-gammas, in which many shifts share one logarithm. */
typedef struct {
    lanes series;
    lanes shifts; /* their product, whose log is yet to be taken off */
} log_gamma_total;

static inline log_gamma_total log_gamma_total_start(void)
{
    return (log_gamma_total){.shifts = lanes_fill(1)};
}

static inline lanes log_gamma_total_value(log_gamma_total total)
{
    return total.series - finite_log(total.shifts);
}

/* For any finite x above 1e-300. */
static inline void log_gamma_total_add(log_gamma_total *total, lanes x)
{
    const lane_mask small = x < STIRLING_START;
    if (lanes_any(small)) {
        total->shifts *= log_gamma_shift(&x, small);
        /* Lane by lane, so that none's rounding depends on its neighbours. */
        const lane_mask is_full = (total->shifts > 1e250) | (total->shifts < 1e-10);
        if (lanes_any(is_full)) {
            total->series = lanes_select(is_full, log_gamma_total_value(*total), total->series);
            total->shifts = lanes_select(is_full, lanes_fill(1), total->shifts);
        }
    }
    total->series += log_gamma_series(x);
}

/* Returns an argument at which the series hold, and sets what digamma and trigamma are at x > 0
 * less what they are there. */
static inline lanes polygamma_shift(lanes x, lanes *digamma, lanes *trigamma)
{
    *digamma = *trigamma = lanes_fill(0);
    const lane_mask small = x < STIRLING_START;
    if (lanes_any(small)) {
        const rising_product product = rising_product_of(x, STIRLING_START);
        const polygammas across = polygammas_across(product, 1 / product.value);
        *digamma = lanes_select(small, across.digamma, *digamma);
        *trigamma = lanes_select(small, across.trigamma, *trigamma);
        x = lanes_select(small, x + STIRLING_START, x);
    }
    return x;
}

/* For any finite x > 0. */
static inline void lanes_polygamma(lanes x, lanes *digamma, lanes *trigamma)
{
    x = polygamma_shift(x, digamma, trigamma);
    const lanes r = 1 / x;
    *digamma += finite_log(x) + digamma_remainder(r);
    *trigamma += trigamma_series(r);
}

#endif
