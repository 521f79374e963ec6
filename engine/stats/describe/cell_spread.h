/* How unevenly a gene's reads lie among the cells of a sample, beyond the cells' totals. */
#ifndef DEBENCH_STATS_DESCRIBE_CELL_SPREAD_H
#define DEBENCH_STATS_DESCRIBE_CELL_SPREAD_H

#include "data/cells.h"

/* Of a gene's reads, the pairs that lie in one cell. */
typedef struct {
    double seen;
    double expected; /* given its sums, if the cells' counts were Poisson */
    double chance;   /* that a pair of one sample's reads then does */
} read_pairs;

/* One for each gene. */
read_pairs *read_pairs_of(arena *memory, const cell_table *cells, size_t genes);

/* The cells' phi, by moments, from 0 to 100. Some pairs must be expected. */
double read_pairs_dispersion(read_pairs pairs);

#endif
