/* The steps of block_system.h for a model with crossed slopes. They cost what its entries do, and
 * only the factor of the slopes' own system is dense. They are not inlined, as the loops of the
 * usual designs would lose by that. */
#ifndef DEBENCH_STATS_GLM_CROSSED_SYSTEM_H
#define DEBENCH_STATS_GLM_CROSSED_SYSTEM_H

#include "stats/glm/block_equations.h"

#include <string.h>

#define CROSSED_STEP static __attribute__((noinline, unused))

/* Adds the slopes' part to each pattern's predictor. */
CROSSED_STEP void crossed_predict(const blocked_model *model, const lanes *slopes,
                                  lanes *by_pattern)
{
    const crossed_slopes *crossed = model->crossed;
    for (size_t pattern = 0; pattern < model->patterns; pattern++) {
        for (size_t i = crossed->starts[pattern]; i < crossed->starts[pattern + 1]; i++) {
            by_pattern[pattern] += crossed->entries[i].value * slopes[crossed->entries[i].slope];
        }
    }
}

CROSSED_STEP void crossed_project(const blocked_model *model, const lanes *by_pattern,
                                  lanes *slopes)
{
    const crossed_slopes *crossed = model->crossed;
    memset(slopes, 0, model->slopes * sizeof *slopes);
    for (size_t pattern = 0; pattern < model->patterns; pattern++) {
        for (size_t i = crossed->starts[pattern]; i < crossed->starts[pattern + 1]; i++) {
            slopes[crossed->entries[i].slope] += crossed->entries[i].value * by_pattern[pattern];
        }
    }
}

/* Finishes an unweighted fit, from the blocks' means and the slopes' projections. */
CROSSED_STEP void crossed_fit_plain(const blocked_model *model, lanes *coordinates)
{
    const crossed_slopes *crossed = model->crossed;
    const size_t count = model->slopes;
    lanes *slopes = coordinates + model->blocks;
    for (size_t block = 0; block < model->blocks; block++) {
        const lanes sum = coordinates[block] * (double)blocked_block_size(model, block);
        for (size_t i = crossed->block_starts[block]; i < crossed->block_starts[block + 1]; i++) {
            slopes[crossed->block_slopes[i]] -= crossed->means[i] * sum;
        }
    }
    for (size_t j = 0; j < count; j++) {
        lanes left = slopes[j];
        for (size_t k = 0; k < j; k++) {
            left -= crossed->factor[j * count + k] * slopes[k];
        }
        slopes[j] = left / crossed->factor[j * count + j];
    }
    for (size_t j = count; j-- > 0;) {
        const lanes slope = slopes[j] /= crossed->factor[j * count + j];
        for (size_t k = 0; k < j; k++) {
            slopes[k] -= crossed->factor[j * count + k] * slope;
        }
    }
    for (size_t block = 0; block < model->blocks; block++) {
        for (size_t i = crossed->block_starts[block]; i < crossed->block_starts[block + 1]; i++) {
            coordinates[block] -= crossed->means[i] * slopes[crossed->block_slopes[i]];
        }
    }
}

/* The blocks' levels must be set. */
CROSSED_STEP void crossed_gather(const block_system *system, const lanes *weights)
{
    const blocked_model *model = &system->model;
    const crossed_slopes *crossed = model->crossed;
    lanes *centres = system->centres;
    memset(system->matrix, 0, model->slopes * (model->slopes + 1) / 2 * sizeof(lanes));
    memset(centres, 0, crossed->block_starts[model->blocks] * sizeof(lanes));
    for (size_t pattern = 0; pattern < model->patterns; pattern++) {
        const slope_entry *first = crossed->entries + crossed->starts[pattern];
        for (const slope_entry *own = first; own < crossed->entries + crossed->starts[pattern + 1];
             own++) {
            const lanes weighted = own->value * weights[pattern];
            centres[own->place] += weighted;
            for (const slope_entry *other = first; other <= own; other++) {
                system_row(system, own->slope)[other->slope] += other->value * weighted;
            }
        }
    }
    for (size_t block = 0; block < model->blocks; block++) {
        for (size_t i = crossed->block_starts[block]; i < crossed->block_starts[block + 1]; i++) {
            lanes *row = system_row(system, crossed->block_slopes[i]);
            const lanes sum = centres[i];
            centres[i] *= system->inverses[block];
            for (size_t k = crossed->block_starts[block]; k <= i; k++) {
                row[crossed->block_slopes[k]] -= sum * centres[k];
            }
        }
    }
}

