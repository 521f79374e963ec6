/* Finds the columns of numbers that say something else of the genes than their expression, such as
 * a length, a position or an id. Private to engine/io. */
#ifndef DEBENCH_IO_COUNTS_FOREIGN_COLUMNS_H
#define DEBENCH_IO_COUNTS_FOREIGN_COLUMNS_H

#include "io/counts/count_grid.h"

/* For each of these columns, whether it fails to follow the genes' expression as the others do. The
 * depth and the tissue of a true sample do not matter. NULL if the table cannot tell, as it is
 * small or its genes are all expressed alike. */
const bool *foreign_columns_find(arena *memory, const count_file *file, const size_t *positions,
                                 size_t count);

#endif
