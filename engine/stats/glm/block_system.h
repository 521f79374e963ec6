/* The weighted normal equations of a blocked model, a gene to a lane. The blocks' levels are
 * eliminated by centring each block's rows on their weighted mean, which leaves a small system in
 * the slopes, factored as L D L'. Every cost is linear in the patterns.
 *
 * Include lanes.h first in a kernel, and single_lane.h elsewhere. */
#ifndef DEBENCH_STATS_GLM_BLOCK_SYSTEM_H
#define DEBENCH_STATS_GLM_BLOCK_SYSTEM_H

#include "stats/glm/crossed_system.h"

static inline void system_keep_all(const block_system *system)
{
    for (size_t j = 0; j < blocked_columns(&system->model); j++) {
        system->kept[j] = lanes_fill(1);
    }
}

static inline block_system system_new(arena *memory, const blocked_model *model, double ridge)
{
    const size_t columns = blocked_columns(model);
    const size_t slopes = model->slopes;
    const block_system system = {
        .model = *model,
        .ridge = ridge,
        .pivots = new_lanes(memory, columns),
        .inverses = new_lanes(memory, columns),
        .kept = new_lanes(memory, columns),
        .centres = new_lanes(memory, model->crossed ? model->crossed->block_starts[model->blocks]
                                                    : model->blocks * slopes),
        .matrix = new_lanes(memory, slopes * (slopes + 1) / 2),
        .row = new_lanes(memory, slopes),
        .inverse = model->crossed ? new_lanes(memory, slopes * (slopes + 1) / 2) : NULL};
    system_keep_all(&system);
    return system;
}

/* Sets each pattern's predictor from coordinates. */
static inline void blocked_predict(const blocked_model *model, const lanes *coordinates,
                                   lanes *by_pattern)
{
    const size_t patterns = model->patterns;
    const size_t slopes = model->slopes;
    for (size_t block = 0, pattern = 0; pattern < patterns; block++) {
        const lanes level = coordinates[block];
        for (const size_t end = model->block_starts[block + 1]; pattern < end; pattern++) {
            by_pattern[pattern] = level;
        }
    }
    if (model->crossed) {
        crossed_predict(model, coordinates + model->blocks, by_pattern);
        return;
    }
    for (size_t j = 0; j < slopes; j++) {
        const lanes slope = coordinates[model->blocks + j];
        const double *column = model->rows + j;
        for (size_t pattern = 0; pattern < patterns; pattern++) {
            by_pattern[pattern] += column[pattern * slopes] * slope;
        }
    }
}

/* The transpose of that: X' times values that are already summed by pattern. */
static inline void blocked_project(const blocked_model *model, const lanes *by_pattern, lanes *sums)
{
    const size_t patterns = model->patterns;
    const size_t slopes = model->slopes;
    for (size_t block = 0, pattern = 0; pattern < patterns; block++) {
        lanes sum = {0};
        for (const size_t end = model->block_starts[block + 1]; pattern < end; pattern++) {
            sum += by_pattern[pattern];
        }
        sums[block] = sum;
    }
    if (model->crossed) {
        crossed_project(model, by_pattern, sums + model->blocks);
        return;
    }
    for (size_t j = 0; j < slopes; j++) {
        lanes sum = {0};
        for (size_t pattern = 0; pattern < patterns; pattern++) {
            sum += model->rows[pattern * slopes + j] * by_pattern[pattern];
        }
        sums[model->blocks + j] = sum;
    }
}

/* The coordinates of the unweighted least-squares fit, from values summed by pattern. */
static inline void blocked_fit_plain(const blocked_model *model, const lanes *by_pattern,
                                     lanes *coordinates)
{
    blocked_project(model, by_pattern, coordinates);
    for (size_t block = 0; block < model->blocks; block++) {
        coordinates[block] /= (double)blocked_block_size(model, block);
    }
    if (model->crossed) {
        crossed_fit_plain(model, coordinates);
    }
}

