#include "numeric/fitting/maximize.h"

#include "base/arena.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_roots.h>

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x;
    double y;
} probe;

/* From the first of three points to the vertex of their parabola; NaN or infinite if none. */
static double step_to_vertex(const probe top[3])
{
    const double near = top[0].x - top[1].x;
    const double far = top[0].x - top[2].x;
    const double near_area = near * (top[0].y - top[2].y);
    const double far_area = far * (top[0].y - top[1].y);
    return 0.5 * (far * far_area - near * near_area) / (near_area - far_area);
}

static void rank_probe(probe top[3], probe tried)
{
    if (tried.y >= top[0].y) {
        top[2] = top[1];
        top[1] = top[0];
        top[0] = tried;
    } else if (tried.y >= top[1].y || top[1].x == top[0].x) {
        top[2] = top[1];
        top[1] = tried;
    } else if (tried.y >= top[2].y || top[2].x == top[0].x || top[2].x == top[1].x) {
        top[2] = tried;
    }
}

double maximize_within(objective *function, void *context, double low, double high,
                       double tolerance)
{
    const double golden = 0.38196601125010515;
    const double least_step = tolerance / 3;
    const double start = low + golden * (high - low);
    const probe first = {start, function(context, start)};
    probe top[3] = {first, first, first};
    double step = 0;
    double step_before = 0;
    while (fmax(top[0].x - low, high - top[0].x) > tolerance) {
        const double x = top[0].x;
        const double wider_side = high - x > x - low ? high - x : low - x;
        const double parabolic = step_to_vertex(top);
        if (fabs(parabolic) < 0.5 * fabs(step_before) && x + parabolic > low &&
            x + parabolic < high) {
            const bool crowds_an_end = fmin(x + parabolic - low, high - x - parabolic) < tolerance;
            step_before = step;
            step = crowds_an_end ? copysign(least_step, wider_side) : parabolic;
        } else {
            step_before = wider_side;
            step = golden * wider_side;
        }
        const double next = x + copysign(fmax(fabs(step), least_step), step);
        const probe tried = {next, function(context, next)};
        /* The worse of the two points becomes the end on its side. */
        const bool improves = tried.y >= top[0].y;
        const double worse = improves ? x : next;
        const bool better_is_above = improves ? next > x : next <= x;
        if (better_is_above) {
            low = worse;
        } else {
            high = worse;
        }
        rank_probe(top, tried);
    }
    return top[0].x;
}

/* The spline's second derivatives, by elimination on the tridiagonal system. */
static void spline_curvatures(const double *y, size_t count, double *curvature)
{
    const size_t last = count - 1;
    double ratio[MOST_GRID_POINTS];
    ratio[0] = -1;
    curvature[0] = -(y[3] - 3 * y[2] + 3 * y[1] - y[0]);
    for (size_t i = 1; i < last; i++) {
        ratio[i] = 1 / (4 - ratio[i - 1]);
        curvature[i] = (6 * (y[i + 1] - 2 * y[i] + y[i - 1]) - curvature[i - 1]) * ratio[i];
    }
    const double end = y[last] - 3 * y[last - 1] + 3 * y[last - 2] - y[last - 3];
    curvature[last] = (end + curvature[last - 1]) / (1 + ratio[last - 1]);
    for (size_t i = last; i-- > 0;) {
        curvature[i] -= ratio[i] * curvature[i + 1];
    }
}

double maximize_on_grid(const double *y, size_t count)
{
    ENSURE(count >= 4 && count <= MOST_GRID_POINTS);
    double curvature[MOST_GRID_POINTS];
    spline_curvatures(y, count, curvature);
    size_t highest = 0;
    for (size_t i = 1; i < count; i++) {
        highest = y[i] > y[highest] ? i : highest;
    }
    probe best = {(double)highest, y[highest]};
    for (size_t i = highest ? highest - 1 : 0; i <= highest && i + 1 < count; i++) {
        const double cubic = (curvature[i + 1] - curvature[i]) / 6;
        const double square = curvature[i] / 2;
        const double linear = y[i + 1] - y[i] - square - cubic;
        const double t = linear / (sqrt(square * square - 3 * cubic * linear) - square);
        const double height = y[i] + t * (linear + t * (square + t * cubic));
        if (t > 0 && t < 1 && height > best.y) {
            best = (probe){(double)i + t, height};
        }
    }
    return best.x;
}

typedef struct {
    objective *function;
    void *context;
    double low, high, at_low, at_high;
} bracketed;

/* GSL starts by asking for both ends again. It would end the process at a value that is not finite,
 * so NaN passes for a root. */
static double evaluate_bracketed(double x, void *context)
{
    const bracketed *known = context;
    const double y = x == known->low    ? known->at_low
                     : x == known->high ? known->at_high
                                        : known->function(known->context, x);
    return isnan(y) ? 0 : fmin(fmax(y, -1e150), 1e150);
}

double falling_root(objective *function, void *context, double low, double high, double tolerance)
{
    bracketed known = {
        function, context, low, high, function(context, low), function(context, high)};
    if (!(known.at_low > 0 && known.at_high < 0)) {
        return known.at_low > 0 ? high : low;
    }
    ENSURE(low < high);
    /* On the stack, as `function` may be abandoned, and genes are many. */
    double state[16];
    ENSURE(gsl_root_fsolver_brent->size <= sizeof state);
    gsl_root_fsolver *solver = &(gsl_root_fsolver){.type = gsl_root_fsolver_brent, .state = state};
    gsl_function wrapped = {evaluate_bracketed, &known};
    int code = gsl_root_fsolver_set(solver, &wrapped, low, high);
    for (int steps = 0; code == GSL_SUCCESS && steps < 200; steps++) {
        const double width = gsl_root_fsolver_x_upper(solver) - gsl_root_fsolver_x_lower(solver);
        if (!(width > tolerance)) {
            break;
        }
        code = gsl_root_fsolver_iterate(solver);
    }
    return gsl_root_fsolver_root(solver);
}
