/* Smoothers that weigh a share `span` of the points nearest to each place by the tricube kernel.
 * Each is computed at some anchors and is linear between them. None depends on the points' order.
 */
#ifndef DEBENCH_NUMERIC_SMOOTHING_LOCAL_FIT_H
#define DEBENCH_NUMERIC_SMOOTHING_LOCAL_FIT_H

#include "base/arena.h"

#include <stdint.h>

/* Straight between its points, whose x rise, and level beyond them. */
typedef struct {
    size_t count;
    size_t width; /* values at each point */
    double *x;
    double *y;
} polyline;

/* With every x and y at 0. */
polyline polyline_new(arena *memory, size_t count, size_t width);

/* With values of 0 at a copy of these x. */
polyline polyline_at_places(arena *memory, const double *x, size_t count, size_t width);

/* Sets `width` values. */
void polyline_at(const polyline *line, double x, double *y);

static inline double polyline_value(const polyline *line, double x)
{
    double y = 0;
    polyline_at(line, x, &y);
    return y;
}

/* A polyline of width 1 with an index, which gives the same values in constant time. */
typedef struct {
    double first_x, last_x;
    double buckets_per_unit;
    struct line_piece *pieces; /* one from each point */
    uint32_t *first_piece;     /* that may reach into each of some equal buckets of x */
} indexed_polyline;

indexed_polyline polyline_index(arena *memory, polyline line);

/* Replaces each x by the line's value there. */
void polyline_look_up(const indexed_polyline *indexed, double *x, size_t count);

/* polyline_value at each of many x, through an index made for them. */
void polyline_values(const polyline *line, const double *x, size_t count, double *y);

typedef struct {
    const double *x;
    const double *y;       /* count x width */
    const double *weights; /* positive, or NULL for 1 */
    size_t count;          /* at least 1 */
    size_t width;
    double span;
} scatter_data;

/* A copy in rising order of x, which has weights. */
scatter_data scatter_sorted(arena *memory, scatter_data points);

/* The sorted points within some distance of a place. */
typedef struct {
    size_t first;
    size_t count;
    double radius;
} scatter_window;

/* The share `span` of the points, and at least two, whatever their weights. */
scatter_window scatter_nearest(const scatter_data *sorted, double centre);

/* Weighted means of each column. */
polyline local_mean(arena *memory, scatter_data points);

/* Local parabolas by least squares. */
polyline local_parabola(arena *memory, scatter_data points);

/* The same, exactly at each of some places. */
double *local_parabola_at(arena *memory, scatter_data points, const double *places, size_t count);

/* The log of the mean of y >= 0, locally a parabola, by gamma quasi-likelihood (Loader 1999). */
polyline local_log_mean(arena *memory, scatter_data points);

#endif