static inline lanes blocked_coefficient_at(const blocked_model *model, size_t tested,
                                           const lanes *coordinates)
{
    const blocked_coefficient *own = &model->coefficients[tested];
    lanes sum = coordinates[own->plus] - coordinates[own->minus];
    for (size_t j = 0; j < model->slopes; j++) {
        sum += own->row[j] * coordinates[model->blocks + j];
    }
    return sum;
}

/* Starts the equations from each pattern's weight. */
static inline void system_gather(const block_system *system, const lanes *weights)
{
    const size_t *starts = system->model.block_starts;
    const size_t blocks = system->model.blocks;
    const size_t slopes = system->model.slopes;
    const double *rows = system->model.rows;
    for (size_t block = 0; block < blocks; block++) {
        lanes total = {0};
        for (size_t pattern = starts[block]; pattern < starts[block + 1]; pattern++) {
            total += weights[pattern];
        }
        system_set_level(system, block, total);
    }
    if (system->model.crossed) {
        crossed_gather(system, weights);
        return;
    }
    for (size_t j = 0; j < slopes; j++) {
        for (size_t block = 0; block < blocks; block++) {
            lanes sum = {0};
            for (size_t pattern = starts[block]; pattern < starts[block + 1]; pattern++) {
                sum += rows[pattern * slopes + j] * weights[pattern];
            }
            system->centres[block * slopes + j] = sum * system->inverses[block];
        }
        for (size_t k = 0; k <= j; k++) {
            lanes sum = {0};
            for (size_t block = 0; block < blocks; block++) {
                const lanes *centre = system->centres + block * slopes;
                for (size_t pattern = starts[block]; pattern < starts[block + 1]; pattern++) {
                    const double *row = rows + pattern * slopes;
                    sum += (row[j] - centre[j]) * (row[k] - centre[k]) * weights[pattern];
                }
            }
            system_row(system, j)[k] = sum;
        }
    }
}

/* Adds to gathered equations one more row in a block. Its weight may be negative. The
 * slopes must not be crossed. */
static inline void system_add_row(const block_system *system, size_t block, const lanes *row,
                                  lanes weight)
{
    const size_t slopes = system->model.slopes;
    lanes *centre = system->centres + block * slopes;
    const lanes before = system->pivots[block];
    system_set_level(system, block, before - system->ridge + weight);
    const lanes share = weight * system->inverses[block];
    for (size_t j = 0; j < slopes; j++) {
        system->row[j] = row[j] - centre[j];
        centre[j] += share * system->row[j];
        for (size_t k = 0; k <= j; k++) {
            system_row(system, j)[k] += share * before * system->row[j] * system->row[k];
        }
    }
}

/* Drops each slope whose pivot is under `least_pivot`, if that is positive. Returns the ridge that
 * it added, which outweighs rounding and only shortens a step. */
static inline lanes system_factor_slopes(const block_system *system, double least_pivot)
{
    const size_t first = system->model.blocks;
    lanes ridge = lanes_fill(system->ridge);
    for (size_t j = 0; j < system->model.slopes; j++) {
        ridge += system->ridge * system_row(system, j)[j];
    }
    for (size_t j = 0; j < system->model.slopes; j++) {
        lanes *own = system_row(system, j);
        const lanes rounding = lanes_max(ridge, DBL_EPSILON * own[j]) + DBL_MIN;
        own[j] += ridge;
        for (size_t k = 0; k <= j; k++) {
            const lanes *other = system_row(system, k);
            lanes left = own[k];
            for (size_t i = 0; i < k; i++) {
                left -= system->row[i] * other[i];
            }
            own[k] = left;
            system->row[k] = k < j ? left * system->inverses[first + k] : left;
        }
        if (least_pivot > 0) {
            system->kept[first + j] =
                lanes_select(own[j] > least_pivot, lanes_fill(1), lanes_fill(0));
        }
        system->pivots[first + j] = lanes_max(own[j], rounding);
        system->inverses[first + j] = system->kept[first + j] / system->pivots[first + j];
    }
    return ridge;
}

