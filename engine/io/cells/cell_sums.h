/* Sums single cells by type and sample. The matrices are streamed, so the memory that it takes does
 * not grow with their counts, unless the cells are to be kept too. */
#ifndef DEBENCH_IO_CELLS_CELL_SUMS_H
#define DEBENCH_IO_CELLS_CELL_SUMS_H

#include "data/cells.h"
#include "io/cells/cell_layout.h"

/* Gives one for each of the types. Refuses a value that is no count. */
MUST_CHECK status cells_sum(arena *memory, const cell_layout *layout, const cell_type **types,
                            problem *why);

#endif
