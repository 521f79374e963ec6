/* Sums by blocks against sums point by point, at every level that this machine has. */
#include "numeric/smoothing/tricube_sums.h"
#include "numeric/order.h"
#include "numeric/smoothing/lowess.h"
#include "support/check.h"

#include <math.h>

enum {
    POINTS = 3001
};

/* Ties at the start, a crowded middle and a sparse end. */
static scatter_data uneven_points(void)
{
    double *x = NEW(test_memory, double, POINTS);
    double *y = NEW(test_memory, double, POINTS);
    for (size_t i = 0; i < POINTS; i++) {
        x[i] = fmax(-log(1 - (double)i / (double)POINTS), 0.1);
        y[i] = sin(x[i]) + pow(sin((double)(i * i)), 9);
    }
    return (scatter_data){x, y, NULL, POINTS, 1, 0.3};
}

static void check_window(simd_level level, const blocked_points *points, double centre,
                         double radius)
{
    const size_t begin = count_below(points->x, POINTS, centre - radius);
    const size_t end = count_below(points->x, POINTS, centre + radius);
    line_sums plain = {0};
    for (size_t i = begin; i < end; i++) {
        const double x = points->x[i] - centre;
        const double weight = points->weights[i] * pow(1 - pow(fabs(x) / radius, 3), 3);
        plain.weight += weight;
        plain.x += weight * x;
        plain.y += weight * points->y[i];
        plain.xx += weight * x * x;
        plain.xy += weight * x * points->y[i];
    }
    const line_sums sums = KERNEL_FOR(window_sums, level)(points, begin, end, centre, radius);
    const double tolerance = 1e-12 * plain.weight;
    assert_close(sums.weight, plain.weight, tolerance);
    assert_close(sums.x, plain.x, tolerance * radius);
    assert_close(sums.y, plain.y, tolerance);
    assert_close(sums.xx, plain.xx, tolerance * radius * radius);
    assert_close(sums.xy, plain.xy, tolerance * radius);
}

TEST(blocks_sum_as_their_points_do)
{
    const scatter_data data = uneven_points();
    double *weights = NEW(test_memory, double, POINTS);
    for (size_t i = 0; i < POINTS; i++) {
        weights[i] = (double)(1 + i % 7);
    }
    const blocked_points points = blocked_points_new(test_memory, data.x, data.y, weights, POINTS);
    const double radii[] = {1e-7, 0.02, 0.5, 3, 20};
    for (simd_level level = 0; level <= simd_widest(); level++) {
        KERNEL_FOR(block_moments, level)(&points);
        for (size_t i = 0; i < POINTS; i += 125) {
            for (size_t j = 0; j < COUNT_OF(radii); j++) {
                check_window(level, &points, data.x[i], radii[j]);
            }
        }
    }
}

TEST(lowess_passes_by_outliers_to_follow_a_line)
{
    const scatter_data places = uneven_points();
    double *y = NEW(test_memory, double, POINTS);
    for (size_t i = 0; i < POINTS; i++) {
        y[i] = 2 - 3 * places.x[i] + (i % 50 == 7 ? 40 : 1e-4 * sin((double)(i * i)));
    }
    const polyline line = lowess(test_memory, (scatter_data){places.x, y, NULL, POINTS, 1, 0.3});
    for (size_t i = 0; i < line.count; i++) {
        assert_close(line.y[i], 2 - 3 * line.x[i], 1e-4);
    }
}

TEST(an_index_gives_the_values_of_a_search)
{
    double x[] = {-2, -1, 0.5, 0.50001, 0.50002, 0.50003, 3, 3, 8};
    double y[] = {1, 4, -2, 7, 0, 5, 6, 6, -1};
    const double places[] = {-HUGE_VAL, -3,      -2, 0,   0.5, 0.500015,
                             0.500025,  0.50004, 3,  7.9, 8,   HUGE_VAL};
    for (size_t count = 1; count <= COUNT_OF(x); count++) {
        const polyline line = {count, 1, x, y};
        double values[COUNT_OF(places)];
        polyline_values(&line, places, COUNT_OF(places), values);
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            assert_true(values[i] == polyline_value(&line, places[i]));
        }
    }
}

RUN_TESTS(CASE(blocks_sum_as_their_points_do), CASE(lowess_passes_by_outliers_to_follow_a_line),
          CASE(an_index_gives_the_values_of_a_search))
