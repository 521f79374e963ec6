#include "support/fixture.h"

#include "numeric/distributions/kolmogorov.h"
#include "numeric/distributions/special.h"
#include "numeric/fitting/eigen.h"
#include "numeric/fitting/maximize.h"
#include "numeric/order.h"
#include "numeric/smoothing/smoothing_spline.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>

TEST(sorting_matches_a_heap_sort)
{
    for (size_t count = 1; count < 3000; count *= 7) {
        double *x = NEW(test_memory, double, count);
        for (size_t i = 0; i < count; i++) {
            x[i] = i % 11 == 0 ? -0.0
                               : round(40 * sin((double)(i * i))) * pow(10, (double)(i % 7) - 3);
        }
        double *expected = COPY(test_memory, double, x, count);
        gsl_sort(expected, 1, count);
        assert_close(quantile_of(COPY(test_memory, double, x, count), count, 0.75),
                     quantile_of_sorted(expected, count, 0.75), 1e-9);
        sort_numbers(x, count);
        for (size_t i = 0; i < count; i++) {
            assert_close(x[i], expected[i], 0);
        }
    }
}

TEST(ties_share_their_mean_rank)
{
    const double expected[] = {4.5, 1, 2.5, 4.5, 2.5};
    const double *ranks = ranks_of(test_memory, (const double[]){3, -1, 0, 3, -0.0}, 5);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_close(ranks[i], expected[i], 0);
    }
}

static double gamma_kernel(void *context, double x)
{
    return *(const double *)context * log(x) - x;
}

TEST(maxima_are_found_inside_and_at_the_ends)
{
    double peak = 3;
    assert_close(maximize_within(gamma_kernel, &peak, 0.1, 50, 1e-6), 3, 2e-6);
    assert_close(maximize_within(gamma_kernel, &peak, 5, 50, 1e-6), 5, 2e-6);
    assert_close(maximize_within(gamma_kernel, &peak, 0.1, 2, 1e-6), 2, 2e-6);
}

TEST(the_grid_spline_reproduces_a_cubic)
{
    /* 12 x - x^3/9 peaks at 6, and with x shifted by 0.37 at 5.63. */
    double y[11];
    for (size_t i = 0; i < COUNT_OF(y); i++) {
        const double x = (double)i + 0.37;
        y[i] = 12 * x - x * x * x / 9;
    }
    assert_close(maximize_on_grid(y, COUNT_OF(y)), 5.63, 1e-10);
    assert_close(maximize_on_grid(y, 5), 4, 0);
}

TEST(a_smoothing_spline_keeps_lines_and_has_its_df)
{
    enum {
        COUNT = 19
    };
    double y[COUNT];
    double fitted[COUNT];
    double trace = 0;
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t j = 0; j < COUNT; j++) {
            y[j] = 2 + 0.5 * (double)j + (i == j);
        }
        smoothing_spline(y, COUNT, 3, fitted);
        trace += fitted[i] - (2 + 0.5 * (double)i);
    }
    assert_close(trace, 3, 1e-8);
}

/* The matrix of second differences has the values 2 - 2 cos(k pi / (n + 1)), and sines as vectors.
 */
TEST(eigenvectors_match_their_closed_form)
{
    const size_t size = 40;
    double *matrix = NEW(test_memory, double, (size * size));
    double *values = NEW(test_memory, double, size);
    for (size_t i = 0; i < size; i++) {
        matrix[i * size + i] = 2;
        if (i > 0) {
            matrix[i * size + i - 1] = -1;
        }
    }
    diagonalize(test_memory, matrix, size, values);
    for (size_t k = 0; k < size; k++) {
        const double angle = (double)(size - k) * M_PI / (double)(size + 1);
        const double height = copysign(sqrt(2 / (double)(size + 1)), matrix[k * size]);
        assert_close(values[k], 2 - 2 * cos(angle), 1e-13);
        for (size_t i = 0; i < size; i++) {
            assert_close(matrix[k * size + i], height * sin(angle * (double)(i + 1)), 1e-12);
        }
    }
}

static double falls_through_a_gap(void *context, double x)
{
    const double *gap = context;
    return x < 0.2 ? 1 : x < 0.9 ? *gap : -1;
}

/* At any of these values, GSL would end the process. */
TEST(a_root_is_sought_past_values_that_are_not_finite)
{
    assert_close(falling_root(falls_through_a_gap, &(double){HUGE_VAL}, 0, 1, 1e-9), 0.9, 1e-8);
    assert_close(falling_root(falls_through_a_gap, &(double){-HUGE_VAL}, 0, 1, 1e-9), 0.2, 1e-8);
    assert_close(falling_root(falls_through_a_gap, &(double){NOT_AVAILABLE}, 0, 1, 1e-9), 0.55,
                 0.35);
}

TEST(ks_matches_r)
{
    size_t cases = 0;
    const double *sizes = fixture_column("ks", "n", &cases);
    const double *statistics = fixture_column("ks", "statistic", NULL);
    const double *pvalues = fixture_column("ks", "pvalue", NULL);
    assert_int_equal(cases, 7);
    for (size_t i = 0; i < cases; i++) {
        double *x = NEW(test_memory, double, (size_t)sizes[i]);
        for (size_t j = 0; j < (size_t)sizes[i]; j++) {
            x[j] = pow(((double)j + 0.7) / sizes[i], 1.2);
        }
        const ks_result result = ks_uniform(x, (size_t)sizes[i]);
        assert_close(result.statistic, statistics[i], 1e-9);
        /* R cuts the asymptotic series short. */
        assert_close(result.pvalue, pvalues[i], sizes[i] < 100 ? 1e-9 : 1e-5);
    }
}