/* Factors gathered equations in the coordinates that are kept, and returns the slopes' ridge. */
static inline lanes system_factor(const block_system *system)
{
    return system_factor_slopes(system, 0);
}

/* Keeps the coordinates that this many samples in each pattern determine, and returns their number.
 */
static inline lanes system_find_rank(const block_system *system, const lanes *members)
{
    system_keep_all(system);
    system_gather(system, members);
    for (size_t block = 0; block < system->model.blocks; block++) {
        system->kept[block] =
            lanes_select(system->pivots[block] > 0.5, lanes_fill(1), lanes_fill(0));
    }
    /* The columns have length 1, so what is left of one below this is only rounding. */
    system_factor_slopes(system, 1e-10);
    lanes rank = {0};
    for (size_t j = 0; j < blocked_columns(&system->model); j++) {
        rank += system->kept[j];
    }
    return rank;
}

/* Replaces b, by coordinate, with the solution x, and returns b . x. */
static inline lanes system_solve(const block_system *system, lanes *b)
{
    if (system->model.crossed) {
        return crossed_solve(system, b);
    }
    const size_t blocks = system->model.blocks;
    const size_t slopes = system->model.slopes;
    const lanes *centres = system->centres;
    const lanes *inverses = system->inverses;
    lanes *tail = b + blocks;
    for (size_t j = 0; j < slopes; j++) {
        lanes left = tail[j];
        for (size_t block = 0; block < blocks; block++) {
            left -= centres[block * slopes + j] * b[block];
        }
        tail[j] = left;
    }
    lanes product = system_forward(system, tail);
    for (size_t block = 0; block < blocks; block++) {
        const lanes level = b[block] * inverses[block];
        product += b[block] * level;
        b[block] = level;
    }
    system_backward(system, tail);
    for (size_t j = slopes; j-- > 0;) {
        const lanes slope = tail[j];
        for (size_t block = 0; block < blocks; block++) {
            b[block] -= centres[block * slopes + j] * slope;
        }
    }
    return product;
}

/* Sets x' (X' W X)^-1 x for each pattern's row x: times a sample's weight, that is its leverage. */
static inline void system_reaches(const block_system *system, lanes *by_pattern)
{
    const blocked_model *model = &system->model;
    if (model->crossed) {
        crossed_reaches(system, by_pattern);
        return;
    }
    for (size_t block = 0, pattern = 0; block < model->blocks; block++) {
        const lanes *centre = system->centres + block * model->slopes;
        for (; pattern < model->block_starts[block + 1]; pattern++) {
            for (size_t j = 0; j < model->slopes; j++) {
                system->row[j] = blocked_row(model, pattern)[j] - centre[j];
            }
            by_pattern[pattern] = system->inverses[block] + system_forward(system, system->row);
        }
    }
}

/* Of one of the tested coefficients, if the weights are the inverses of variances. */
static inline lanes system_variance(const block_system *system, size_t tested)
{
    const size_t slopes = system->model.slopes;
    const blocked_coefficient *own = &system->model.coefficients[tested];
    for (size_t j = 0; j < slopes; j++) {
        system->row[j] = system->model.crossed
                             ? lanes_fill(own->row[j])
                             : own->row[j] - (system->centres[own->plus * slopes + j] -
                                              system->centres[own->minus * slopes + j]);
    }
    if (system->model.crossed && own->plus != own->minus) {
        crossed_add_centre(system, own->plus, lanes_fill(-1), system->row);
        crossed_add_centre(system, own->minus, lanes_fill(1), system->row);
    }
    const lanes of_slopes = system_forward(system, system->row);
    return own->plus == own->minus
               ? of_slopes
               : of_slopes + system->inverses[own->plus] + system->inverses[own->minus];
}

#endif
