/* What the text in a field of a table means. */
#ifndef DEBENCH_DATA_FIELD_H
#define DEBENCH_DATA_FIELD_H

#include "base/text.h"

/* Reads a field as a finite number. */
MUST_CHECK bool field_to_number(const char *field, bool decimal_commas, double *number);

/* Empty, or a mark that R, pandas, a database or a spreadsheet writes for a missing value. */
bool field_is_missing(const char *field);

/* A number from a table in memory. The field points at its text, which serves messages and levels,
 * and which is never read back. */
typedef struct {
    char text[32];
    double value; /* NaN if the field is missing, or is text */
} typed_number;

#endif
