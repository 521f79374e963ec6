/* What a local line needs to know of the points in its window. The tricube is a polynomial on each
 * side of the centre, so a whole block of points enters through its moments, at the cost of a few.
 */
#ifndef DEBENCH_NUMERIC_SMOOTHING_TRICUBE_SUMS_H
#define DEBENCH_NUMERIC_SMOOTHING_TRICUBE_SUMS_H

#include "base/arena.h"
#include "numeric/simd.h"

enum {
    TRICUBE_BLOCK = 64, /* points */
    TRICUBE_POWERS = 12 /* those of the tricube, times x squared */
};

typedef struct {
    const double *x, *y, *weights; /* in rising order of x */
    size_t blocks;                 /* the whole ones */
    double *origins;               /* each block's first x */
    /* By power, then by block: the sums of weight x (x - origin)^power, and of that times y. */
    double *moments, *y_moments;
} blocked_points;

/* Keeps the pointers. */
blocked_points blocked_points_new(arena *memory, const double *x, const double *y,
                                  const double *weights, size_t count);
DECLARE_KERNEL(void, block_moments, (const blocked_points *points));

/* Weighted sums over some points, with x measured from a centre. */
typedef struct {
    double weight, x, y, xx, xy;
} line_sums;

/* Of the points from `begin` up to `end`, by whole blocks where it can. They lie within `radius` of
 * the centre, and their weights are tapered by the tricube. */
DECLARE_KERNEL(line_sums, window_sums,
               (const blocked_points *points, size_t begin, size_t end, double centre,
                double radius));

#endif
