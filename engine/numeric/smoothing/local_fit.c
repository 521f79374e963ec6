#include "numeric/smoothing/local_fit.h"

#include "base/parallel.h"
#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"

#include <string.h>

polyline polyline_new(arena *memory, size_t count, size_t width)
{
    return (polyline){count, width, NEW(memory, double, count),
                      NEW(memory, double, (count * width))};
}

polyline polyline_at_places(arena *memory, const double *x, size_t count, size_t width)
{
    return (polyline){count, width, COPY(memory, double, x, count),
                      NEW(memory, double, (count * width))};
}

void polyline_at(const polyline *line, double x, double *y)
{
    const size_t after = count_up_to(line->x, line->count, x);
    const size_t left = after > 0 ? after - 1 : 0;
    const size_t right = after < line->count ? after : left;
    const double share = right > left ? (x - line->x[left]) / (line->x[right] - line->x[left]) : 0;
    for (size_t j = 0; j < line->width; j++) {
        const double start = line->y[left * line->width + j];
        y[j] = start + share * (line->y[right * line->width + j] - start);
    }
}

/* The last is level and endless. */
typedef struct line_piece {
    double begin, end;
    double y, rise;
} line_piece;

enum {
    BUCKETS = 4096
};

/* Of an x between the first point and the last. */
static int bucket_of(const indexed_polyline *indexed, double x)
{
    return (int)((x - indexed->first_x) * indexed->buckets_per_unit);
}

indexed_polyline polyline_index(arena *memory, polyline line)
{
    const size_t last = line.count - 1;
    const double range = line.x[last] - line.x[0];
    const indexed_polyline indexed = {.first_x = line.x[0],
                                      .last_x = line.x[last],
                                      .buckets_per_unit =
                                          range > 1e-300 ? (double)BUCKETS / range : 0,
                                      .pieces = NEW(memory, line_piece, line.count),
                                      .first_piece = NEW_UNSET(memory, uint32_t, BUCKETS + 1)};
    for (size_t i = 0; i < last; i++) {
        indexed.pieces[i] =
            (line_piece){line.x[i], line.x[i + 1], line.y[i], line.y[i + 1] - line.y[i]};
    }
    indexed.pieces[last] = (line_piece){line.x[last], HUGE_VAL, line.y[last], 0};
    uint32_t piece = 0;
    for (int bucket = 0; bucket <= BUCKETS; bucket++) {
        while (piece < last && bucket_of(&indexed, line.x[piece + 1]) < bucket) {
            piece++;
        }
        indexed.first_piece[bucket] = piece;
    }
    return indexed;
}

void polyline_look_up(const indexed_polyline *indexed, double *x, size_t count)
{
    const indexed_polyline line = *indexed;
    for (size_t i = 0; i < count; i++) {
        const double from_first = x[i] > line.first_x ? x[i] : line.first_x;
        const double within = from_first < line.last_x ? from_first : line.last_x;
        const line_piece *piece = line.pieces + line.first_piece[bucket_of(&line, within)];
        /* A bucket seldom holds two points, so the loop is all but always passed over. */
        piece += piece->end <= within;
        while (piece->end <= within) {
            piece++;
        }
        x[i] = piece->y + (within - piece->begin) / (piece->end - piece->begin) * piece->rise;
    }
}

void polyline_values(const polyline *line, const double *x, size_t count, double *y)
{
    arena scratch = {0};
    const indexed_polyline indexed = polyline_index(&scratch, *line);
    memcpy(y, x, count * sizeof *y);
    polyline_look_up(&indexed, y, count);
    arena_free(&scratch);
}

scatter_data scatter_sorted(arena *memory, scatter_data points)
{
    arena scratch = {0};
    const size_t *order = order_of(&scratch, points.x, points.count);
    double *x = NEW_UNSET(memory, double, points.count);
    double *y = NEW_UNSET(memory, double, (points.count * points.width));
    double *weights = NEW_UNSET(memory, double, points.count);
    for (size_t i = 0; i < points.count; i++) {
        x[i] = points.x[order[i]];
        weights[i] = points.weights ? points.weights[order[i]] : 1;
        for (size_t j = 0; j < points.width; j++) {
            y[i * points.width + j] = points.y[order[i] * points.width + j];
        }
    }
    arena_free(&scratch);
    return (scatter_data){x, y, weights, points.count, points.width, points.span};
}

scatter_window scatter_nearest(const scatter_data *sorted, double centre)
{
    const double *x = sorted->x;
    const size_t count = sorted->count;
    const size_t wanted = (size_t)fmin(fmax(sorted->span * (double)count + 1e-7, 2), (double)count);
    size_t first = 0;
    for (size_t last_start = count - wanted; first < last_start;) {
        const size_t middle = first + (last_start - first) / 2;
        if (centre - x[middle] > x[middle + wanted] - centre) {
            first = middle + 1;
        } else {
            last_start = middle;
        }
    }
    /* A shade wider, so that points tied at the edge, or at the centre, count alike. */
    scatter_window near = {
        .radius = fmax(centre - x[first], x[first + wanted - 1] - centre) * (1 + 1e-6) + 1e-9};
    near.first = count_up_to(x, count, centre - near.radius);
    near.count = count_up_to(x, count, centre + near.radius) - near.first;
    return near;
}

