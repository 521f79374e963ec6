/* The vectorised F tails against f_upper, at every level that this machine has. */
#include "numeric/distributions/f_tails.h"
#include "base/stream.h"
#include "numeric/distributions/special.h"
#include "support/check.h"

#include <gsl/gsl_randist.h>

enum {
    POINTS = 30001
};

static double *log_uniforms(const char *name, double low, double high)
{
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, name, 0);
    double *drawn = NEW(test_memory, double, POINTS);
    for (size_t i = 0; i < POINTS; i++) {
        drawn[i] = exp(gsl_ran_flat(random, log(low), log(high)));
    }
    return drawn;
}

/* Far out the power series converges quickly, and it shares no code with the kernel. */
static double expected_tail(double ratio, double above, double below)
{
    const double scalar = f_upper(ratio, above, below);
    if (scalar > 1e-20) {
        return scalar;
    }
    const double a = below / 2;
    const double b = above / 2;
    const double x = below / (below + above * ratio);
    double sum = 1;
    double term = 1;
    for (int k = 0; term > 1e-17 * sum; k++) {
        term *= x * (a + b + k) / (a + 1 + k);
        sum += term;
    }
    return exp(a * log(x) + b * log1p(-x) + log(sum) + log_gamma(a + b) - log_gamma(a + 1) -
               log_gamma(b));
}

static void check_fraction(const f_ratios *ratios)
{
    double *tails = NEW(test_memory, double, POINTS);
    for (simd_level level = 0; level <= simd_widest(); level++) {
        KERNEL_FOR(f_fraction, level)(ratios, 0, POINTS, tails);
        for (size_t i = 0; i < POINTS; i++) {
            const double expected = expected_tail(ratios->values[i], ratios->numerator.each[i],
                                                  ratios->denominator.each[i]);
            assert_close(tails[i], expected, 1e-10 * fmax(expected, 1e-300));
        }
        double *shifted = NEW(test_memory, double, POINTS);
        KERNEL_FOR(f_fraction, level)(ratios, 1, POINTS, shifted);
        assert_memory_equal(shifted + 1, tails + 1, (POINTS - 1) * sizeof *tails);
    }
}

TEST(the_fraction_holds_in_the_middle_and_in_far_tails)
{
    f_ratios ratios = {POINTS,
                       log_uniforms("middle", 0.3, 10),
                       {.each = log_uniforms("above", 0.5, 2000)},
                       {.each = log_uniforms("below", 0.5, 2000)}};
    check_fraction(&ratios);
    ratios.values = log_uniforms("far", 1e-12, 1e30);
    check_fraction(&ratios);
}

TEST(ratios_beyond_the_fraction_get_their_tails_too)
{
    const double values[] = {0, HUGE_VAL, 3, 3, 3, 1e200, 3, (double)NAN};
    const double df[] = {5, 5, HUGE_VAL, 1e6, 1e-3, 1, 4, 4};
    double tails[COUNT_OF(values)];
    f_tails(&(f_ratios){COUNT_OF(values), values, {.all = 2}, {.each = df}}, tails);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        /* The closed form on two degrees of freedom. */
        const double expected =
            exp(isinf(df[i]) ? -values[i] : -df[i] / 2 * log1p(2 * values[i] / df[i]));
        assert_as_recorded(tails[i], expected, 1e-10 * expected);
    }
}

RUN_TESTS(CASE(the_fraction_holds_in_the_middle_and_in_far_tails),
          CASE(ratios_beyond_the_fraction_get_their_tails_too))
