/* The tested genes, in a few bins of like abundance, for trends that run between the bins. */
#ifndef DEBENCH_METHODS_COMMON_STURDY_ABUNDANCE_BINS_H
#define DEBENCH_METHODS_COMMON_STURDY_ABUNDANCE_BINS_H

#include "data/results.h"
#include "numeric/smoothing/local_fit.h"

typedef struct {
    size_t count;
    size_t *genes;     /* their rows in the counts */
    double *abundance; /* of each: log(mean + 1/2) */
    size_t *bin_of;
    size_t bins;
    double *centres; /* rising */
    double *sizes;
} abundance_bins;

/* Of the genes that have no status. Genes of one abundance share a bin. */
abundance_bins bins_of_genes(arena *memory, const gene_results *results);

#endif
