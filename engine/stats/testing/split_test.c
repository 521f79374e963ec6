/* A walk starts at the observed split and raises k; the other direction is the same walk with the
 * two counts swapped. Terms are added a stride at a time, unless they vary over a longer stretch.
 */
#include "stats/testing/split_test.h"

#include "stats/testing/split_walk.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

static const double overflowing = 1e300;

/* lgamma(x + d) - lgamma(x) - d log x, by Stirling's series. */
static double gamma_bend(double x, double d)
{
    return (x + d - 0.5) * log1p(d / x) - d - d / (12 * x * (x + d));
}

/* Term k + d over term k, for any real d that keeps far from both ends. */
static double term_between(const walk *way, double k, double d)
{
    const double rest = way->total - k;
    const double slope =
        log(way->odds * (k + way->first_size) * (rest + 1) / ((k + 1) * (rest + way->second_size)));
    return exp(d * slope + gamma_bend(k + way->first_size, d) - gamma_bend(k + 1, d) +
               gamma_bend(rest + way->second_size, -d) - gamma_bend(rest + 1, -d));
}

/* The sum of the `width` terms after term k, over term k, by Gauss-Legendre quadrature. */
static double integrate(const walk *way, double k, double width)
{
    static const double nodes[] = {0.2386191860831969, 0.6612093864662645, 0.9324695142031521};
    static const double weights[] = {0.4679139345726910, 0.3607615730481386, 0.1713244923791704};
    const double half = 0.5 * width;
    double sum = 0;
    for (size_t i = 0; i < 3; i++) {
        sum += weights[i] * (term_between(way, k, 0.5 + half * (1 - nodes[i])) +
                             term_between(way, k, 0.5 + half * (1 + nodes[i])));
    }
    return half * sum;
}

/* How far from k the terms stay smooth. */
static double smooth_width(const walk *way, double k)
{
    const double rest = way->total - k;
    const double bend = fabs(1 / (k + 1) - 1 / (k + way->first_size)) +
                        fabs(1 / (rest + 1) - 1 / (rest + way->second_size));
    return floor(
        fmin(fmin(k, 0.4 * rest), 1 / fmax(fabs(log(WALK_RATIO(way, k))) / 3, sqrt(bend) / 1.5)));
}

/* A size under 1 makes its factor log-convex, and lets it rise again by at most the total. The
 * other factors are log-concave, so once they fall they go on falling. */
static bool is_spent(const walk *way, double k, double term, double sum)
{
    const walk concave = {way->total, fmax(way->first_size, 1), fmax(way->second_size, 1),
                          way->odds};
    return WALK_RATIO(&concave, k) <= 1 &&
           term * (way->total - k) * (way->second_size < 1 ? way->total : 1) < 1e-10 * sum;
}

/* The sum of the terms after the observed one, over that term. */
static double sum_beyond(nb_count first, nb_count second)
{
    const walk way = {.total = first.count + second.count,
                      .first_size = first.size,
                      .second_size = second.size,
                      .odds = first.mean / (first.mean + first.size) * (second.mean + second.size) /
                              second.mean};
    double sum = 0;
    double term = 1;
    double k = first.count;
    while (k < way.total && sum < overflowing && !is_spent(&way, k, term, 1 + sum)) {
        const double width = smooth_width(&way, k);
        if (width >= 4 * WALK_STRIDE) {
            sum += term * integrate(&way, k, width);
            term *= term_between(&way, k, width);
            k += width;
            continue;
        }
        const walk_terms stride = KERNEL_FOR(split_walk, simd_active())(&way, k);
        sum += term * stride.sum;
        term *= stride.last;
        k += (double)WALK_STRIDE;
    }
    return sum < overflowing ? sum : HUGE_VAL;
}

double split_test(nb_count first, nb_count second)
{
    const bool first_is_low = first.count * second.mean < second.count * first.mean;
    const nb_count high = first_is_low ? second : first;
    const nb_count low = first_is_low ? first : second;
    /* At the expected split neither side is the observed one. */
    if (high.count * low.mean - low.count * high.mean <= 1e-12 * high.count * low.mean) {
        return 1;
    }
    const double tail = 1 + sum_beyond(high, low);
    return isinf(tail) ? 1 : fmin(2 * tail / (tail + sum_beyond(low, high)), 1);
}
