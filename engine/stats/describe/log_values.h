/* A table on a log scale, for looking at its samples. */
#ifndef DEBENCH_STATS_DESCRIBE_LOG_VALUES_H
#define DEBENCH_STATS_DESCRIBE_LOG_VALUES_H

#include "stats/workspace.h"

/* log2 counts per million after TMM, with a prior count of 2; or the table, if it holds logs. */
MUST_CHECK status log_values_of(arena *memory, workspace *shared, count_table *logs, problem *why);

double *gene_means(arena *memory, const count_table *table);

/* The positions of the genes whose mean is at least `least`. */
size_t *genes_with_mean(arena *memory, const count_table *table, double least, size_t *count);

/* Samples x samples: the sum over the genes of the squared difference. */
double *squared_distances(arena *memory, const count_table *table);

/* At most `most` genes, with the highest score last. */
count_table genes_with_highest(arena *memory, const count_table *table, const double *scores,
                               size_t most);
count_table genes_that_vary_most(arena *memory, const count_table *logs, size_t most);

/* The log values of the 2,000 most abundant genes, where counting adds the least noise. */
MUST_CHECK status best_measured_genes(arena *memory, workspace *shared, count_table *logs,
                                      problem *why);

#endif
