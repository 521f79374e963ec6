/* Finds the genes' ids among the numbers of a table whose first column only numbers its rows.
 * Private to engine/io. */
#ifndef DEBENCH_IO_COUNTS_ID_COLUMN_H
#define DEBENCH_IO_COUNTS_ID_COLUMN_H

#include "data/sheet.h"
#include "io/counts/count_columns.h"

/* The position of the first column of whole numbers that differ and do not follow the genes'
 * expression, or else the file's width. Sets `ids` to its fields. `listed`, the sheet, may be NULL.
 */
size_t id_column_find(arena *memory, const count_file *file, const count_header *header,
                      const column_tally *tallies, const sheet *listed, const char ***ids);

#endif
