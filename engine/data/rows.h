/* Reads delimited text as people and their tools save it: plain or gzipped; tabs, commas,
 * semicolons or spaces; quotes; a byte-order mark; any line end; comments and a title above the
 * header; empty rows; trailing separators; spaces round cells. */
#ifndef DEBENCH_DATA_ROWS_H
#define DEBENCH_DATA_ROWS_H

#include "base/text.h"

/* Valid only during the visit. */
typedef struct {
    char **cells;
    size_t count; /* up to the last cell that is not empty; at least 1 */
    origin at;
    bool is_first;
    bool decimal_commas; /* the file's separator is a semicolon */
} row;

typedef status row_visitor(void *context, const row *current, problem *why);

/* Visits the rows from the header on, and stops at the first failure. An empty file is refused. */
MUST_CHECK status rows_read(const char *path, row_visitor *visit, void *context, problem *why);

/* A row that outlasts its visit. */
row row_copy(arena *memory, const row *current);

/* The cell in that column, or "" past the end of the row. */
const char *row_cell(const row *current, size_t column);

/* Reads a cell as a finite number. */
MUST_CHECK bool cell_to_number(const char *cell, bool decimal_commas, double *number);

/* Empty, NA or one of its usual spellings. */
bool cell_is_missing(const char *cell);

#endif
