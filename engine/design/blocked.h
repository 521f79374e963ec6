/* A model matrix in the form in which it is fitted. The samples fall into blocks, each with a level
 * of its own, and few columns are left beside those. A factor of many levels becomes
 * the blocks, whether it is tested or not, so a fit's cost is linear in the samples. */
#ifndef DEBENCH_DESIGN_BLOCKED_H
#define DEBENCH_DESIGN_BLOCKED_H

#include "design/groups.h"
#include "design/span.h"

/* A coefficient is the level of block `plus`, less that of `minus`, plus `row` . the slopes. */
typedef struct {
    size_t plus;
    size_t minus;
    const double *row;
} blocked_coefficient;

typedef struct {
    size_t slope;
    size_t place; /* among the blocks' slopes */
    double value;
} slope_entry;

/* Where a second factor has many levels, its columns are fitted as they are, with a length of 1, so
 * that their zeros cost nothing. The others stay orthonormal. Every list rises by slope. */
typedef struct {
    const size_t *starts; /* of each pattern's entries */
    const slope_entry *entries;
    const size_t *block_starts; /* of the slopes in which each block has an entry */
    const size_t *block_slopes;
    const double *means;  /* of each of those columns in its block */
    const double *factor; /* slopes x slopes: Cholesky's, of the columns less those means */
} crossed_slopes;

/* Its coordinates are a level for each block, and then a slope for each other column. Samples with
 * equal rows of the model matrix share a pattern, whose predictor is level + row . slopes. */
typedef struct {
    size_t samples;
    size_t blocks;
    size_t slopes;
    size_t patterns;
    const size_t *pattern_of;   /* by sample */
    const size_t *block_of;     /* by pattern */
    const size_t *block_starts; /* block b has the patterns from block_starts[b] up to the next */
    grouping by_pattern;
    /* Patterns x slopes. Over the samples, the columns are orthonormal and sum to 0 in each block.
     */
    const double *rows;
    const crossed_slopes
        *crossed; /* unless it is NULL, the slopes are of these and not of `rows` */
    size_t tested;
    const blocked_coefficient *coefficients; /* of the last `tested` columns */
} blocked_model;

/* The first column is the intercept. Columns that depend on the others are left out, and
 * then nothing is tested. Without `seeks_blocks`, all the samples are one block. */
blocked_model blocked_model_new(arena *memory, sparse_matrix matrix, size_t tested,
                                bool seeks_blocks);

/* The model of one mean. */
blocked_model blocked_intercept(arena *memory, size_t samples);

/* The sum of squares of the least-squares fit of a value for each sample. */
double blocked_fitted_squares(const blocked_model *model, const double *values);

/* How much of the second sample's value is in the first's fitted value, in least squares without
 * weights. A sample's influence on itself is its leverage. */
double blocked_influence(const blocked_model *model, size_t first, size_t second);

double blocked_highest_leverage(const blocked_model *model);

static inline size_t blocked_columns(const blocked_model *model)
{
    return model->blocks + model->slopes;
}

static inline const double *blocked_row(const blocked_model *model, size_t pattern)
{
    return model->rows + pattern * model->slopes;
}

static inline size_t blocked_block_size(const blocked_model *model, size_t block)
{
    return model->by_pattern.starts[model->block_starts[block + 1]] -
           model->by_pattern.starts[model->block_starts[block]];
}

#endif
