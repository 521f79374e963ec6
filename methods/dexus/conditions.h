/* What the methods of Klambauer et al. (2013) share: genes in batches, ready for nb_mixture.h. */
#ifndef DEBENCH_METHODS_DEXUS_CONDITIONS_H
#define DEBENCH_METHODS_DEXUS_CONDITIONS_H

#include "data/results.h"
#include "methods/dexus/nb_mixture.h"
#include "stats/normalize/scaling.h"

enum {
    MIXTURE_BATCH = 32
};

/* The normalised counts of some genes, floored, and room for their fits. */
typedef struct {
    arena *memory; /* lasts for this batch */
    mixture_gene genes[MIXTURE_BATCH];
    size_t rows[MIXTURE_BATCH]; /* in the table */
    size_t count;
} mixture_batch;

mixture_gene mixture_gene_new(arena *memory, size_t samples, size_t conditions);

/* Returns whether any normalised count is at least 1. */
bool mixture_gene_load(const count_table *counts, const scaling *scaled, size_t row,
                       const mixture_gene *gene);

typedef void batch_visitor(const void *context, mixture_batch *batch);

/* Visits, in parallel, the genes that have a normalised count of at least 1. The others get a
 * status. */
void mixture_batches_visit(const count_table *counts, const scaling *scaled, size_t conditions,
                           batch_visitor *visit, const void *context, gene_results *results);

/* The I/NI value: the weighted mean distance, in natural logs, from the first condition's mean. */
double informative_value(const nb_component *components, size_t conditions);

/* log2 of the mean that is farthest from the first condition's, over that one. */
double farthest_log2_ratio(const nb_component *components, size_t conditions);

#endif
