/* A lane is a sample. */
#include "stats/normalize/poisson_fit.h"

#include "numeric/lanes/lanes.h"

void KERNEL(poisson_misfits)(const count_table *counts, const double *totals, const double *shares,
                             const double *inverses, double *misfits)
{
    const size_t samples = counts->samples;
    for (size_t gene = 0; gene < counts->genes; gene++) {
        const double *row = counts_row(counts, gene);
        lanes sum = {0};
        for (size_t i = 0; i < samples; i += LANES) {
            const lanes residual = lanes_load_some(row + i, samples - i, 0) -
                                   totals[gene] * lanes_load_some(shares + i, samples - i, 0);
            sum += residual * residual * lanes_load_some(inverses + i, samples - i, 0);
        }
        misfits[gene] = lanes_sum(sum) / totals[gene];
    }
}

void KERNEL(sum_listed_genes)(const count_table *counts, const uint32_t *genes, size_t count,
                              double *sums)
{
    const size_t samples = counts->samples;
    for (size_t i = 0; i < samples; i += LANES) {
        lanes sum = {0};
        for (size_t k = 0; k < count; k++) {
            sum += lanes_load_some(counts_row(counts, genes[k]) + i, samples - i, 0);
        }
        lanes_store_some(sums + i, samples - i, sum);
    }
}
