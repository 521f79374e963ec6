/* A lane is a gene. Four sums are kept at once, so that none waits for the one before. */
#include "methods/latent/gene_matrix.h"

#include "numeric/lanes/lanes_exp_log.h"

enum {
    SUMS = 4
};

void KERNEL(gene_matrix_mix)(const double *mixing, gene_matrix from, gene_matrix to)
{
    for (size_t gene = 0; gene < from.genes; gene += SUMS * LANES) {
        for (size_t i = 0; i < to.rows; i++) {
            double *target = gene_matrix_row(to, i) + gene;
            lanes sums[SUMS];
            for (size_t part = 0; part < SUMS; part++) {
                sums[part] = lanes_load(target + part * LANES);
            }
            for (size_t j = 0; j < from.rows; j++) {
                const double *source = gene_matrix_row(from, j) + gene;
                for (size_t part = 0; part < SUMS; part++) {
                    sums[part] += mixing[i * from.rows + j] * lanes_load(source + part * LANES);
                }
            }
            for (size_t part = 0; part < SUMS; part++) {
                lanes_store(target + part * LANES, sums[part]);
            }
        }
    }
}

void KERNEL(gene_matrix_cross)(gene_matrix left, gene_matrix right, double *products)
{
    for (size_t i = 0; i < left.rows; i++) {
        const double *x = gene_matrix_row(left, i);
        for (size_t j = 0; j < right.rows; j++) {
            const double *y = gene_matrix_row(right, j);
            lanes sums[SUMS] = {0};
            for (size_t gene = 0; gene < left.genes; gene += SUMS * LANES) {
                for (size_t part = 0; part < SUMS; part++) {
                    const size_t at = gene + part * LANES;
                    sums[part] += lanes_load(x + at) * lanes_load(y + at);
                }
            }
            products[i * right.rows + j] = lanes_sum((sums[0] + sums[1]) + (sums[2] + sums[3]));
        }
    }
}
