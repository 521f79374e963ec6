/* What is known of each cell, such as its sample and its type. */
#ifndef DEBENCH_IO_CELLS_CELL_ANNOTATION_H
#define DEBENCH_IO_CELLS_CELL_ANNOTATION_H

#include "io/cells/cell_matrix.h"

typedef struct {
    debench_table table; /* it may have no columns */
    bool decimal_commas;
    size_t barcodes;        /* of all the matrices, one after another */
    const uint32_t *row_of; /* by barcode; NO_ROW if it has none */
} cell_annotation;

/* From the file, or the table that stands for it; or if `path` is NULL, the matrices' own.
 * `sample_column` may be NULL. Barcodes with no row are told in a notice. */
MUST_CHECK status cell_annotation_read(arena *memory, const char *path, const char *sample_column,
                                       const matrix_list *matrices, cell_annotation *read,
                                       problem *why);

/* The column of that name in any letter case, or NULL. */
const debench_column *cell_annotation_column(const cell_annotation *known, const char *name);

#endif