/* Adds a multiple of a block's centre to a vector of slopes. */
static inline void crossed_add_centre(const block_system *system, size_t block, lanes factor,
                                      lanes *slopes)
{
    const crossed_slopes *crossed = system->model.crossed;
    for (size_t i = crossed->block_starts[block]; i < crossed->block_starts[block + 1]; i++) {
        slopes[crossed->block_slopes[i]] += factor * system->centres[i];
    }
}

CROSSED_STEP lanes crossed_solve(const block_system *system, lanes *b)
{
    const crossed_slopes *crossed = system->model.crossed;
    const size_t blocks = system->model.blocks;
    for (size_t block = 0; block < blocks; block++) {
        crossed_add_centre(system, block, -b[block], b + blocks);
    }
    lanes product = system_forward(system, b + blocks);
    system_backward(system, b + blocks);
    for (size_t block = 0; block < blocks; block++) {
        product += b[block] * b[block] * system->inverses[block];
        b[block] *= system->inverses[block];
        for (size_t i = crossed->block_starts[block]; i < crossed->block_starts[block + 1]; i++) {
            b[block] -= system->centres[i] * b[blocks + crossed->block_slopes[i]];
        }
    }
    return product;
}

static inline lanes *crossed_inverse_at(const block_system *system, size_t j, size_t k)
{
    return system->inverse + (j > k ? j * (j + 1) / 2 + k : k * (k + 1) / 2 + j);
}

/* Of the slopes' factored system, from its last row up (Takahashi, Fagan and Chen 1973). */
static inline void crossed_invert(const block_system *system)
{
    const size_t count = system->model.slopes;
    lanes *column = system->row;
    for (size_t j = count; j-- > 0;) {
        const lanes inverse_pivot = system->inverses[system->model.blocks + j];
        for (size_t k = j + 1; k < count; k++) {
            column[k] = system_row(system, k)[j] * inverse_pivot;
        }
        lanes diagonal = inverse_pivot;
        for (size_t i = j + 1; i < count; i++) {
            lanes sum = {0};
            for (size_t k = j + 1; k < count; k++) {
                sum += column[k] * *crossed_inverse_at(system, i, k);
            }
            *crossed_inverse_at(system, i, j) = -sum;
            diagonal += column[i] * sum;
        }
        *crossed_inverse_at(system, j, j) = diagonal;
    }
}

/* (x - c)' V (x - c) is c' V c, and then x' (V x - 2 V c), for a block's centre c. */
CROSSED_STEP void crossed_reaches(const block_system *system, lanes *by_pattern)
{
    const blocked_model *model = &system->model;
    const crossed_slopes *crossed = model->crossed;
    lanes *pulls = system->row; /* V c */
    crossed_invert(system);
    for (size_t block = 0, pattern = 0; block < model->blocks; block++) {
        const size_t first = crossed->block_starts[block];
        const size_t end = crossed->block_starts[block + 1];
        lanes of_centre = system->inverses[block];
        for (size_t i = first; i < end; i++) {
            lanes pull = {0};
            for (size_t k = first; k < end; k++) {
                pull += system->centres[k] * *crossed_inverse_at(system, crossed->block_slopes[i],
                                                                 crossed->block_slopes[k]);
            }
            pulls[crossed->block_slopes[i]] = pull;
            of_centre += system->centres[i] * pull;
        }
        for (; pattern < model->block_starts[block + 1]; pattern++) {
            const slope_entry *entries = crossed->entries + crossed->starts[pattern];
            const size_t count = crossed->starts[pattern + 1] - crossed->starts[pattern];
            lanes reach = of_centre;
            for (size_t i = 0; i < count; i++) {
                lanes pull = -2 * pulls[entries[i].slope];
                for (size_t k = 0; k < count; k++) {
                    pull += entries[k].value *
                            *crossed_inverse_at(system, entries[i].slope, entries[k].slope);
                }
                reach += entries[i].value * pull;
            }
            by_pattern[pattern] = lanes_max(reach, system->inverses[block]);
        }
    }
}

#endif
