#include "numeric/median_regression.h"

#include "numeric/kernels.h"

void median_regression(const double *x, const double *y, size_t rows, size_t columns,
                       double *coefficients)
{
    kernels_for(simd_active())->median_regression(x, y, rows, columns, coefficients);
}
