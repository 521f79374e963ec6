/* The results that follow from normalised means alone. */
#ifndef DEBENCH_METHODS_COMMON_MEANS_H
#define DEBENCH_METHODS_COMMON_MEANS_H

#include "plugin/method.h"

/* Sets each gene's normalised `mean`, and the status of those with no reads. */
void method_describe_genes(const count_table *counts, const scaling *scaled, gene_results *results);

/* Normalises the call's counts, and describes their genes so. */
MUST_CHECK status method_scale_genes(const method_call *call, normalization kind,
                                     const scaling **scaled, gene_results *results, problem *why);

/* Sets `log2fc` from the groups' normalised means; of several, the largest in size. */
void method_compare_means(const method_call *call, const count_table *counts, const scaling *scaled,
                          gene_results *results);

#endif
