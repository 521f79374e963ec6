#include "methods/latent/gene_matrix.h"

#include <string.h>

gene_matrix gene_matrix_new(arena *memory, size_t rows, size_t genes)
{
    /* An odd number of blocks keeps the rows from competing for the same lines of the cache. */
    const size_t blocks = ((genes + GENE_MATRIX_BLOCK - 1) / GENE_MATRIX_BLOCK) | 1U;
    const size_t stride = blocks * GENE_MATRIX_BLOCK;
    return (gene_matrix){rows, genes, stride, NEW(memory, double, (rows * stride))};
}

void gene_matrix_clear(gene_matrix matrix)
{
    memset(matrix.values, 0, matrix.rows * matrix.stride * sizeof(double));
}

void gene_matrix_copy(gene_matrix from, gene_matrix to)
{
    memcpy(to.values, from.values, from.rows * from.stride * sizeof(double));
}

void gene_matrix_scale(gene_matrix matrix, const double *factors, gene_matrix scaled)
{
    for (size_t row = 0; row < matrix.rows; row++) {
        const double *from = gene_matrix_row(matrix, row);
        double *to = gene_matrix_row(scaled, row);
        for (size_t gene = 0; gene < matrix.genes; gene++) {
            to[gene] = from[gene] * factors[gene];
        }
    }
}

void gene_matrix_squares(gene_matrix matrix, double *squares)
{
    memset(squares, 0, matrix.genes * sizeof(double));
    for (size_t row = 0; row < matrix.rows; row++) {
        const double *values = gene_matrix_row(matrix, row);
        for (size_t gene = 0; gene < matrix.genes; gene++) {
            squares[gene] += values[gene] * values[gene];
        }
    }
}

void gene_matrix_mix(const double *mixing, gene_matrix from, gene_matrix to)
{
    KERNEL_FOR(gene_matrix_mix, simd_active())(mixing, from, to);
}

void gene_matrix_cross(gene_matrix left, gene_matrix right, double *products)
{
    KERNEL_FOR(gene_matrix_cross, simd_active())(left, right, products);
}
