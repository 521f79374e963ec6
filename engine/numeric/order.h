/* Sorting, ranks and order statistics. No function here accepts NaN. */
#ifndef DEBENCH_NUMERIC_ORDER_H
#define DEBENCH_NUMERIC_ORDER_H

#include "base/arena.h"
#include "numeric/simd.h"

#include <stdint.h>

void sort_numbers(double *x, size_t count);

/* The positions of x in rising order of value; ties keep their order. */
size_t *order_of(arena *memory, const double *x, size_t count);

/* Ranks from 1, with ties sharing their mean rank. */
double *ranks_of(arena *memory, const double *x, size_t count);

/* For each value of a table, counts the lower ones in its column. Quadratic in the rows. */
DECLARE_KERNEL(void, count_lower_rows,
               (const double *values, size_t rows, size_t columns, double *lower));

/* The value that sorting would put at `place`, in linear time. Moves it there, with none larger
 * before it and none smaller after it. */
double select_smallest(double *x, size_t count, size_t place);

/* The same value, in less time among thousands, and without moving any. */
double order_statistic(const double *x, size_t count, size_t place);

typedef struct {
    size_t below, within;
} range_count;

/* Lists the positions of the values from `low` to `high`, in order. It needs room for `count`. */
range_count find_between(const double *x, size_t count, double low, double high,
                         uint32_t *positions);
DECLARE_KERNEL(range_count, find_between,
               (const double *x, size_t count, double low, double high, uint32_t *positions));

/* R's default (type 7) quantile of at least one value. */
double quantile_of_sorted(const double *sorted, size_t count, double p);

/* The same for unsorted values, in linear time. May reorder x. */
double quantile_of(double *x, size_t count, double p);

/* The mean without the lowest and the highest floor(count x trim) values. Sorts x. */
double trimmed_mean_of(double *x, size_t count, double trim);

/* How many of the rising values are under `limit`. */
size_t count_below(const double *rising, size_t count, double limit);

/* The same for each of many limits, several times faster. */
void count_below_each(const double *rising, size_t count, const double *limits, size_t limit_count,
                      size_t *below);

/* And how many are at most that. */
size_t count_up_to(const double *rising, size_t count, double limit);

/* `count` copies of a number. */
double *repeated(arena *memory, double number, size_t count);

/* 0, 1, 2 and so on. */
size_t *all_positions(arena *memory, size_t count);

/* Copies the values at these positions, in their order. */
static inline void gather_numbers(const double *x, const size_t *positions, size_t count,
                                  double *gathered)
{
    for (size_t i = 0; i < count; i++) {
        gathered[i] = x[positions[i]];
    }
}

/* Of at least one value. */
bool all_equal(const double *x, size_t count);

double sum_of(const double *x, size_t count);
double mean_of(const double *x, size_t count);
double geometric_mean_of(const double *x, size_t count);

/* Whether values that are not negative sum to at least `least`. It stops once they do. */
bool sum_reaches(const double *x, size_t count, double least);

#endif
