/* What the dense and the crossed forms of a block_system share. */
#ifndef DEBENCH_STATS_GLM_BLOCK_EQUATIONS_H
#define DEBENCH_STATS_GLM_BLOCK_EQUATIONS_H

#include "design/blocked.h"

#include <float.h>

#ifndef LANES
#error "include lanes.h or single_lane.h first"
#endif

typedef struct block_system {
    blocked_model model;
    double ridge;    /* added to each pivot, as is this share of the slopes' trace to theirs */
    lanes *pivots;   /* by coordinate, as are */
    lanes *inverses; /* 0 for a dropped coordinate */
    lanes *kept;     /* 1, or 0 for a coordinate that the weighted patterns cannot determine */
    lanes *centres;  /* blocks x slopes, or by the places of crossed ones */
    lanes *matrix;   /* the slopes' lower triangle, row by row; factoring leaves L D there */
    lanes *row;      /* scratch */
    lanes *inverse;  /* scratch like `matrix`, for crossed slopes */
} block_system;

static inline lanes *system_row(const block_system *system, size_t row)
{
    return system->matrix + row * (row + 1) / 2;
}

static inline void system_set_level(const block_system *system, size_t block, lanes weight)
{
    system->pivots[block] = lanes_max(weight + system->ridge, lanes_fill(DBL_MIN));
    system->inverses[block] = system->kept[block] / system->pivots[block];
}

/* Replaces the slopes' b by (L D)^-1 b, and returns b' (L D L')^-1 b. */
static inline lanes system_forward(const block_system *system, lanes *b)
{
    lanes product = {0};
    for (size_t j = 0; j < system->model.slopes; j++) {
        lanes left = b[j];
        for (size_t k = 0; k < j; k++) {
            left -= system_row(system, j)[k] * b[k];
        }
        b[j] = left * system->inverses[system->model.blocks + j];
        product += left * b[j];
    }
    return product;
}

/* Then finishes the solution for the slopes. */
static inline void system_backward(const block_system *system, lanes *b)
{
    const lanes *inverses = system->inverses + system->model.blocks;
    for (size_t j = system->model.slopes; j-- > 0;) {
        for (size_t k = 0; k < j; k++) {
            b[k] -= system_row(system, j)[k] * inverses[k] * b[j];
        }
    }
}

#endif
