/* The gamma function with the derivatives of its log, which share a logarithm and a division. */
#ifndef DEBENCH_METHODS_DEXUS_KERNELS_GAMMA_PARTS_H
#define DEBENCH_METHODS_DEXUS_KERNELS_GAMMA_PARTS_H

#include "numeric/lanes/lanes_finite.h"
#include "numeric/lanes/lanes_gamma.h"

/* From here on Stirling's series is within 1e-11. */
enum {
    LARGE_ARGUMENT = 8
};

/* The gamma function is sqrt(2 pi) x factor x e^exponent. */
typedef struct {
    lanes exponent, factor;
    polygammas slopes;
} gamma_parts;

/* For z from LARGE_ARGUMENT on, given r = 1/z. */
static inline __attribute__((always_inline)) gamma_parts large_gamma(lanes z, lanes r)
{
    const lanes log_z = finite_log(z);
    const lanes trigamma = trigamma_series(r);
    /* The tetragamma is only within 0.2%, which is enough to bend a step. */
    return (gamma_parts){.exponent = (z - 0.5) * log_z - z + log_gamma_remainder(r),
                         .factor = lanes_fill(1),
                         .slopes = {log_z + digamma_remainder(r), trigamma, -trigamma * trigamma}};
}

/* For z from 0 to 1e30. */
static inline __attribute__((always_inline)) gamma_parts any_gamma(lanes z)
{
    const lanes far = z + LARGE_ARGUMENT;
    const rising_product product = rising_product_of(z, LARGE_ARGUMENT);
    const lanes inverse_both = 1 / (product.value * far);
    gamma_parts parts = large_gamma(far, inverse_both * product.value);
    parts.factor = inverse_both * far;
    const polygammas across = polygammas_across(product, parts.factor);
    parts.slopes.digamma += across.digamma;
    parts.slopes.trigamma += across.trigamma;
    parts.slopes.tetragamma += across.tetragamma;
    return parts;
}

/* Less log(2 pi)/2. */
static inline lanes log_gamma_of(lanes z)
{
    const gamma_parts parts = any_gamma(z);
    return parts.exponent + finite_log(parts.factor);
}

#endif
