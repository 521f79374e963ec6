/* A matrix with few rows and a column for each gene, and the two products that cost the time. */
#ifndef DEBENCH_METHODS_LATENT_GENE_MATRIX_H
#define DEBENCH_METHODS_LATENT_GENE_MATRIX_H

#include "base/arena.h"
#include "numeric/simd.h"

enum {
    GENE_MATRIX_BLOCK = 32
};

typedef struct {
    size_t rows;
    size_t genes;
    size_t stride; /* a multiple of the block; each row is filled up with zeros */
    double *values;
} gene_matrix;

/* Of zeros. */
gene_matrix gene_matrix_new(arena *memory, size_t rows, size_t genes);

void gene_matrix_clear(gene_matrix matrix);
void gene_matrix_copy(gene_matrix from, gene_matrix to);

static inline double *gene_matrix_row(gene_matrix matrix, size_t row)
{
    return matrix.values + row * matrix.stride;
}

/* A view of some of the rows. */
static inline gene_matrix gene_matrix_part(gene_matrix matrix, size_t first, size_t rows)
{
    return (gene_matrix){rows, matrix.genes, matrix.stride, gene_matrix_row(matrix, first)};
}

/* Sets each row of `scaled`, which may be `matrix`, to that of `matrix` times a factor by gene. */
void gene_matrix_scale(gene_matrix matrix, const double *factors, gene_matrix scaled);

/* Sets each gene's sum of squares. */
void gene_matrix_squares(gene_matrix matrix, double *squares);

/* Adds `mixing` x `from` to `to`. `mixing` is to.rows x from.rows, stored row by row. */
void gene_matrix_mix(const double *mixing, gene_matrix from, gene_matrix to);
DECLARE_KERNEL(void, gene_matrix_mix, (const double *mixing, gene_matrix from, gene_matrix to));

/* Sets `products` (left.rows x right.rows) to `left` x the transpose of `right`. */
void gene_matrix_cross(gene_matrix left, gene_matrix right, double *products);
DECLARE_KERNEL(void, gene_matrix_cross, (gene_matrix left, gene_matrix right, double *products));

#endif
