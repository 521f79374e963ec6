/* Tells the row numbers that R and pandas write from the numbers that name genes. */
#ifndef DEBENCH_IO_ROW_NUMBERS_H
#define DEBENCH_IO_ROW_NUMBERS_H

#include "base/arena.h"

/* Whether a whole column numbers the rows of a table, which may since have been sorted or filtered.
 * Such numbers are whole, never repeat and fill the range from 1 on, whereas Entrez ids start high
 * or run to many millions. In a few rows, only numbers that count up from 0 or 1 are taken so. */
bool fields_number_rows(arena *memory, const char *const *fields, size_t count);

/* Whether nearly all the fields that are not missing differ, as the names of genes do. */
bool fields_tell_rows_apart(arena *memory, const char *const *fields, size_t count);

#endif
