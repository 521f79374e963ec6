/* The single cells that a table's counts are the sums of. */
#ifndef DEBENCH_DATA_CELLS_H
#define DEBENCH_DATA_CELLS_H

#include "data/study.h"

#include <debench.h>
#include <stdint.h>

#define CELL_TYPE_COLUMN "cell_type"
#define ALL_TYPES_COLUMN "padj_all_types"

typedef struct {
    uint32_t cell;
    uint32_t count;
} cell_count;

/* The cells in which a gene has reads, each once. */
typedef struct {
    cell_count *counts;
    size_t cells;
} gene_cells;

typedef struct {
    size_t cells;
    const gene_cells *genes; /* one for each row of the counts */
    const double *totals;    /* each cell's reads of all genes, which are not 0 */
    const size_t *column_of; /* by cell: the column of the counts that it is summed in */
    /* By column. A factor that varies among the cells of a sample gives it several columns. */
    const size_t *sample_of;
    /* Numbers that vary within a sample, to adjust for beside the design; cell by cell. */
    const double *covariates;
    size_t covariate_count;
} cell_table;

/* A copy with only these genes, in this order. It shares the counts. */
const cell_table *cells_select_genes(arena *memory, const cell_table *table, const size_t *genes,
                                     size_t count);

/* A gene's mean count in a cell. */
double cells_mean(const cell_table *table, size_t gene);

/* Makes the cells of a table's sums. That costs far more than the sums did, so it waits until a
 * method takes them. */
typedef struct {
    const cell_table *(*deal)(arena *memory, const void *state); /* NULL if there are no cells */
    const void *state;
} cell_dealer;

/* One that has them ready; or none, of NULL. */
cell_dealer cells_at_hand(const cell_table *table);

/* The cells of one type. */
typedef struct cell_type {
    const char *name;       /* NULL if the cells have no types */
    study sums;             /* it may have no samples */
    const size_t *rows;     /* of each sum, in the sheet of all the samples */
    const double *cells_in; /* each sum */
    size_t cells;           /* in all of them */
    size_t sums_left_out;   /* for too few cells, or no reads */
    const cell_table *kept; /* NULL unless that was asked */
    bool is_kept_in_part;
} cell_type;

/* Such as "T cells: 3120 cells in 14 samples; left out 2 samples with too few". */
const char *cell_type_describe(arena *memory, const cell_type *type);

/* The cells of this call that stand for the file of that name, or NULL. `path` may be NULL. */
const debench_cells *cells_held(const char *path);

#endif
