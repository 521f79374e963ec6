/* Takes the place of lanes.h outside kernels, so that code written for lanes serves one number. */
#ifndef DEBENCH_NUMERIC_LANES_SINGLE_LANE_H
#define DEBENCH_NUMERIC_LANES_SINGLE_LANE_H

#include "base/arena.h"

#define LANES ((size_t)1)
typedef double lanes;
typedef int lane_mask;

static inline lanes *new_lanes(arena *memory, size_t count)
{
    return NEW(memory, lanes, count);
}

static inline lanes lanes_fill(double x)
{
    return x;
}

static inline lanes lanes_select(bool condition, lanes if_true, lanes if_false)
{
    return condition ? if_true : if_false;
}

static inline bool lanes_any(lane_mask condition)
{
    return condition != 0;
}

static inline lanes lanes_max(lanes x, lanes y)
{
    return x > y ? x : y;
}

#endif
