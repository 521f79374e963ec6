#include "numeric/smoothing/tricube_sums.h"

blocked_points blocked_points_new(arena *memory, const double *x, const double *y,
                                  const double *weights, size_t count)
{
    const size_t blocks = count / TRICUBE_BLOCK;
    const blocked_points points = {.x = x,
                                   .y = y,
                                   .weights = weights,
                                   .blocks = blocks,
                                   .origins = NEW(memory, double, blocks),
                                   .moments = NEW(memory, double, TRICUBE_POWERS *blocks),
                                   .y_moments = NEW(memory, double, TRICUBE_POWERS *blocks)};
    KERNEL_FOR(block_moments, simd_active())(&points);
    return points;
}
