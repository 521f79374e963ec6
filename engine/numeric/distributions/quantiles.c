/* The quantiles of the common laws. */
#include "numeric/distributions/gamma_ratio.h"
#include "numeric/distributions/special.h"

#include <float.h>
#include <math.h>

/* Halley's step towards a target, or Newton's where the bend is too sharp to trust. */
static double step_towards(double target, log_tail at)
{
    const double newton = (target - at.value) / at.slope;
    const double correction = 0.5 * newton * at.bend;
    return fabs(correction) < 0.5 ? newton / (1 + correction) : newton;
}

/* Whether a step leaves nothing to do, as it cubes the error. */
static bool is_last(double step, log_tail at)
{
    return fabs(step) < 1e-13 || fabs(step) * (1 + fabs(at.bend)) < 1e-5;
}

/* The ratio whose tail has the log `target`, from a guess `u` at the ratio's log. The root is kept
 * in a bracket, which is halved whenever a step would leave it or the steps stop shrinking. */
static double find_ratio(gamma_ratio law, double target, bool upper, double u)
{
    const double widest = 708;
    double low = -widest;
    double high = widest;
    double earlier_steps[2] = {HUGE_VAL, HUGE_VAL};
    u = fmin(fmax(u, low), high);
    for (size_t i = 0; high - low > 4 * DBL_EPSILON * (1 + fabs(u)); i++) {
        const log_tail at = gamma_ratio_tail(law, exp(u), 1, upper);
        if (isnan(at.value - target)) {
            return (double)NAN;
        }
        double step = step_towards(target, at);
        if (is_last(step, at)) {
            return exp(u + step);
        }
        *((at.value > target) == upper ? &low : &high) = u;
        if (!(u + step > low && u + step < high && fabs(step) < earlier_steps[i % 2] / 2)) {
            step = (low + high) / 2 - u;
        }
        earlier_steps[i % 2] = fabs(step);
        u += step;
    }
    return low == -widest ? 0 : high == widest ? HUGE_VAL : exp(u);
}

/* Polya's approximation to the normal score that has a tail of at most a half above it. It is too
 * small by up to 12%. */
static double rough_score(double tail)
{
    const double body = 1 - 2 * tail;
    return sqrt(-M_PI_2 * (tail < 0.25 ? log(4 * tail * (1 - tail)) : log1p(-body * body)));
}

/* The ratio with these chances below it and above it. Only the smaller need be precise. */
static double ratio_quantile(gamma_ratio law, double under, double over)
{
    const bool upper = over < under;
    const double tail = upper ? over : under;
    if (!(tail >= 0 && law.above > 0 && law.below > 0)) {
        return (double)NAN;
    }
    if (tail == 0) {
        return upper ? HUGE_VAL : 0;
    }
    const double reach = asinh(rough_score(tail) * sqrt(1 / law.above + 1 / law.below));
    return find_ratio(law, log(tail), upper, upper ? reach : -reach);
}

double f_quantile(double p, double numerator_df, double denominator_df)
{
    return ratio_quantile((gamma_ratio){numerator_df / 2, denominator_df / 2}, p, 1 - p);
}

double chi_square_quantile(double p, double df)
{
    return df == 0 && p >= 0 && p <= 1 ? 0 : df * f_quantile(p, df, HUGE_VAL);
}

double beta_quantile(double p, double a, double b)
{
    const double ratio = f_quantile(p, 2 * a, 2 * b);
    return isinf(ratio) ? 1 : ratio / (ratio + b / a);
}

double student_quantile(double p, double df)
{
    const double both_tails = 2 * fmin(p, 1 - p);
    const double square = ratio_quantile((gamma_ratio){0.5, df / 2}, 1 - both_tails, both_tails);
    return copysign(sqrt(square), p - 0.5);
}

/* The same steps, on erfc, take a tenth of the time and need no bracket. */
double normal_quantile(double p)
{
    const double tail = fmin(p, 1 - p);
    if (!(tail > 1e-290)) {
        return student_quantile(p, HUGE_VAL);
    }
    for (double z = rough_score(tail);;) {
        /* Near the middle, erfc would round away the digits of a small score. */
        const double surplus = tail < 0.25 ? 0.5 * erfc(z * M_SQRT1_2) - tail
                                           : (0.5 - tail) - 0.5 * erf(z * M_SQRT1_2);
        const double hazard = 0.5 * M_2_SQRTPI * M_SQRT1_2 * exp(-0.5 * z * z) / (tail + surplus);
        const log_tail over_target = {log1p(surplus / tail), -hazard, hazard - z};
        const double step = step_towards(0, over_target);
        z += step;
        if (is_last(step, over_target)) {
            return copysign(z, p - 0.5);
        }
    }
}

double gamma_match_quantile(double x, double from_shape, double to_shape)
{
    if (x <= 0 || isinf(x)) {
        return fmax(x, 0);
    }
    const bool upper = x > from_shape;
    /* Wilson and Hilferty: the cube root of a gamma variable is nearly normal. */
    const double gap = cbrt(x / from_shape) - 1 + 1 / (9 * from_shape);
    const double root = 1 - 1 / (9 * to_shape) + gap * sqrt(from_shape / to_shape);
    const bool is_normal = root > 0.3 && from_shape > 0.1 && to_shape > 0.1;
    return to_shape * find_ratio((gamma_ratio){to_shape, HUGE_VAL},
                                 gamma_log_tail(x, from_shape, upper), upper,
                                 is_normal ? 3 * log(root) : log(x / to_shape));
}

void gamma_match_quantiles(double *x, const double *from_shapes, const double *to_shapes,
                           size_t count)
{
    KERNEL_FOR(gamma_match, simd_active())(x, from_shapes, to_shapes, count);
}
