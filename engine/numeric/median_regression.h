/* Least absolute deviations. */
#ifndef DEBENCH_NUMERIC_MEDIAN_REGRESSION_H
#define DEBENCH_NUMERIC_MEDIAN_REGRESSION_H

#include <stddef.h>

/* Minimises the sum of |y - X b| for X of rows x columns, row by row. */
void median_regression(const double *x, const double *y, size_t rows, size_t columns,
                       double *coefficients);

#endif
