/* The exponential and the logarithm of any number, to a few units in the last place. The rare lanes
 * that lanes_finite.h does not serve go to the C library. For kernel files only. */
#ifndef DEBENCH_NUMERIC_LANES_LANES_EXP_LOG_H
#define DEBENCH_NUMERIC_LANES_LANES_EXP_LOG_H

#include "numeric/lanes/lanes_finite.h"

/* Keeps `found` where x is from `least` to `most`, and elsewhere applies the function to x. */
static inline lanes mend_outside(lanes found, lanes x, double least, double most,
                                 double (*function)(double))
{
    const unsigned served = lanes_bits(x >= least) & lanes_bits(x <= most);
    if (served != (1U << LANES) - 1) {
        for (size_t lane = 0; lane < LANES; lane++) {
            found[lane] = served >> lane & 1 ? found[lane] : function(x[lane]);
        }
    }
    return found;
}

static inline lanes lanes_exp(lanes x)
{
    return mend_outside(finite_exp(x), x, -700, 700, exp);
}

static inline lanes lanes_log(lanes x)
{
    return mend_outside(finite_log(x), x, 1e-300, 1e300, log);
}

#endif
