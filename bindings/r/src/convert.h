/* Between R's values and those of debench.h. What goes to the library lasts until .Call returns.
 * Any of these may raise an R error. */
#ifndef DEBENCH_R_CONVERT_H
#define DEBENCH_R_CONVERT_H

#define R_NO_REMAP
#include <Rinternals.h>
#include <debench.h>

/* Of a named character vector. */
const debench_option *options_from_r(SEXP options);

/* Of a vector of doubles; NULL of NULL. */
const double *numbers_from_r(SEXP numbers);

/* Of a list of a numeric matrix, its genes' names and its samples' names; NULL of NULL. */
const debench_counts *counts_from_r(SEXP counts);

/* Of a named list of equally long columns, each of doubles or of text; NULL of NULL. The attribute
 * "levels" makes a column of text a factor. */
const debench_table *table_from_r(SEXP columns);

/* A list of the status, the message, the counts as a matrix, and the tables as lists of columns
 * like those above. */
SEXP result_to_r(debench_status status, const debench_result *result);

#endif
