/* With shapes a and b, the ratio f is the point x = a f/(a f + b) of Beta(a, b). */
#include "numeric/distributions/gamma_ratio.h"

#include "numeric/lanes/single_lane.h"

#include "numeric/distributions/beta_fraction.h"
#include "numeric/distributions/saddle_point.h"
#include "numeric/distributions/special.h"
#include "numeric/lanes/stirling.h"

/* A gamma variable of this shape is constant to 30 digits, and the shape's cube is still finite. */
static const double endless_shape = 1e60;

/* Under this shape a lower tail can be so near to 1 that the upper one loses over two digits. */
static const double tiny_shape = 0.03;

/* log_gamma(x + step) - log_gamma(x), with all its digits however tiny the step. */
static double log_gamma_rise(double x, double step)
{
    double passed = 0;
    while (x < STIRLING_EXACT) {
        passed += log1p(step / x);
        x += 1;
    }
    const double by_simpson =
        log_gamma_slope(x) + 4 * log_gamma_slope(x + step / 2) + log_gamma_slope(x + step);
    return step * by_simpson / 6 - passed;
}

/* The log of the lower tail at a low point, for a tiny first shape, by integrating the binomial
 * series of y^(b - 1). Each part is of the order of that shape. */
static double tiny_shape_lower(beta_point at, double log_x)
{
    double sum = 0;
    double term = 1;
    for (int n = 1; n < 100 && fabs(term) > 1e-17; n++) {
        term *= (n - at.b) * at.x / n;
        sum += term / (at.a + n);
    }
    return at.a * log_x + log_gamma_rise(at.b, at.a) - log_gamma_rise(1, at.a) + log1p(at.a * sum);
}

/* The tail away from the mean in the body of a gamma law of large shape, where the fraction is
 * slow, by Temme's uniform expansion. With eta^2/2 = f - 1 - log f, the tail is an
 * integral of a normal density times eta/(f - 1). Integrating that factor's Taylor series by parts
 * leaves a normal tail and a multiple of the density. */
static double large_shape_tail(double shape, double fall, double density, bool upper)
{
    /* clang-format off */
    static const double taylor[] = {1, -1. / 3, 1. / 12, -2. / 135, 1. / 864, 1. / 2835,
        -139. / 777600, 1. / 25515, -571. / 261273600, -281. / 151559100, 163879. / 197522841600};
    /* clang-format on */
    const double inverse = 1 / shape;
    const double side = upper ? 1 : -1;
    const double eta = side * sqrt(2 * fall * inverse);
    double sum = 0;
    double last = 0;
    double before = 0;
    for (size_t n = COUNT_OF(taylor) - 1; n > 0; n--) {
        const double coefficient = taylor[n] + (double)(n + 1) * inverse * before;
        sum = sum * eta + coefficient;
        before = last;
        last = coefficient;
    }
    return 0.5 * erfc(sqrt(fall)) + side * density * sum * inverse;
}

/* A ratio as a point of the beta law. */
typedef struct {
    beta_point beta;
    double x_part, y_part; /* x and y over their means */
    double fall;           /* of the log density from its peak */
    double log_density;    /* of the ratio's log: x^a y^b/B(a, b). Its slope is the gap. */
} ratio_point;

static ratio_point locate(double a, double b, double ratio, double beyond_one)
{
    const double x_mean = a / (a + b);
    const double y_mean = b / (a + b);
    const double joint_shape = a < b ? a * y_mean : b * x_mean; /* the other may underflow */
    const double y_part = 1 / (x_mean * ratio + y_mean);
    const double x_part = ratio * y_part;
    const double lean = beyond_one * y_part;
    const double fall =
        a * half_deviance(1, x_part, -y_mean * lean) + b * half_deviance(1, y_part, x_mean * lean);
    const double peak = 0.5 * log(joint_shape) - HALF_LOG_TWO_PI +
                        (stirling_error(a + b) - stirling_error(b) - stirling_error(a));
    const beta_point beta = {a, b, a * x_part / (a + b), b * y_part / (a + b), -joint_shape * lean};
    return (ratio_point){beta, x_part, y_part, fall, peak - fall};
}

/* The tail that can be found without a subtraction. */
typedef struct {
    bool is_upper;
    double log;
    double steepness; /* the density over the tail */
} direct_tail;

static direct_tail direct_tail_at(const ratio_point *at)
{
    const double a = at->beta.a;
    const double b = at->beta.b;
    if (b == endless_shape && a > 500 && at->fall < 12) {
        const bool upper = at->beta.gap < 0;
        const double density = exp(at->log_density);
        const double tail = large_shape_tail(a, at->fall, density, upper);
        return (direct_tail){upper, log(tail), density / tail};
    }
    const bool upper = !is_low(at->beta);
    const beta_point low = mirrored_unless(!upper, at->beta);
    const double fraction = beta_fraction(low, 1e-16);
    if (low.a < tiny_shape) {
        /* The point itself may have underflowed. */
        const double log_x = log(low.a) - log(a + b) + log(upper ? at->y_part : at->x_part);
        return (direct_tail){upper, tiny_shape_lower(low, log_x), fraction};
    }
    return (direct_tail){upper, at->log_density - log(fraction), fraction};
}

log_tail gamma_ratio_tail(gamma_ratio law, double x, double unit, bool upper)
{
    const double ratio = x / unit;
    if (!(law.above > 0 && law.below > 0) || isnan(ratio)) {
        return (log_tail){.value = (double)NAN};
    }
    if (ratio <= 0 || isinf(ratio)) {
        return (log_tail){.value = upper == (ratio <= 0) ? 0 : -HUGE_VAL};
    }
    const ratio_point at = locate(fmin(law.above, endless_shape), fmin(law.below, endless_shape),
                                  ratio, (x - unit) / unit);
    direct_tail tail = direct_tail_at(&at);
    if (tail.is_upper != upper) {
        tail.log = tail.log < -M_LN2 ? log1p(-exp(tail.log)) : log(-expm1(tail.log));
        tail.steepness = exp(at.log_density - tail.log);
    }
    const double slope = upper ? -tail.steepness : tail.steepness;
    return (log_tail){tail.log, slope, at.beta.gap - slope};
}
