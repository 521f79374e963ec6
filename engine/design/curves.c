#include "design/curves.h"

#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"

enum {
    CUBIC = 4 /* the order of the splines */
};

static size_t count_distinct(const double *sorted, size_t count)
{
    size_t distinct = 1;
    for (size_t i = 1; i < count; i++) {
        distinct += sorted[i] != sorted[i - 1];
    }
    return distinct;
}

static const double *sorted_copy(arena *memory, const double *x, size_t samples)
{
    double *sorted = COPY(memory, double, x, samples);
    sort_numbers(sorted, samples);
    return sorted;
}

/* A derivative of the B-spline whose knots start at `knots`, by de Boor's recursions. The last
 * interval includes `end`, its upper knot. */
static double b_spline(const double *knots, size_t order, size_t derivative, double x, double end)
{
    if (order == 1) {
        return knots[0] < knots[1] && knots[0] <= x && (x < knots[1] || knots[1] == end) ? 1 : 0;
    }
    const size_t lower = derivative > 0 ? derivative - 1 : 0;
    const double left_width = knots[order - 1] - knots[0];
    const double right_width = knots[order] - knots[1];
    const double left = left_width > 0 ? b_spline(knots, order - 1, lower, x, end) / left_width : 0;
    const double right =
        right_width > 0 ? b_spline(knots + 1, order - 1, lower, x, end) / right_width : 0;
    if (derivative > 0) {
        return (double)(order - 1) * (left - right);
    }
    return (x - knots[0]) * left + (knots[order] - x) * right;
}

static void reflect(const double *unit_normal, size_t count, double *x)
{
    add_multiple(-2 * dot(unit_normal, x, count), unit_normal, count, x);
}

/* The B-splines but the first, which the intercept stands for, are rotated so that all but two have
 * no curvature at either end. */
double *curves_spline(arena *memory, const double *x, size_t samples, size_t size)
{
    const double *sorted = sorted_copy(memory, x, samples);
    const double ends[2] = {sorted[0], sorted[samples - 1]};
    const size_t splines = size + 2;
    double *knots = NEW(memory, double, splines + CUBIC + 1);
    for (size_t i = 0; i < splines + CUBIC + 1; i++) {
        const double share = fmin(fmax((double)i - (CUBIC - 1), 0) / (double)size, 1);
        knots[i] = quantile_of_sorted(sorted, samples, share);
    }
    if (count_distinct(knots, splines + CUBIC + 1) <= size ||
        count_distinct(sorted, samples) <= size) {
        return NULL;
    }
    double *mirrors[2];
    for (size_t side = 0; side < 2; side++) {
        double *curvature = mirrors[side] = NEW(memory, double, splines);
        for (size_t j = 0; j < splines; j++) {
            curvature[j] = b_spline(knots + j + 1, CUBIC, 2, ends[side], ends[1]);
        }
        if (side == 1) {
            reflect(mirrors[0], splines, curvature);
            curvature[0] = 0;
        }
        /* Householder's mirror, which sends what is left of it along the axis `side`. */
        curvature[side] += copysign(length_of(curvature, splines), curvature[side]);
        orthonormalize_last(curvature, 1, splines);
    }
    double *columns = NEW(memory, double, size *samples);
    double *at_sample = NEW(memory, double, splines);
    for (size_t i = 0; i < samples; i++) {
        for (size_t j = 0; j < splines; j++) {
            at_sample[j] = b_spline(knots + j + 1, CUBIC, 0, x[i], ends[1]);
        }
        reflect(mirrors[0], splines, at_sample);
        reflect(mirrors[1], splines, at_sample);
        for (size_t j = 0; j < size; j++) {
            columns[j * samples + i] = at_sample[j + 2];
        }
    }
    return columns;
}

/* Each is the one before times x, made orthogonal to all before it. */
double *curves_polynomial(arena *memory, const double *x, size_t samples, size_t size)
{
    if (count_distinct(sorted_copy(memory, x, samples), samples) <= size) {
        return NULL;
    }
    const double centre = mean_of(x, samples);
    double *columns = NEW(memory, double, (size + 1) * samples);
    for (size_t degree = 0; degree <= size; degree++) {
        double *own = columns + degree * samples;
        for (size_t i = 0; i < samples; i++) {
            own[i] = degree == 0 ? 1 : (own - samples)[i] * (x[i] - centre);
        }
        orthonormalize_last(columns, degree + 1, samples);
    }
    return columns + samples;
}
