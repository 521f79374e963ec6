#include "numeric/order.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

static void insertion_sort(double *x, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const double moved = x[i];
        size_t j = i;
        for (; j > 0 && x[j - 1] > moved; j--) {
            x[j] = x[j - 1];
        }
        x[j] = moved;
    }
}

/* An integer that sorts as the number does. */
static uint64_t sort_key(double x)
{
    const double without_negative_zero = x + 0.0;
    uint64_t bits;
    memcpy(&bits, &without_negative_zero, sizeof bits);
    const uint64_t sign_bit = UINT64_C(1) << 63;
    return (bits & sign_bit) ? ~bits : (bits | sign_bit);
}

/* Half of a sort key, above the 32 bits of a position. */
typedef uint64_t keyed;

static size_t position_of(keyed item)
{
    return item & UINT32_MAX;
}

enum {
    HALF = 32,
    DIGIT_BITS = 8,
    DIGITS = 4,
    RADIX = 1 << DIGIT_BITS,
    FEW = 128
};

/* By the keys alone. Stable. */
static void radix_sort(keyed *items, keyed *spare, size_t count)
{
    uint32_t starts[DIGITS][RADIX] = {{0}};
    for (size_t i = 0; i < count; i++) {
        for (unsigned digit = 0; digit < DIGITS; digit++) {
            starts[digit][items[i] >> (HALF + DIGIT_BITS * digit) & (RADIX - 1)]++;
        }
    }
    keyed *from = items;
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        const unsigned shift = HALF + DIGIT_BITS * digit;
        uint32_t *start = starts[digit];
        if (start[from[0] >> shift & (RADIX - 1)] == count) {
            continue;
        }
        for (uint32_t bucket = 0, before = 0; bucket < RADIX; bucket++) {
            const uint32_t size = start[bucket];
            start[bucket] = before;
            before += size;
        }
        keyed *to = from == items ? spare : items;
        for (size_t i = 0; i < count; i++) {
            to[start[from[i] >> shift & (RADIX - 1)]++] = from[i];
        }
        from = to;
    }
    if (from != items) {
        memcpy(items, from, count * sizeof *items);
    }
}

static void insert_keyed(keyed *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const keyed moved = items[i];
        size_t j = i;
        for (; j > 0 && items[j - 1] > moved; j--) {
            items[j] = items[j - 1];
        }
        items[j] = moved;
    }
}

/* Sorting dominates TMM and scoring, and a radix sort is several times faster than qsort. The upper
 * halves of the keys settle nearly all. */
size_t *order_of(arena *memory, const double *x, size_t count)
{
    ENSURE(count <= UINT32_MAX);
    arena scratch = {0};
    keyed *items = NEW_UNSET(&scratch, keyed, 2 * count);
    for (size_t i = 0; i < count; i++) {
        items[i] = sort_key(x[i]) >> HALF << HALF | i;
    }
    if (count > FEW / 4) {
        radix_sort(items, items + count, count);
    } else {
        insert_keyed(items, count);
    }
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        end = begin + 1;
        while (end < count && items[end] >> HALF == items[begin] >> HALF) {
            end++;
        }
        if (end - begin == 1) {
            continue;
        }
        for (size_t i = begin; i < end; i++) {
            items[i] = sort_key(x[position_of(items[i])]) << HALF | position_of(items[i]);
        }
        if (end - begin > FEW) {
            radix_sort(items + begin, items + count, end - begin);
        } else {
            insert_keyed(items + begin, end - begin);
        }
    }
    size_t *order = NEW_UNSET(memory, size_t, count);
    for (size_t i = 0; i < count; i++) {
        order[i] = position_of(items[i]);
    }
    arena_free(&scratch);
    return order;
}

static bool is_sorted(const double *x, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (x[i - 1] > x[i]) {
            return false;
        }
    }
    return true;
}

void sort_numbers(double *x, size_t count)
{
    if (count <= FEW || is_sorted(x, count)) {
        insertion_sort(x, count);
        return;
    }
    arena scratch = {0};
    const size_t *order = order_of(&scratch, x, count);
    const double *unsorted = COPY(&scratch, double, x, count);
    gather_numbers(unsorted, order, count, x);
    arena_free(&scratch);
}

