#include "numeric/smoothing/tricube_sums.h"

#include "numeric/lanes/lanes.h"
#include "numeric/order.h"

static line_sums sum_points(const blocked_points *points, size_t begin, size_t end, double centre,
                            double radius)
{
    const double inverse_radius = 1 / radius;
    lanes total = {0};
    lanes sum_x = {0};
    lanes sum_y = {0};
    lanes sum_xx = {0};
    lanes sum_xy = {0};
    for (size_t i = begin; i < end; i += LANES) {
        const lanes offset = lanes_load_some(points->x + i, end - i, centre) - centre;
        const lanes value = lanes_load_some(points->y + i, end - i, 0);
        const lanes distance = lanes_max(offset, -offset) * inverse_radius;
        const lanes core = 1 - distance * distance * distance;
        const lanes weight = core * core * core * lanes_load_some(points->weights + i, end - i, 0);
        const lanes moment = weight * offset;
        total += weight;
        sum_x += moment;
        sum_y += weight * value;
        sum_xx += moment * offset;
        sum_xy += moment * value;
    }
    return (line_sums){lanes_sum(total), lanes_sum(sum_x), lanes_sum(sum_y), lanes_sum(sum_xx),
                       lanes_sum(sum_xy)};
}

void KERNEL(block_moments)(const blocked_points *points)
{
    for (size_t block = 0; block < points->blocks; block++) {
        const size_t first = block * TRICUBE_BLOCK;
        lanes sums[TRICUBE_POWERS] = {0};
        lanes y_sums[TRICUBE_POWERS] = {0};
        points->origins[block] = points->x[first];
        for (size_t i = first; i < first + TRICUBE_BLOCK; i += LANES) {
            const lanes offset = lanes_load(points->x + i) - points->x[first];
            const lanes value = lanes_load(points->y + i);
            lanes term = lanes_load(points->weights + i);
#pragma GCC unroll 12
            for (size_t power = 0; power < TRICUBE_POWERS; power++) {
                sums[power] += term;
                y_sums[power] += term * value;
                term *= offset;
            }
        }
#pragma GCC unroll 12
        for (size_t power = 0; power < TRICUBE_POWERS; power++) {
            points->moments[power * points->blocks + block] = lanes_sum(sums[power]);
            points->y_moments[power * points->blocks + block] = lanes_sum(y_sums[power]);
        }
    }
}

enum {
    TAPER_TERMS = 10
};

/* The tricube of distance + unit x d as a polynomial in d, lowest power first. */
static inline void expand_taper(lanes distance, double unit, lanes taper[TAPER_TERMS])
{
    const lanes core[] = {1 - distance * distance * distance, -3 * unit * distance * distance,
                          -3 * unit * unit * distance, lanes_fill(-unit * unit * unit)};
    lanes square[7] = {0};
#pragma GCC unroll 16
    for (size_t k = 0; k < 16; k++) {
        square[k / 4 + k % 4] += core[k / 4] * core[k % 4];
    }
#pragma GCC unroll 28
    for (size_t k = 0; k < 28; k++) {
        taper[k / 4 + k % 4] += square[k / 4] * core[k % 4];
    }
}

/* For up to LANES blocks, the sum of the tapered terms whose moments start here. */
static inline lanes tapered(const lanes taper[TAPER_TERMS], const double *moments, size_t stride,
                            size_t left)
{
    lanes sum = {0};
#pragma GCC unroll 10
    for (size_t power = 0; power < TAPER_TERMS; power++) {
        sum += taper[power] * lanes_load_some(moments + power * stride, left, 0);
    }
    return sum;
}

/* The blocks lie on one side of the centre, and the radius is negative on the left. */
static line_sums sum_blocks(const blocked_points *points, size_t begin, size_t end, double centre,
                            double radius)
{
    const size_t stride = points->blocks;
    const double unit = 1 / radius;
    lanes total = {0};
    lanes sum_x = {0};
    lanes sum_y = {0};
    lanes sum_xx = {0};
    lanes sum_xy = {0};
    for (size_t i = begin; i < end; i += LANES) {
        const size_t left = end - i;
        const lanes offset = lanes_load_some(points->origins + i, left, centre) - centre;
        lanes taper[TAPER_TERMS] = {0};
        expand_taper(offset * unit, unit, taper);
        /* Each block's own sums, with x measured from its origin, are moved to the centre. */
        const lanes weight = tapered(taper, points->moments + i, stride, left);
        const lanes x = tapered(taper, points->moments + stride + i, stride, left);
        const lanes xx = tapered(taper, points->moments + 2 * stride + i, stride, left);
        const lanes y = tapered(taper, points->y_moments + i, stride, left);
        const lanes xy = tapered(taper, points->y_moments + stride + i, stride, left);
        total += weight;
        sum_x += x + offset * weight;
        sum_y += y;
        sum_xx += xx + offset * (2 * x + offset * weight);
        sum_xy += xy + offset * y;
    }
    return (line_sums){lanes_sum(total), lanes_sum(sum_x), lanes_sum(sum_y), lanes_sum(sum_xx),
                       lanes_sum(sum_xy)};
}

static void add_sums(line_sums *sums, line_sums more)
{
    *sums = (line_sums){sums->weight + more.weight, sums->x + more.x, sums->y + more.y,
                        sums->xx + more.xx, sums->xy + more.xy};
}

line_sums KERNEL(window_sums)(const blocked_points *points, size_t begin, size_t end, double centre,
                              double radius)
{
    const size_t middle = begin + count_below(points->x + begin, end - begin, centre);
    const size_t edges[] = {begin, middle, end};
    line_sums sums = {0};
    size_t next = begin;
    for (size_t side = 0; side < 2; side++) {
        const size_t first_block = (edges[side] + TRICUBE_BLOCK - 1) / TRICUBE_BLOCK;
        const size_t end_block = edges[side + 1] / TRICUBE_BLOCK;
        if (first_block < end_block) {
            add_sums(&sums, sum_points(points, next, first_block * TRICUBE_BLOCK, centre, radius));
            add_sums(&sums, sum_blocks(points, first_block, end_block, centre,
                                       side == 0 ? -radius : radius));
            next = end_block * TRICUBE_BLOCK;
        }
    }
    add_sums(&sums, sum_points(points, next, end, centre, radius));
    return sums;
}
