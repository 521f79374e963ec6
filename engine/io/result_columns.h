/* The numbers of a table of results, as debench or one of R's and Python's packages wrote it. */
#ifndef DEBENCH_IO_RESULT_COLUMNS_H
#define DEBENCH_IO_RESULT_COLUMNS_H

#include "data/results.h"
#include "data/sheet.h"

/* Reads a number, an infinity, or NaN for a missing value. Returns false for anything else. */
bool result_field_read(const sheet *table, const char *field, double *number);

/* By any of its names. Letter case, spaces, dots, hyphens and underscores do not matter. */
bool result_heading_is(const char *heading, const standard_column *wanted);

typedef enum {
    CHANGE_NONE,
    CHANGE_DIFFERENCE, /* 0 for no change, on a scale that need not be log2 */
    CHANGE_RATIO       /* 1 for no change */
} change_kind;

/* What kind of effect a column holds, if its heading suggests one. */
change_kind result_heading_change(const char *heading);

/* The column under any of its names, or else the number of columns. Refuses two that could be it.
 */
MUST_CHECK status result_column_find(const sheet *table, const standard_column *wanted,
                                     size_t *column, problem *why);

/* Reads a column, with NaN where a number is missing. */
MUST_CHECK status result_column_read(arena *memory, const sheet *table, size_t column,
                                     double **values, problem *why);

/* Reads standard_columns[wanted], under any of its names. `values` is NULL if the table lacks it,
 * or has no number in it. */
MUST_CHECK status result_column_read_standard(arena *memory, const sheet *table, size_t wanted,
                                              double **values, problem *why);

#endif
