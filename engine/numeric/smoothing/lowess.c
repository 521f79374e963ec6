#include "numeric/smoothing/lowess.h"

#include "base/parallel.h"
#include "numeric/order.h"
#include "numeric/smoothing/tricube_sums.h"

#include <math.h>

typedef struct {
    scatter_data points; /* in rising order of x */
    polyline line;
    scatter_window *windows; /* by anchor */
    double least_trust;      /* which an outlier keeps */
    /* A window shows a slope if the variance of its x, and their sum of squares, are above these.
     */
    double least_variance, least_spread;
    blocked_points trusted; /* with the weights, less what outliers have lost */
} smoother;

static void fit_some_anchors(void *context, size_t begin, size_t end)
{
    const smoother *state = context;
    window_sums_kernel *const sum_window = KERNEL_FOR(window_sums, simd_active());
    for (size_t i = begin; i < end; i++) {
        const scatter_window near = state->windows[i];
        const line_sums sums = sum_window(&state->trusted, near.first, near.first + near.count,
                                          state->line.x[i], near.radius);
        /* If every neighbour is an outlier, the last round's value stands. */
        if (sums.weight > 0) {
            const double mean_x = sums.x / sums.weight;
            const double spread = sums.xx - mean_x * sums.x;
            const bool has_slope =
                spread > state->least_variance * sums.weight && spread > state->least_spread;
            const double slope = has_slope ? (sums.xy - mean_x * sums.y) / spread : 0;
            state->line.y[i] = sums.y / sums.weight - slope * mean_x;
        }
    }
}

static void fit_anchors(smoother *state, const double *trust)
{
    arena scratch = {0};
    const scatter_data *points = &state->points;
    state->trusted = blocked_points_new(&scratch, points->x, points->y, trust, points->count);
    parallel_for(state->line.count, fit_some_anchors, state);
    arena_free(&scratch);
}

static double weighted_median(const double *x, const double *weights, size_t count)
{
    arena scratch = {0};
    if (all_equal(weights, count)) {
        const double median = quantile_of(COPY(&scratch, double, x, count), count, 0.5);
        arena_free(&scratch);
        return median;
    }
    const size_t *order = order_of(&scratch, x, count);
    const double total = sum_of(weights, count);
    size_t middle = 0;
    double below = weights[order[0]];
    while (below < total / 2 && middle + 1 < count) {
        below += weights[order[++middle]];
    }
    const size_t next = below == total / 2 && middle + 1 < count ? middle + 1 : middle;
    const double median = (x[order[middle]] + x[order[next]]) / 2;
    arena_free(&scratch);
    return median;
}

/* By Tukey's biweight. Returns false if the curve already passes through most points. */
static bool discount_outliers(const smoother *state, double *trust)
{
    const scatter_data *points = &state->points;
    double *misses = trust;
    polyline_values(&state->line, points->x, points->count, misses);
    for (size_t i = 0; i < points->count; i++) {
        misses[i] = fabs(points->y[i] - misses[i]);
    }
    const double limit = 6 * weighted_median(misses, points->weights, points->count);
    if (limit <= 1e-7 * mean_of(misses, points->count)) {
        return false;
    }
    for (size_t i = 0; i < points->count; i++) {
        const double core = misses[i] < limit ? 1 - misses[i] * misses[i] / (limit * limit) : 0;
        trust[i] = points->weights[i] * core * core + state->least_trust;
    }
    return true;
}

static void fit_robustly(smoother *state, size_t rounds, double *spare)
{
    fit_anchors(state, state->points.weights);
    for (size_t round = 0; round < rounds && discount_outliers(state, spare); round++) {
        fit_anchors(state, spare);
    }
}

/* Each anchor is the last point within a hundredth of the range of the one before, or else the
 * next. Returns their number. */
static size_t step_anchors(const double *x, size_t count, double *places)
{
    const double reach = 0.01 * (x[count - 1] - x[0]);
    size_t placed = 0;
    for (size_t i = 0; i < count;) {
        places[placed++] = x[i];
        const size_t next = count_up_to(x, count, x[i]);
        const size_t farthest = count_up_to(x, count, x[i] + reach) - 1;
        i = farthest > next ? farthest : next;
    }
    return placed;
}

