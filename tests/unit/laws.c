/* Special functions, tails and quantiles against R's, closed forms and each other. */
#include "io/sheet_file.h"
#include "numeric/distributions/special.h"
#include "support/fixture.h"

#include <string.h>

static const double tail_tolerance = 1e-11;
static const double quantile_tolerance = 1e-10;

#define assert_share(actual, expected, share) assert_close(actual, expected, (share)*fabs(expected))

static double evaluate(const char *law, double x, double a, double b, double c)
{
    return text_equal(law, "digamma")                ? log_gamma_slope(x)
           : text_equal(law, "trigamma")             ? log_gamma_curvature(x)
           : text_equal(law, "poisson_log")          ? poisson_log_density(x, a)
           : text_equal(law, "gamma_log_lower")      ? gamma_log_tail(x, a, false)
           : text_equal(law, "gamma_log_upper")      ? gamma_log_tail(x, a, true)
           : text_equal(law, "chi_square_upper")     ? chi_square_upper(x, a)
           : text_equal(law, "f_upper")              ? f_upper(x, a, b)
           : text_equal(law, "hypergeometric_upper") ? hypergeometric_upper(x, a, b, c)
           : text_equal(law, "normal_quantile")      ? normal_quantile(x)
           : text_equal(law, "chi_square_quantile")  ? chi_square_quantile(x, a)
           : text_equal(law, "student_quantile")     ? student_quantile(x, a)
           : text_equal(law, "f_quantile")           ? f_quantile(x, a, b)
                                                     : beta_quantile(x, a, b);
}

/* The fixture has NA for infinite degrees of freedom. */
static double or_infinite(double recorded)
{
    return isnan(recorded) ? HUGE_VAL : recorded;
}

TEST(every_function_matches_r)
{
    sheet table;
    size_t names = 0;
    assert_ok(sheet_read(test_memory, FIXTURES "/laws.tsv", (const char *const[]){NULL}, &table,
                         test_why));
    assert_ok(sheet_find_column(test_memory, &table, "law", NOWHERE, &names, test_why));
    const double *x = fixture_column("laws", "x", NULL);
    const double *a = fixture_column("laws", "a", NULL);
    const double *b = fixture_column("laws", "b", NULL);
    const double *c = fixture_column("laws", "c", NULL);
    const double *expected = fixture_column("laws", "value", NULL);
    for (size_t i = 0; i < table.rows; i++) {
        const char *law = sheet_field(&table, i, names);
        const double share = strstr(law, "quantile") ? quantile_tolerance : tail_tolerance;
        check_close(evaluate(law, x[i], or_infinite(a[i]), or_infinite(b[i]), c[i]), expected[i],
                    share * fabs(expected[i]), text_format(test_memory, "%s, row %zu", law, i + 1),
                    __FILE__, __LINE__);
    }
}

TEST(closed_forms_hold_to_the_ends_of_the_doubles)
{
    for (int power = -300; power <= 300; power += 3) {
        const double x = pow(10, power);
        assert_share(f_upper(x, 1, 1), M_2_PI * atan(1 / sqrt(x)), tail_tolerance);
        assert_share(f_upper(x, 2, 1e-6), exp(-5e-7 * log1p(x / 5e-7)), tail_tolerance);
        if (x < 1e40) {
            assert_share(gamma_log_tail(x, 1, true), -x, tail_tolerance);
        }
        if (x < 1) {
            assert_share(chi_square_quantile(x, 2), -2 * log1p(-x), quantile_tolerance);
            assert_share(f_quantile(x, 2, 2), x / (1 - x), quantile_tolerance);
            assert_share(beta_quantile(x, 7, 1), pow(x, 1. / 7), quantile_tolerance);
            assert_share(student_quantile(x, 2), (2 * x - 1) / sqrt(2 * x * (1 - x)),
                         quantile_tolerance);
        }
    }
    assert_share(exp(log_choose(52, 5)), 2598960.0, tail_tolerance);
}

TEST(the_curvature_has_its_inverse)
{
    for (int power = -4; power <= 6; power++) {
        const double x = pow(10, power);
        assert_share(log_gamma_curvature_inverse(log_gamma_curvature(x)), x, quantile_tolerance);
    }
}

TEST(the_ends_of_each_range_give_the_limits)
{
    assert_true(f_upper(-1, 2, 3) == 1 && f_upper(0, 2, 3) == 1 && f_upper(HUGE_VAL, 2, 3) == 0);
    assert_true(chi_square_upper(0, 1) == 1 && chi_square_upper(-1e-9, 1) == 1);
    assert_true(chi_square_upper(HUGE_VAL, 1) == 0 && chi_square_upper(1e300, 3) == 0);
    assert_true(chi_square_upper(0, 0) == 1 && chi_square_upper(1e-9, 0) == 0);
    assert_true(f_upper(1e-290, HUGE_VAL, 1e-280) == 1);
    assert_true(gamma_log_tail(0, 2, false) == -HUGE_VAL && gamma_log_tail(0, 2, true) == 0);
    assert_true(hypergeometric_upper(0, 0, 0, 0) == 1 && hypergeometric_upper(3, 5, 1, 4) == 1);
    assert_true(hypergeometric_upper(5, 4, 9, 6) == 0 && hypergeometric_upper(3, 4, 9, 2) == 0);
    assert_true(normal_quantile(0) == -HUGE_VAL && normal_quantile(1) == HUGE_VAL);
    assert_true(normal_quantile(0.5) == 0 && student_quantile(0.5, 3) == 0);
    assert_true(student_quantile(0, 3) == -HUGE_VAL && student_quantile(0.975, 1e-4) == HUGE_VAL);
    assert_true(f_quantile(0, 2, 3) == 0 && f_quantile(1, 2, 3) == HUGE_VAL);
    assert_true(chi_square_quantile(0.5, 0) == 0 && chi_square_quantile(0.5, 1e-6) == 0);
    assert_true(beta_quantile(0, 2, 3) == 0 && beta_quantile(1, 2, 3) == 1);
    assert_true(gamma_match_quantile(0, 2, 3) == 0 && poisson_log_density(2, 0) == -HUGE_VAL);
}

TEST(what_has_no_answer_gives_nan)
{
    const double missing = (double)NAN;
    const double wrong[] = {missing, -1};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        const double bad = wrong[i];
        assert_nan(log_gamma_slope(bad));
        assert_nan(chi_square_upper(2, bad));
        assert_nan(f_upper(2, bad, 3));
        assert_nan(f_upper(2, 3, bad));
        assert_nan(normal_quantile(bad));
        assert_nan(student_quantile(bad, 3));
        assert_nan(student_quantile(0.5, bad));
        assert_nan(chi_square_quantile(bad, 3));
        assert_nan(f_quantile(1 - bad, 2, 3));
        assert_nan(beta_quantile(0.3, 2, bad));
        assert_nan(gamma_match_quantile(2, bad, 3));
        assert_nan(gamma_match_quantile(2, 3, bad));
    }
    assert_nan(poisson_log_density(missing, 2));
    assert_nan(chi_square_upper(missing, 0));
    assert_nan(f_upper(missing, 2, 3));
    assert_nan(hypergeometric_upper(0, 2, 3, missing));
    assert_nan(gamma_match_quantile(missing, 2, 3));
}

RUN_TESTS(CASE(every_function_matches_r), CASE(closed_forms_hold_to_the_ends_of_the_doubles),
          CASE(the_curvature_has_its_inverse), CASE(the_ends_of_each_range_give_the_limits),
          CASE(what_has_no_answer_gives_nan))
