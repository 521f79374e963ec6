/* Least absolute deviations. */
#ifndef DEBENCH_NUMERIC_FITTING_MEDIAN_REGRESSION_H
#define DEBENCH_NUMERIC_FITTING_MEDIAN_REGRESSION_H

#include "numeric/simd.h"

#include <stddef.h>

/* Minimises the sum of |y - X b| for X of rows x columns, row by row. */
void median_regression(const double *x, const double *y, size_t rows, size_t columns,
                       double *coefficients);

typedef struct {
    const double *x, *y;
    size_t rows, columns;
    bool is_rough; /* a near fit will do; it must start afresh */
    double
        scale; /* the residuals' size, to go on from the coefficients given; or 0 to start afresh */
} median_problem;

DECLARE_KERNEL(void, median_regression, (const median_problem *given, double *coefficients));

#endif
