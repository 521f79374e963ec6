/* What the text in a cell of a table means. */
#ifndef DEBENCH_DATA_CELL_H
#define DEBENCH_DATA_CELL_H

#include "base/text.h"

/* Reads a cell as a finite number. */
MUST_CHECK bool cell_to_number(const char *cell, bool decimal_commas, double *number);

/* Empty, or a mark that R, pandas, a database or a spreadsheet writes for a missing value. */
bool cell_is_missing(const char *cell);

/* A number from a table in memory. The field points at its text, which serves messages and levels,
 * and which is never read back. */
typedef struct {
    char text[32];
    double value; /* NaN if the field is missing, or is text */
} typed_number;

#endif
