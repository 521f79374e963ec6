/* What a first pass over the matrices finds, and a second, which lists each gene's cells. Private
 * to engine/io. */
#ifndef DEBENCH_IO_CELLS_CELL_TALLY_H
#define DEBENCH_IO_CELLS_CELL_TALLY_H

#include "data/cells.h"
#include "io/cells/cell_genes.h"
#include "io/cells/cell_layout.h"

typedef struct {
    const cell_layout *layout;
    cell_genes genes;
    cell_classes sums; /* type by type; the barcodes of a sum that is too small have no class */
    double **values;   /* by sum and gene */
    /* Only if the cells are kept: whether each barcode is, its reads, and type by type each gene's
     * entries. */
    const bool *is_kept;
    double *totals;
    size_t *entries;
} cell_tally;

/* What a sink knows of the matrix whose entries it gets. */
typedef struct {
    const cell_matrix *matrix;
    const uint32_t *gene_of;
    size_t first_barcode;
    void *work;
} matrix_pass;

/* Streams each matrix to `take`, whose context is a matrix_pass. */
MUST_CHECK status cell_tally_pass(const cell_tally *tally,
                                  status (*take)(void *, const matrix_entry *, size_t, problem *),
                                  void *work, problem *why);

/* The second pass. Sets `kept` in each of the types, whose sums have these columns by class. */
MUST_CHECK status cells_keep(arena *memory, const cell_tally *tally, const size_t *column_of,
                             cell_type *types, problem *why);

#endif
