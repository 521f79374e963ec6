/* Sequencing depths from the genes that a Poisson model of genes and samples fits neither too well
 * nor too badly (Li, Witten, Johnstone and Tibshirani 2012). */
#ifndef DEBENCH_STATS_NORMALIZE_POISSON_FIT_H
#define DEBENCH_STATS_NORMALIZE_POISSON_FIT_H

#include "data/counts.h"
#include "numeric/simd.h"

#include <stdint.h>

/* Sets each sample's share of the depth. Returns the mean Pearson statistic of the genes used,
 * which are the middle half by that statistic. Every gene must have reads. */
double poisson_fit(const count_table *counts, double *shares);

/* Each gene's chi-square against its total in these shares, whose inverses are given too. */
DECLARE_KERNEL(void, poisson_misfits,
               (const count_table *counts, const double *totals, const double *shares,
                const double *inverses, double *misfits));

/* Each sample's reads of the listed genes. */
DECLARE_KERNEL(void, sum_listed_genes,
               (const count_table *counts, const uint32_t *genes, size_t count, double *sums));

#endif
