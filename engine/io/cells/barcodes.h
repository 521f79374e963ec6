/* Which row of an annotation each barcode has. Tools join libraries by putting a name before each
 * barcode or a number after it, and R turns its hyphen into a point. So a barcode is known by its
 * bases. Those recur by chance in other libraries, so the rows are matched in groups: all that have
 * one sample, and the same text around their bases, go to the library that has the most of them.
 * Private to engine/io. */
#ifndef DEBENCH_IO_CELLS_BARCODES_H
#define DEBENCH_IO_CELLS_BARCODES_H

#include "io/cells/cell_matrix.h"

/* Sets `row_of` for the barcodes of all the matrices. Refuses rows that fit several libraries
 * equally, two rows that fit one barcode, and a table that fits none. `samples` may be NULL. */
MUST_CHECK status barcodes_match(arena *memory, const matrix_list *matrices,
                                 const debench_table *annotation, const debench_column *samples,
                                 uint32_t *row_of, problem *why);

#endif
