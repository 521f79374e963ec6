/* Maxima and roots of functions of one variable. */
#ifndef DEBENCH_NUMERIC_FITTING_MAXIMIZE_H
#define DEBENCH_NUMERIC_FITTING_MAXIMIZE_H

#include <stddef.h>

typedef double objective(void *context, double x);

/* A local maximum in [low, high] to within `tolerance`, by Brent's golden-section and parabolic
 * steps. Unlike GSL's, it needs no bracket, so the maximum may lie at either end. */
double maximize_within(objective *function, void *context, double low, double high,
                       double tolerance);

/* Where a falling function crosses 0 in [low, high], to within `tolerance`; the nearer end if it
 * does not. The search stops at a point where the function is NaN. */
double falling_root(objective *function, void *context, double low, double high, double tolerance);

enum {
    MOST_GRID_POINTS = 64
};

/* Where the cubic spline through (0, y[0]), (1, y[1]), ... peaks next to the highest y. The ends
 * follow the cubics through the outer four points (Forsythe, Malcolm and Moler). Needs from 4 to
 * MOST_GRID_POINTS points. */
double maximize_on_grid(const double *y, size_t count);

#endif
