/* The values fall into narrow bins of geometric width. Within a bin the function is as good as a
 * polynomial, so nodes whose weights give the values' first moments give its sum too. */
#include "numeric/fitting/condensed.h"

#include "numeric/distributions/special.h"
#include "numeric/fitting/cholesky.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum {
    NODES = 8,
    /* A bin is the numbers that share an exponent and four bits of the fraction. */
    DROPPED_BITS = 48,
    /* Below this many values, the nodes would cost more than they do. */
    LEAST_VALUES = 50000
};

typedef struct {
    double sums[NODES]; /* of the powers of the values' places, which run from -1 to 1 */
} bin_moments;

static uint64_t bits_of(double x)
{
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static double bin_start(uint64_t bin)
{
    const uint64_t bits = bin << DROPPED_BITS;
    double start = 0;
    memcpy(&start, &bits, sizeof start);
    return start;
}

static double node_place(size_t node)
{
    return cos(M_PI * ((double)node + 0.5) / (double)NODES);
}

/* The coefficients of the polynomial that is 1 at this node and 0 at the others. */
static void cardinal_polynomial(size_t node, double powers[NODES])
{
    memset(powers, 0, NODES * sizeof *powers);
    powers[0] = 1;
    for (size_t other = 0; other < NODES; other++) {
        if (other == node) {
            continue;
        }
        const double root = node_place(other);
        const double gap = node_place(node) - root;
        for (size_t k = NODES; k-- > 0;) {
            powers[k] = ((k > 0 ? powers[k - 1] : 0) - root * powers[k]) / gap;
        }
    }
}

static void add_value(bin_moments *bins, uint64_t bits)
{
    const int64_t half = INT64_C(1) << (DROPPED_BITS - 1);
    const double place = (double)((int64_t)(bits % (uint64_t)(2 * half)) - half) / (double)half;
    const double square = place * place;
    double *sums = bins[bits >> DROPPED_BITS].sums;
    double even = 1;
    double odd = place;
#pragma GCC unroll 4
    for (size_t k = 0; k < NODES; k += 2) {
        sums[k] += even;
        sums[k + 1] += odd;
        even *= square;
        odd *= square;
    }
}

condensed_values condense(arena *memory, const double *values, size_t count, double clearance)
{
    if (count < LEAST_VALUES) {
        return (condensed_values){.count = count, .points = values};
    }
    uint64_t first = UINT64_MAX;
    uint64_t last = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t bin = bits_of(values[i] + clearance) >> DROPPED_BITS;
        first = bin < first ? bin : first;
        last = bin > last ? bin : last;
    }
    const size_t bin_count = last - first + 1;
    bin_moments *bins = NEW(memory, bin_moments, bin_count);
    for (size_t i = 0; i < count; i++) {
        add_value(bins, bits_of(values[i] + clearance) - (first << DROPPED_BITS));
    }

    double *points = NEW(memory, double, (bin_count * NODES));
    double *weights = NEW(memory, double, (bin_count * NODES));
    size_t kept = 0;
    for (size_t node = 0; node < NODES; node++) {
        const double share = 0.5 * (1 + node_place(node));
        double powers[NODES];
        cardinal_polynomial(node, powers);
        for (size_t bin = 0; bin < bin_count; bin++) {
            const double start = bin_start(first + bin);
            points[kept] = start + share * (bin_start(first + bin + 1) - start) - clearance;
            weights[kept] = dot(powers, bins[bin].sums, NODES);
            kept += bins[bin].sums[0] > 0;
        }
    }
    return (condensed_values){kept, points, weights};
}

double condensed_log_gamma_sum(const condensed_values *values, double shift)
{
    if (!values->weights) {
        return log_gamma_sum(values->points, values->count, shift);
    }
    double sum = 0;
    for (size_t i = 0; i < values->count; i++) {
        sum += values->weights[i] * log_gamma(values->points[i] + shift);
    }
    return sum;
}
