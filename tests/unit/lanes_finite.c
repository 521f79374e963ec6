/* The vector exponential and logarithm against the C library's: the inline ones in their portable
 * build, and those for any number at every level that this machine has. */
#include "support/check.h"

#include "methods/latent/gene_matrix.h"
#include "numeric/distributions/special.h"
#include "numeric/lanes/lanes_finite.h"

#include <float.h>

static const double few_units = 4 * DBL_EPSILON;

TEST(exponentials_are_right_over_their_range)
{
    for (int step = -70000; step <= 70000; step++) {
        const double x = step / 100.;
        assert_close(finite_exp(lanes_fill(x))[0] / exp(x), 1, few_units);
    }
    assert_close(finite_exp(lanes_fill(-1e9))[0] / exp(-700), 1, few_units);
}

TEST(logarithms_are_right_over_their_range)
{
    for (int step = -70000; step <= 70000; step++) {
        const double x = exp(step / 100.);
        assert_close(finite_log(lanes_fill(x))[0], log(x), few_units * fabs(log(x)));
        assert_close(finite_log1p(lanes_fill(x))[0], log1p(x), few_units * log1p(x));
    }
}

TEST(the_log_of_a_ratio_near_one_keeps_its_digits)
{
    for (int step = -4000; step < 0; step++) {
        const double base = exp(step / 37.);
        const double share = exp(step / 100.) * (step % 2 ? 1 : -0.5);
        const lanes rise = lanes_fill(base * share);
        assert_close(finite_log_ratio(base + rise, lanes_fill(base), rise)[0] / log1p(share), 1,
                     few_units);
    }
}

/* Each edge comes in every lane, among ordinary numbers. */
static void check_everywhere(take_logs_kernel *kernel, double (*exact)(double), double *x,
                             size_t count)
{
    const double edges[] = {0,           -0.0,    -1,      1,        DBL_TRUE_MIN,
                            1e-310,      DBL_MIN, DBL_MAX, HUGE_VAL, -HUGE_VAL,
                            (double)NAN, 709.7,   709.8,   -745.1};
    for (size_t i = 0; i < 8 * COUNT_OF(edges); i++) {
        x[count / 2 + 9 * i] = edges[i / 8];
    }
    double *found = COPY(test_memory, double, x, count);
    kernel(found, count);
    for (size_t i = 0; i < count; i++) {
        const double expected = exact(x[i]);
        if (isinf(expected)) {
            assert_true(found[i] == expected);
        } else {
            assert_as_recorded(found[i], expected, few_units * fabs(expected));
        }
    }
}

TEST(any_number_has_its_exponential_and_logarithm_at_every_level)
{
    enum {
        COUNT = 40001
    };
    double *powers = NEW(test_memory, double, COUNT);
    double *numbers = NEW(test_memory, double, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        powers[i] = 760 * pow(2 * (double)i / (double)COUNT - 1, 3);
        numbers[i] = exp(powers[i]);
    }
    for (simd_level level = SIMD_LEVEL_PORTABLE; level <= simd_widest(); level++) {
        check_everywhere(KERNEL_FOR(take_exponentials, level), exp, powers, COUNT);
        check_everywhere(KERNEL_FOR(take_logs, level), log, numbers, COUNT);
    }
}

RUN_TESTS(CASE(any_number_has_its_exponential_and_logarithm_at_every_level),
          CASE(exponentials_are_right_over_their_range),
          CASE(logarithms_are_right_over_their_range),
          CASE(the_log_of_a_ratio_near_one_keeps_its_digits))
