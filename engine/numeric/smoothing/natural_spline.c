#include "numeric/smoothing/natural_spline.h"

#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"

#include <string.h>

natural_spline natural_spline_on(const double *knots, size_t count)
{
    ENSURE(count >= 1 && count <= MOST_KNOTS);
    natural_spline spline = {.size = 1};
    memcpy(spline.knots, knots, count * sizeof *knots);
    sort_numbers(spline.knots, count);
    for (size_t i = 1; i < count; i++) {
        if (spline.knots[i] - spline.knots[spline.size - 1] > 1e-9) {
            spline.knots[spline.size++] = spline.knots[i];
        }
    }
    return spline;
}

/* ((x - knot)+^3 - (x - last)+^3)/(last - knot) */
static double divided_cube(double x, double knot, double last)
{
    const double from_knot = fmax(x - knot, 0);
    const double from_last = fmax(x - last, 0);
    return (from_knot * from_knot * from_knot - from_last * from_last * from_last) / (last - knot);
}

void natural_spline_basis(const natural_spline *spline, double x, double *basis)
{
    const double *knots = spline->knots;
    const double last = knots[spline->size - 1];
    const double width = last - knots[0];
    basis[0] = 1;
    if (spline->size > 1) {
        basis[1] = (x - knots[0]) / width;
    }
    for (size_t j = 2; j < spline->size; j++) {
        basis[j] =
            (divided_cube(x, knots[j - 2], last) - divided_cube(x, knots[spline->size - 2], last)) /
            (width * width);
    }
}

size_t natural_spline_fit(natural_spline *spline, const double *x, const double *y, size_t count)
{
    arena scratch = {0};
    const size_t size = spline->size;
    double *basis = NEW(&scratch, double, count *size);
    for (size_t i = 0; i < count; i++) {
        natural_spline_basis(spline, x[i], basis + i * size);
    }
    double gram[MOST_KNOTS * MOST_KNOTS];
    gram_matrix(basis, NULL, count, size, gram);
    transpose_times(basis, y, count, size, spline->coefficients);
    const size_t rank = cholesky_factor(gram, size);
    cholesky_solve(gram, size, spline->coefficients);
    arena_free(&scratch);
    return rank;
}

double natural_spline_at(const natural_spline *spline, double x)
{
    double basis[MOST_KNOTS];
    natural_spline_basis(spline, x, basis);
    return dot(basis, spline->coefficients, spline->size);
}
