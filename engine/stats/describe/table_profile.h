/* The distributions by which a simulated table is compared with a real one. */
#ifndef DEBENCH_STATS_DESCRIBE_TABLE_PROFILE_H
#define DEBENCH_STATS_DESCRIBE_TABLE_PROFILE_H

#include "data/cells.h"

typedef struct {
    const char *name;
    double *sorted;
    size_t count;
} table_property;

/* Of the genes with reads: log10 mean, and share of zeros. Of those with a mean of at least 10: the
 * biological coefficient of variation, by moments. Of the samples: millions of reads. */
typedef struct {
    table_property properties[4];
} table_profile;

table_profile table_profile_of(arena *memory, const count_table *counts);

/* Of the cells: log10 of their reads, and of their genes with any. Of the genes with reads: log10
 * of the share of cells that have any. Of those with enough: the BCV among a sample's cells. */
table_profile cell_profile_of(arena *memory, const cell_table *cells, size_t genes);

#endif
