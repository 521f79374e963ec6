/* Finds the columns of numbers that say something else of the genes than their expression, such as
 * a length, a position or an id. Private to engine/io. */
#ifndef DEBENCH_IO_COUNTS_FOREIGN_COLUMNS_H
#define DEBENCH_IO_COUNTS_FOREIGN_COLUMNS_H

#include "io/counts/count_grid.h"

typedef enum {
    COLUMN_LIKE_OTHERS, /* it follows the genes' expression as a replicate does */
    COLUMN_DISTANT,     /* it may be a sample of another tissue, or a library that failed */
    COLUMN_FOREIGN
} column_likeness;

/* Judges each of these columns beside the rest. NULL if the table cannot tell, as it is small or
 * its genes are all expressed alike. */
const column_likeness *foreign_columns_find(arena *memory, const count_file *file,
                                            const size_t *positions, size_t count);

#endif