double *ranks_of(arena *memory, const double *x, size_t count)
{
    arena scratch = {0};
    const size_t *order = order_of(&scratch, x, count);
    double *ranks = NEW(memory, double, count);
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        do {
            end++;
        } while (end < count && x[order[end]] == x[order[begin]]);
        for (size_t i = begin; i < end; i++) {
            ranks[order[i]] = 0.5 * (double)(begin + end + 1);
        }
    }
    arena_free(&scratch);
    return ranks;
}

double quantile_of_sorted(const double *sorted, size_t count, double p)
{
    return gsl_stats_quantile_from_sorted_data(sorted, 1, count, p);
}

/* Moves the values under `limit` to the front, and counts them. Without a branch, as the
 * comparisons cannot be predicted. */
static size_t partition_below(double *x, size_t count, double limit)
{
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        const double moved = x[i];
        x[i] = x[below];
        x[below] = moved;
        below += moved < limit;
    }
    return below;
}

/* Among many values, one a little to the centre of `place`, so that the smaller part is kept (Floyd
 * and Rivest 1975). */
static double choose_pivot(const double *x, size_t count, size_t place)
{
    enum {
        MANY = 400,
        SAMPLED = 32,
        MARGIN = 3
    };
    double sample[SAMPLED] = {x[count / 6], x[count / 2], x[count - 1 - count / 6]};
    if (count < MANY) {
        insertion_sort(sample, 3);
        return sample[1];
    }
    for (size_t i = 0; i < SAMPLED; i++) {
        sample[i] = x[(2 * i + 1) * count / SAMPLED / 2];
    }
    insertion_sort(sample, SAMPLED);
    const size_t rank = place * SAMPLED / count;
    return sample[2 * place < count ? rank + MARGIN : rank - MARGIN];
}

double select_smallest(double *x, size_t count, size_t place)
{
    enum {
        SHORT = 8,
        MOST_ROUNDS = 64 /* bad pivots end in a sort, so the time is never quadratic */
    };
    for (int round = 0; count > SHORT && round < MOST_ROUNDS; round++) {
        const double pivot = choose_pivot(x, count, place);
        const size_t below = partition_below(x, count, pivot);
        if (place < below) {
            count = below;
            continue;
        }
        /* The pivot is the least value, so it and its ties are split off instead. */
        const size_t passed =
            below > 0 ? below : partition_below(x, count, nextafter(pivot, HUGE_VAL));
        if (passed == 0 || place < passed) {
            return pivot;
        }
        x += passed;
        count -= passed;
        place -= passed;
    }
    sort_numbers(x, count);
    return x[place];
}

range_count find_between(const double *x, size_t count, double low, double high,
                         uint32_t *positions)
{
    ENSURE(count <= UINT32_MAX);
    return KERNEL_FOR(find_between, simd_active())(x, count, low, high, positions);
}

/* Some values that sorting would put side by side, and where it would put the least of them. */
typedef struct {
    double *values;
    size_t count;
    size_t first;
} stretch;

enum {
    WORTH_NARROWING = 2000
};

/* A copy of a stretch that holds the places from `first` to `last`. An even sample shows between
 * which two values they very likely are; where it misleads, the stretch is the whole. */
static stretch narrow_to(arena *memory, const double *x, size_t count, size_t first, size_t last)
{
    enum {
        SAMPLED = 256
    };
    if (count >= WORTH_NARROWING) {
        double sample[SAMPLED];
        for (size_t i = 0; i < SAMPLED; i++) {
            sample[i] = x[(2 * i + 1) * count / SAMPLED / 2];
        }
        const double share = (double)first / (double)count;
        const size_t rank = (size_t)(share * (double)SAMPLED);
        const size_t margin = 2 + (size_t)(2.2 * sqrt((double)SAMPLED * share * (1 - share)));
        const size_t top = rank + margin < SAMPLED ? rank + margin : SAMPLED;
        const double high = top < SAMPLED ? select_smallest(sample, SAMPLED, top) : HUGE_VAL;
        const double low = rank >= margin ? select_smallest(sample, top, rank - margin) : -HUGE_VAL;
        uint32_t *positions = NEW_UNSET(memory, uint32_t, count);
        const range_count found = find_between(x, count, low, high, positions);
        if (found.below <= first && last < found.below + found.within) {
            double *values = NEW_UNSET(memory, double, found.within);
            for (size_t i = 0; i < found.within; i++) {
                values[i] = x[positions[i]];
            }
            return (stretch){values, found.within, found.below};
        }
    }
    return (stretch){COPY(memory, double, x, count), count, 0};
}

