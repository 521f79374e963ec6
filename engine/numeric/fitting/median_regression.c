#include "numeric/fitting/median_regression.h"

#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"

static double residual_of(const median_problem *whole, size_t row, const double *coefficients)
{
    return whole->y[row] - dot(whole->x + row * whole->columns, coefficients, whole->columns);
}

/* Rows far from a rough fit stay on their side of the exact one, so each side's can be summed into
 * one (Portnoy and Koenker 1997). Returns whether they did, and so whether the result is exact. */
static bool refine(arena *memory, const median_problem *whole, double *coefficients)
{
    const size_t columns = whole->columns;
    double *residuals = NEW(memory, double, whole->rows);
    double *sizes = NEW(memory, double, whole->rows);
    for (size_t i = 0; i < whole->rows; i++) {
        residuals[i] = residual_of(whole, i, coefficients);
        sizes[i] = fabs(residuals[i]);
    }
    const double band = quantile_of(sizes, whole->rows, 0.1);
    /* The smaller problem has one row for all far below the fit, one for all far above, and then
     * the rows near it. */
    enum {
        FAR_BELOW,
        FAR_ABOVE,
        FIRST_NEAR
    };
    size_t near = FIRST_NEAR;
    for (size_t i = 0; i < whole->rows; i++) {
        if (sizes[i] <= band) {
            near++;
        }
    }
    double *x = NEW(memory, double, near *columns);
    double *y = NEW(memory, double, near);
    size_t next_near = FIRST_NEAR;
    for (size_t i = 0; i < whole->rows; i++) {
        size_t row = residuals[i] > 0 ? FAR_ABOVE : FAR_BELOW;
        if (fabs(residuals[i]) <= band) {
            row = next_near++;
        }
        y[row] += whole->y[i];
        for (size_t j = 0; j < columns; j++) {
            x[row * columns + j] += whole->x[i * columns + j];
        }
    }
    const median_problem smaller = {
        .x = x, .y = y, .rows = near, .columns = columns, .scale = 10 * band};
    KERNEL_FOR(median_regression, simd_active())(&smaller, coefficients);
    for (size_t i = 0; i < whole->rows; i++) {
        if (fabs(residuals[i]) > band &&
            !(residuals[i] * residual_of(whole, i, coefficients) > 0)) {
            return false;
        }
    }
    return true;
}

void median_regression(const double *x, const double *y, size_t rows, size_t columns,
                       double *coefficients)
{
    median_regression_kernel *solve = KERNEL_FOR(median_regression, simd_active());
    const median_problem whole = {x, y, rows, columns, .is_rough = false};
    arena scratch = {0};
    const bool is_large = rows > 200 * columns;
    if (is_large) {
        solve(&(median_problem){x, y, rows, columns, .is_rough = true}, coefficients);
    }
    bool is_exact = false;
    for (int tries = 0; is_large && !is_exact && tries < 3; tries++) {
        is_exact = refine(&scratch, &whole, coefficients);
    }
    if (!is_exact) {
        solve(&whole, coefficients);
    }
    arena_free(&scratch);
}
