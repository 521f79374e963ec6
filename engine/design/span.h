/* The space that a model matrix spans, found without dense algebra on its indicator columns. */
#ifndef DEBENCH_DESIGN_SPAN_H
#define DEBENCH_DESIGN_SPAN_H

#include "base/arena.h"

#include <stdint.h>

/* The values that are not 0, in the order of their samples. */
typedef struct {
    size_t count;
    const size_t *samples;
    const double *values;
} sparse_column;

typedef struct {
    size_t samples;
    size_t count;
    const sparse_column *columns;
} sparse_matrix;

sparse_column sparse_column_of(arena *memory, const double *values, size_t samples);

/* Sets a value for every sample. */
void sparse_column_expand(const sparse_column *column, size_t samples, double *values);

/* Sample by sample. */
sparse_column sparse_product(arena *memory, const sparse_column *first,
                             const sparse_column *second);

/* Independent columns of 0 and 1, of which any two are disjoint or one inside the other. Each has a
 * block: its samples that are in no smaller one. The blocks' indicators span the same space. */
typedef struct {
    size_t blocks;
    size_t *block_of;  /* by sample */
    size_t *of_column; /* each column's block, or NO_BLOCK */
    size_t *enclosing; /* by block: that of the next larger column round it, or NO_BLOCK */
} nesting;

#define NO_BLOCK SIZE_MAX

/* A large one, as a rule that of the factor with most levels. The first column must be the
 * intercept, and without `seeks_blocks` only that is taken. */
nesting nesting_find(arena *memory, sparse_matrix matrix, bool seeks_blocks);

/* The indicators of some blocks, and unit vectors that are orthogonal to those and each other. */
typedef struct {
    size_t samples;
    size_t blocks;
    size_t *block_of;
    double *sizes; /* by block */
    size_t count;
    double **vectors;
    double *spare; /* by block */
} column_span;

/* With room for this many blocks and vectors, and none of the vectors yet. It keeps `block_of`. */
column_span column_span_new(arena *memory, size_t samples, size_t blocks, size_t *block_of,
                            size_t room);

/* Takes from x its part in the span, which it adds to `means` (by block) and `overlaps` (by
 * vector), and scales the rest to length 1. Returns the length that the rest had, or 0 if x was in
 * the span. */
double column_span_remove(const column_span *span, double *x, double *means, double *overlaps);

/* Decomposes what the columns from `first` on add to the earlier ones. Sets an orthonormal basis,
 * vector by vector, and the square upper triangle, row by row. Both must be zeroed.
 *
 * Returns the number of columns if they are independent, and otherwise less. If `first` is 0, that
 * is the first column that depends on earlier ones, whose overlaps with those are the last that it
 * sets. */
size_t span_decompose(sparse_matrix matrix, size_t first, double *basis, double *triangle);

#endif