/* `weights` are those of the points in the window, and are never all 0. */
typedef void anchor_fit(const scatter_data *points, double centre, scatter_window near,
                        const double *weights, double *fitted);

typedef struct {
    scatter_data points; /* in rising order of x */
    polyline line;
    anchor_fit *fit;
} smoother;

static void fit_some_anchors(void *context, size_t begin, size_t end)
{
    const smoother *state = context;
    const scatter_data *points = &state->points;
    const polyline *line = &state->line;
    arena scratch = {0};
    double *weights = NEW(&scratch, double, points->count);
    for (size_t anchor = begin; anchor < end; anchor++) {
        const double centre = line->x[anchor];
        const scatter_window near = scatter_nearest(points, centre);
        for (size_t i = 0; i < near.count; i++) {
            const double distance = fabs(points->x[near.first + i] - centre) / near.radius;
            const double core = 1 - distance * distance * distance;
            weights[i] = core * core * core * points->weights[near.first + i];
        }
        state->fit(points, centre, near, weights, line->y + anchor * line->width);
    }
    arena_free(&scratch);
}

static polyline smooth_at(arena *memory, scatter_data sorted, const double *places, size_t count,
                          anchor_fit *fit)
{
    smoother state = {sorted, polyline_at_places(memory, places, count, sorted.width), fit};
    parallel_for(count, fit_some_anchors, &state);
    return state.line;
}

/* Half evenly spaced and half at quantiles, so both sparse and crowded stretches are followed. */
static polyline smooth_at_spread_anchors(arena *memory, scatter_data points, anchor_fit *fit)
{
    enum {
        EACH_KIND = 40,
        ANCHORS = 2 * EACH_KIND
    };
    arena scratch = {0};
    points = scatter_sorted(&scratch, points);
    double places[ANCHORS];
    for (size_t i = 0; i < EACH_KIND; i++) {
        const double share = (double)i / (EACH_KIND - 1);
        places[2 * i] = points.x[0] + share * (points.x[points.count - 1] - points.x[0]);
        places[2 * i + 1] = quantile_of_sorted(points.x, points.count, share);
    }
    sort_numbers(places, ANCHORS);
    const polyline line = smooth_at(memory, points, places, ANCHORS, fit);
    arena_free(&scratch);
    return line;
}

static void fit_mean(const scatter_data *points, double centre, scatter_window near,
                     const double *weights, double *fitted)
{
    (void)centre;
    const double total = sum_of(weights, near.count);
    transpose_times(points->y + near.first * points->width, weights, near.count, points->width,
                    fitted);
    for (size_t j = 0; j < points->width; j++) {
        fitted[j] /= total;
    }
}

polyline local_mean(arena *memory, scatter_data points)
{
    return smooth_at_spread_anchors(memory, points, fit_mean);
}

static void solve_parabola(const double moments[5], double sums[3])
{
    double gram[9] = {moments[0], 0,          0,          moments[1], moments[2],
                      0,          moments[2], moments[3], moments[4]};
    cholesky_factor(gram, 3);
    cholesky_solve(gram, 3, sums);
}

static void fit_parabola(const scatter_data *points, double centre, scatter_window near,
                         const double *weights, double *fitted)
{
    double moments[5] = {0};
    double sums[5] = {0};
    for (size_t i = 0; i < near.count; i++) {
        const double u = (points->x[near.first + i] - centre) / near.radius;
        double power = weights[i];
        for (size_t k = 0; k < 5; k++) {
            moments[k] += power;
            sums[k] += power * points->y[near.first + i];
            power *= u;
        }
    }
    solve_parabola(moments, sums);
    *fitted = sums[0];
}

polyline local_parabola(arena *memory, scatter_data points)
{
    return smooth_at_spread_anchors(memory, points, fit_parabola);
}

double *local_parabola_at(arena *memory, scatter_data points, const double *places, size_t count)
{
    return smooth_at(memory, scatter_sorted(memory, points), places, count, fit_parabola).y;
}

static void fit_log_parabola(const scatter_data *points, double centre, scatter_window near,
                             const double *weights, double *fitted)
{
    const double *x = points->x + near.first;
    const double *y = points->y + near.first;
    double parabola[3] = {
        log(fmax(dot(weights, y, near.count) / sum_of(weights, near.count), 1e-300)), 0, 0};
    for (int steps = 0; steps < 100; steps++) {
        double moments[5] = {0};
        double step[3] = {0};
        for (size_t i = 0; i < near.count; i++) {
            const double u = (x[i] - centre) / near.radius;
            const double ratio = y[i] * exp(-(parabola[0] + u * (parabola[1] + u * parabola[2])));
            double power = weights[i];
            for (size_t k = 0; k < 5; k++) {
                /* A little of the expected information keeps zeros from making this singular. */
                moments[k] += power * (0.99 * ratio + 0.01);
                if (k < 3) {
                    step[k] += power * (ratio - 1);
                }
                power *= u;
            }
        }
        solve_parabola(moments, step);
        const double length = fabs(step[0]) + fabs(step[1]) + fabs(step[2]);
        for (size_t k = 0; k < 3; k++) {
            parabola[k] += step[k] * (length > 2 ? log1p(length) / length : 1);
        }
        if (length < 1e-6) {
            break;
        }
    }
    *fitted = parabola[0];
}

polyline local_log_mean(arena *memory, scatter_data points)
{
    return smooth_at_spread_anchors(memory, points, fit_log_parabola);
}
