/* The continued fraction of the incomplete beta function (DLMF 8.17.22).
 *
 * Include lanes.h first in a kernel, and single_lane.h elsewhere. */
#ifndef DEBENCH_NUMERIC_DISTRIBUTIONS_BETA_FRACTION_H
#define DEBENCH_NUMERIC_DISTRIBUTIONS_BETA_FRACTION_H

#include <math.h>

#ifndef LANES
#error "include lanes.h or single_lane.h first"
#endif

/* A point x of Beta(a, b). With y = 1 - x and gap = a y - b x given too, nothing need cancel when
 * one shape dwarfs the other. */
typedef struct {
    lanes a, b, x, y, gap;
} beta_point;

/* Whether x is under (a + 1)/(a + b + 2). If it is not, y is so for Beta(b, a). */
static inline lane_mask is_low(beta_point at)
{
    return at.gap > at.x - at.y;
}

/* The point itself where `keeps` holds, and elsewhere that of Beta(b, a) with the tails swapped. */
static inline beta_point mirrored_unless(lane_mask keeps, beta_point at)
{
    return (beta_point){lanes_select(keeps, at.a, at.b), lanes_select(keeps, at.b, at.a),
                        lanes_select(keeps, at.x, at.y), lanes_select(keeps, at.y, at.x),
                        lanes_select(keeps, at.gap, -at.gap)};
}

/* x^a y^b/B(a, b) over the lower tail, at a point that is_low. That is a (1 + d1/(1 + d2/(1 +
 * ...))), or two terms at a time a (1 + d1 - d1 d2/(1 + d2 + d3 - d3 d4/(1 + d4 + d5 - ...))), and
 * is summed from the changes between convergents until they are under a share `tolerance`.
 *
 * It is slowest at the mean, where the turns grow as the cube root of the smaller shape. With both
 * shapes beyond about 1e15 it gives up there, and returns NaN. */
static inline lanes beta_fraction(beta_point at, double tolerance)
{
    enum {
        MOST_TURNS = 1000000
    };
    const lanes a = at.a;
    lanes sum = (at.gap + 1) / (a + 1);
    lanes odd = -(a + at.b) * at.x / (a + 1);
    lanes shrink = lanes_fill(0); /* one convergent's denominator over the next one's */
    lanes carried = lanes_fill(1);
    lane_mask is_moving = ~(lane_mask){0};
    for (int turn = 1; turn <= MOST_TURNS && lanes_any(is_moving); turn++) {
        const double m = turn;
        const lanes middle = a + 2 * m;
        const lanes unit = 1 / ((middle - 1) * middle * (middle + 1));
        const lanes odd_unit = (middle - 1) * unit;
        const lanes even = m * (at.b - m) * at.x * (middle + 1) * unit;
        const lanes one_plus_odd =
            ((a + m) * (at.gap + 1 + m * (2 + at.y)) + m * (m + 1)) * odd_unit;
        const lanes top = -odd * even;
        shrink = 1 / (one_plus_odd + even + top * shrink);
        const lanes change = top * shrink * carried;
        carried = -change * shrink;
        odd = -(a + m) * (a + at.b + m) * at.x * odd_unit;
        sum = lanes_select(is_moving, sum + change, sum);
        is_moving &= lanes_max(change, -change) > tolerance * sum;
    }
    return lanes_select(is_moving, lanes_fill((double)NAN), a * sum);
}

#endif