TEST(matched_gamma_quantiles_have_equal_tails)
{
    const double shapes[] = {1e-3, 0.05, 0.4, 1, 7, 90, 5e4};
    const double places[] = {1e-3, 0.2, 0.9, 1, 1.1, 3, 40, 3000};
    const double changes[] = {0.2, 0.9, 1, 1.3, 6};
    for (size_t i = 0; i < COUNT_OF(shapes) * COUNT_OF(places) * COUNT_OF(changes); i++) {
        const double from = shapes[i % COUNT_OF(shapes)];
        const double x = from * places[i / COUNT_OF(shapes) % COUNT_OF(places)];
        const double to = from * changes[i / (COUNT_OF(shapes) * COUNT_OF(places))];
        const double matched = gamma_match_quantile(x, from, to);
        const double tail = gamma_log_tail(x, from, x > from);
        assert_close(gamma_log_tail(matched, to, x > from), tail, 1e-6 * fmax(1, -tail));
    }
    assert_close(gamma_match_quantile(2.5, 3, 4.5),
                 gsl_cdf_gamma_Pinv(gsl_cdf_gamma_P(2.5, 3, 1), 4.5, 1), 1e-6);
}

TEST(vector_log_gamma_matches_libm_at_every_level)
{
    const double x[] = {0, 1e-5, 0.5, 1, 2, 9.4, 9.6, 10, 123.4, 1e6, 3};
    for (simd_level level = SIMD_LEVEL_PORTABLE; level <= simd_widest(); level++) {
        double expected = 0;
        for (size_t count = 1; count <= COUNT_OF(x); count++) {
            expected += log_gamma(x[count - 1] + 0.45);
            assert_close(KERNEL_FOR(log_gamma_sum, level)(x, count, 0.45), expected,
                         1e-11 + 1e-14 * expected);
        }
    }
}

TEST(selection_agrees_with_sorting_among_ties)
{
    enum {
        COUNT = 211
    };
    for (size_t distinct = 1; distinct < 400; distinct *= 3) {
        double x[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            x[i] = i % 50 == 49 ? HUGE_VAL : (double)(i * i * 7919 % 1009 % distinct);
        }
        double *sorted = COPY(test_memory, double, x, COUNT);
        sort_numbers(sorted, COUNT);
        for (size_t place = 0; place < COUNT; place++) {
            double *moved = COPY(test_memory, double, x, COUNT);
            assert_true(select_smallest(moved, COUNT, place) == sorted[place]);
            for (size_t i = 0; i < COUNT; i++) {
                assert_true(i < place ? moved[i] <= sorted[place] : moved[i] >= sorted[place]);
            }
        }
    }
}

TEST(a_range_is_found_at_every_level)
{
    enum {
        MOST = 70
    };
    double x[MOST];
    for (size_t i = 0; i < MOST; i++) {
        x[i] = (double)(i * i * 7919 % 1009 % 9);
    }
    for (simd_level level = 0; level <= simd_widest(); level++) {
        for (size_t count = 0; count <= MOST; count++) {
            uint32_t *positions = NEW(test_memory, uint32_t, count);
            const range_count found = KERNEL_FOR(find_between, level)(x, count, 2, 6, positions);
            range_count expected = {0};
            for (size_t i = 0; i < count; i++) {
                expected.below += x[i] < 2;
                if (x[i] >= 2 && x[i] <= 6) {
                    assert_int_equal(positions[expected.within++], i);
                }
            }
            assert_int_equal(found.below, expected.below);
            assert_int_equal(found.within, expected.within);
        }
    }
}

/* With a period of 16, an even sample of the values sees only one of them. */
TEST(order_statistics_of_thousands_survive_a_misleading_sample)
{
    enum {
        COUNT = 4096
    };
    const size_t periods[] = {1, 3, 16, 1009, 100003};
    for (size_t k = 0; k < COUNT_OF(periods); k++) {
        double x[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            x[i] = (double)(i * 7919 % periods[k]);
        }
        double *sorted = COPY(test_memory, double, x, COUNT);
        sort_numbers(sorted, COUNT);
        for (size_t place = 0; place < COUNT; place += 65) {
            assert_true(order_statistic(x, COUNT, place) == sorted[place]);
            const double p = (double)place / (double)COUNT;
            assert_close(quantile_of(COPY(test_memory, double, x, COUNT), COUNT, p),
                         quantile_of_sorted(sorted, COUNT, p), 1e-9);
        }
    }
}

RUN_TESTS(CASE(a_range_is_found_at_every_level),
          CASE(order_statistics_of_thousands_survive_a_misleading_sample),
          CASE(selection_agrees_with_sorting_among_ties), CASE(sorting_matches_a_heap_sort),
          CASE(ties_share_their_mean_rank), CASE(maxima_are_found_inside_and_at_the_ends),
          CASE(the_grid_spline_reproduces_a_cubic),
          CASE(a_smoothing_spline_keeps_lines_and_has_its_df),
          CASE(a_root_is_sought_past_values_that_are_not_finite),
          CASE(eigenvectors_match_their_closed_form), CASE(ks_matches_r),
          CASE(matched_gamma_quantiles_have_equal_tails),
          CASE(vector_log_gamma_matches_libm_at_every_level))
