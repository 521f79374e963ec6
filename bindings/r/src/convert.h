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

/* Of a named list of tables. Each is a list of its headings and its columns, which are of doubles
 * or of text. The attribute "levels" makes a column of text a factor. After the first column, a
 * matrix of doubles may stand for several. */
const debench_table *tables_from_r(SEXP tables);

/* Of a list of a dgCMatrix's p, i and x, the genes' names and kinds, the cells' names, and their
 * annotation as one such table. The last three may be NULL, and so may the list. */
const debench_cells *cells_from_r(SEXP parts);

/* Of a named list of those. */
const debench_cells *named_cells_from_r(SEXP all);

/* A list of the status, the message, the counts as a matrix, the tables as named lists of such
 * columns, and the cells as a list of p, i, x and the names of the genes and the cells. */
SEXP result_to_r(debench_status status, const debench_result *result);

#endif
