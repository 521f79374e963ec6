/* Which row of an annotation each barcode has. Tools join samples by putting a name before each
 * barcode or a number after it, and R turns its hyphen into a point. So a barcode is known by its
 * run of bases, and the rest of its name, or its sample, tells apart those that share one. Private
 * to engine/io. */
#ifndef DEBENCH_IO_CELLS_BARCODES_H
#define DEBENCH_IO_CELLS_BARCODES_H

#include "io/cells/cell_matrix.h"

/* Sets `row_of` for the barcodes of all the matrices. Refuses a row that fits several barcodes
 * equally, two rows that so fit one, and a table that fits none. `samples` may be NULL. */
MUST_CHECK status barcodes_match(arena *memory, const matrix_list *matrices,
                                 const debench_table *annotation, const debench_column *samples,
                                 uint32_t *row_of, problem *why);

#endif