polyline lowess(arena *memory, scatter_data points)
{
    arena scratch = {0};
    points = scatter_sorted(&scratch, points);
    double *spare = NEW(&scratch, double, points.count);
    const size_t anchors = step_anchors(points.x, points.count, spare);
    const double least_deviation = 0.001 * (points.x[points.count - 1] - points.x[0]) + 1e-9;
    smoother state = {.points = points,
                      .line = polyline_at_places(memory, spare, anchors, 1),
                      .windows = NEW(&scratch, scatter_window, anchors),
                      .least_trust = 1e-12,
                      .least_variance = least_deviation * least_deviation};
    for (size_t i = 0; i < anchors; i++) {
        state.windows[i] = scatter_nearest(&points, state.line.x[i]);
    }
    fit_robustly(&state, 3, spare);
    arena_free(&scratch);
    return state.line;
}

/* The least spacing at which about 200 anchors cover the points, if the widest gaps are skipped at
 * the price of an anchor each. */
static double anchor_spacing(const double *x, size_t count, double *gaps)
{
    enum {
        ANCHORS = 200
    };
    if (count <= ANCHORS) {
        return 0;
    }
    for (size_t i = 0; i + 1 < count; i++) {
        gaps[i] = x[i + 1] - x[i];
    }
    select_smallest(gaps, count - 1, count - 1 - ANCHORS);
    sort_numbers(gaps + count - 1 - ANCHORS, ANCHORS);
    double covered = sum_of(gaps, count - 1 - ANCHORS);
    double spacing = HUGE_VAL;
    for (size_t anchors = 1; anchors <= ANCHORS; anchors++) {
        covered += gaps[count - 2 - ANCHORS + anchors];
        spacing = fmin(spacing, covered / (double)anchors);
    }
    return spacing;
}

/* Returns their number. */
static size_t space_anchors(const double *x, size_t count, double *places)
{
    const double spacing = anchor_spacing(x, count, places);
    places[0] = x[0];
    size_t placed = 1;
    for (size_t i = 1; i < count; i++) {
        if (x[i] - places[placed - 1] > (i + 1 < count ? spacing : 0)) {
            places[placed++] = x[i];
        }
    }
    return placed;
}

/* Where a window that starts at a point has gathered its weight; infinite if it never does. */
static double window_end(const scatter_data *points, const double *weight_before, size_t first)
{
    const double wanted = points->span * weight_before[points->count];
    const size_t last =
        count_below(weight_before + 1, points->count, weight_before[first] + wanted);
    return last < points->count ? points->x[last] : HUGE_VAL;
}

/* The narrowest round `centre` whose points have a share `span` of the weight. `weight_before` is
 * by point, and ends with the total. */
static scatter_window weighted_window(const scatter_data *points, const double *weight_before,
                                      double centre)
{
    const double *x = points->x;
    size_t first = 0;
    for (size_t beyond = points->count - 1; first < beyond;) {
        const size_t middle = first + (beyond - first) / 2;
        if (window_end(points, weight_before, middle) - centre < centre - x[middle]) {
            first = middle + 1;
        } else {
            beyond = middle;
        }
    }
    const double rightward = window_end(points, weight_before, first) - centre;
    const double leftward = first > 0 ? centre - x[first - 1] : HUGE_VAL;
    /* Points that all tie with the centre still make a window. */
    scatter_window near = {.radius = fmax(fmin(rightward, leftward), 1e-7)};
    near.first = count_below(x, points->count, centre - near.radius);
    near.count = count_below(x, points->count, centre + near.radius) - near.first;
    return near;
}

polyline weighted_lowess(arena *memory, scatter_data points, size_t rounds)
{
    arena scratch = {0};
    points = scatter_sorted(&scratch, points);
    double *spare = NEW(&scratch, double, points.count + 1);
    const size_t anchors = space_anchors(points.x, points.count, spare);
    smoother state = {.points = points,
                      .line = polyline_at_places(memory, spare, anchors, 1),
                      .windows = NEW(&scratch, scatter_window, anchors),
                      .least_spread = 1e-7};
    double *weight_before = spare;
    weight_before[0] = 0;
    for (size_t i = 0; i < points.count; i++) {
        weight_before[i + 1] = weight_before[i] + points.weights[i];
    }
    for (size_t i = 0; i < anchors; i++) {
        state.windows[i] = weighted_window(&points, weight_before, state.line.x[i]);
    }
    fit_robustly(&state, rounds, spare);
    arena_free(&scratch);
    return state.line;
}
