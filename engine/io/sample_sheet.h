/* Reads a sample sheet by what fits the columns of the counts. Private to engine/io. */
#ifndef DEBENCH_IO_SAMPLE_SHEET_H
#define DEBENCH_IO_SAMPLE_SHEET_H

#include "data/sheet.h"
#include "io/samples/sample_names.h"

/* The file's rows. Those of a layout that describes each sample in a column, as a GEO series matrix
 * does, are turned so that each sample has a row. */
MUST_CHECK status sample_sheet_rows(arena *memory, const char *path, row_list *rows, problem *why);

/* The sheet as it reads without the counts, or NULL if it does not. */
const sheet *sample_sheet_draft(arena *memory, const row_list *rows);

/* Gives a sheet with one row for each sample, and sets each column's row in it, or the number of
 * rows if it has none. Refuses a sample that fits no column, or several. `source` is the counts. */
MUST_CHECK status sample_sheet_match(arena *memory, const row_list *rows,
                                     const count_column *columns, size_t count, const char *source,
                                     sheet *samples, size_t *row_of, problem *why);

#endif