double order_statistic(const double *x, size_t count, size_t place)
{
    arena scratch = {0};
    const stretch near = narrow_to(&scratch, x, count, place, place);
    const double found = select_smallest(near.values, near.count, place - near.first);
    arena_free(&scratch);
    return found;
}

/* A `share` of the way from the value at `place` to the next. */
static double select_between(double *x, size_t count, size_t place, double share)
{
    const double low = select_smallest(x, count, place);
    if (share == 0) {
        return low;
    }
    double high = HUGE_VAL;
    for (size_t i = place + 1; i < count; i++) {
        high = x[i] < high ? x[i] : high;
    }
    return (1 - share) * low + share * high;
}

double quantile_of(double *x, size_t count, double p)
{
    const double position = p * (double)(count - 1);
    const size_t below = (size_t)position;
    const double share = position - (double)below;
    if (count < WORTH_NARROWING) {
        return select_between(x, count, below, share);
    }
    arena scratch = {0};
    const stretch near = narrow_to(&scratch, x, count, below, below + (share > 0));
    const double found = select_between(near.values, near.count, below - near.first, share);
    arena_free(&scratch);
    return found;
}

double trimmed_mean_of(double *x, size_t count, double trim)
{
    sort_numbers(x, count);
    const size_t dropped = (size_t)((double)count * trim);
    return mean_of(x + dropped, count - 2 * dropped);
}

/* Without a branch, as the comparisons cannot be predicted. The searches take each step together,
 * so that none waits for its last. */
inline void count_below_each(const double *rising, size_t count, const double *limits,
                             size_t limit_count, size_t *below)
{
    memset(below, 0, limit_count * sizeof *below);
    for (; count > 0; count = count > 1 ? count - count / 2 : 0) {
        const size_t half = count > 1 ? count / 2 : 1;
        for (size_t i = 0; i < limit_count; i++) {
            below[i] += half & -(size_t)(rising[below[i] + half - 1] < limits[i]);
        }
    }
}

size_t count_below(const double *rising, size_t count, double limit)
{
    size_t below = 0;
    count_below_each(rising, count, &limit, 1, &below);
    return below;
}

size_t count_up_to(const double *rising, size_t count, double limit)
{
    return count_below(rising, count, nextafter(limit, HUGE_VAL));
}

double *repeated(arena *memory, double number, size_t count)
{
    double *values = NEW_UNSET(memory, double, count);
    for (size_t i = 0; i < count; i++) {
        values[i] = number;
    }
    return values;
}

size_t *all_positions(arena *memory, size_t count)
{
    size_t *positions = NEW_UNSET(memory, size_t, count);
    for (size_t i = 0; i < count; i++) {
        positions[i] = i;
    }
    return positions;
}

bool all_equal(const double *x, size_t count)
{
    size_t same = 1;
    while (same < count && x[same] == x[0]) {
        same++;
    }
    return same == count;
}

double sum_of(const double *x, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += x[i];
    }
    return sum;
}

bool sum_reaches(const double *x, size_t count, double least)
{
    double sum = 0;
    for (size_t i = 0; i < count && sum < least; i++) {
        sum += x[i];
    }
    return sum >= least;
}

double mean_of(const double *x, size_t count)
{
    return sum_of(x, count) / (double)count;
}

double geometric_mean_of(const double *x, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += log(x[i]);
    }
    return exp(sum / (double)count);
}
