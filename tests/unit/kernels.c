/* Vector kernels at every level that this machine has, against scalar oracles. */
#include "support/check.h"

#include "base/stream.h"
#include "methods/bayseq/nb_prior.h"
#include "numeric/distributions/special.h"
#include "numeric/fitting/condensed.h"
#include "numeric/fitting/median_regression.h"
#include "numeric/order.h"

#include <gsl/gsl_randist.h>

static double log_uniform(gsl_rng *random, double low, double high)
{
    return exp(gsl_ran_flat(random, log(low), log(high)));
}

static double nb_log_density(double y, double mean, double size)
{
    return log_gamma(y + size) - log_gamma(size) - size * log1p(mean / size) -
           y * log1p(size / mean);
}

TEST(matched_gamma_quantiles_have_the_same_tail)
{
    enum {
        POINTS = 20001
    };
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "gamma", 0);
    double *x = NEW(test_memory, double, POINTS);
    double *from = NEW(test_memory, double, POINTS);
    double *to = NEW(test_memory, double, POINTS);
    for (size_t i = 0; i < POINTS; i++) {
        from[i] = log_uniform(random, GAMMA_MATCH_LEAST_SHAPE, GAMMA_MATCH_MOST_SHAPE);
        to[i] = fmin(fmax(from[i] * log_uniform(random, 0.01, 100), GAMMA_MATCH_LEAST_SHAPE),
                     GAMMA_MATCH_MOST_SHAPE);
        x[i] = i % 2 ? log_uniform(random, 1e-8, 1e8)
                     : fabs(from[i] + gsl_ran_gaussian(random, 3 * sqrt(from[i])));
    }
    for (simd_level level = 0; level <= simd_widest(); level++) {
        double *matched = COPY(test_memory, double, x, POINTS);
        KERNEL_FOR(gamma_match, level)(matched, from, to, POINTS);
        for (size_t i = 0; i < POINTS; i++) {
            const bool upper = x[i] > from[i];
            const double tail = gamma_log_tail(x[i], from[i], upper);
            const double under = gamma_log_tail(matched[i] * (1 - 1e-6) - 1e-12, to[i], upper);
            const double over = gamma_log_tail(matched[i] * (1 + 1e-6) + 1e-12, to[i], upper);
            assert_true(upper ? under >= tail && tail >= over : under <= tail && tail <= over);
        }
    }
}

/* As when libraries are equalised: like shapes, and points within a few deviations of the mean. */
TEST(gamma_quantiles_in_the_body_match_to_nine_digits)
{
    enum {
        POINTS = 70
    };
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "body", 0);
    for (int gene = 0; gene < 200; gene++) {
        const double shape = log_uniform(random, 2, 500);
        double x[POINTS], from[POINTS], to[POINTS];
        for (size_t i = 0; i < POINTS; i++) {
            to[i] = shape;
            from[i] = shape * log_uniform(random, 0.8, 1.25);
            x[i] = from[i] * pow(1 + gsl_ran_flat(random, -2, 2) / (3 * sqrt(from[i])), 3);
        }
        for (simd_level level = 0; level <= simd_widest(); level++) {
            double *matched = COPY(test_memory, double, x, POINTS);
            KERNEL_FOR(gamma_match, level)(matched, from, to, POINTS);
            for (size_t i = 0; i < POINTS; i++) {
                assert_close(gamma_log_tail(matched[i], shape, false),
                             gamma_log_tail(x[i], from[i], false), 1e-9);
            }
        }
    }
}

TEST(condensed_values_give_the_same_sums)
{
    enum {
        VALUES = 60000
    };
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "condensed", 0);
    double *values = NEW(test_memory, double, VALUES);
    for (size_t i = 0; i < VALUES; i++) {
        values[i] = i % 3 ? log_uniform(random, 1e-6, 300) : (double)(i % 4);
    }
    const condensed_values few = condense(test_memory, values, VALUES, 0.01);
    assert_true(few.count < VALUES / 20);
    const double shifts[] = {0.01, 0.7, 1e4};
    for (size_t k = 0; k < COUNT_OF(shifts); k++) {
        long double sum = 0;
        for (size_t i = 0; i < VALUES; i++) {
            sum += (long double)log_gamma(values[i] + shifts[k]);
        }
        assert_close(condensed_log_gamma_sum(&few, shifts[k]) / (double)sum, 1, 1e-13);
        assert_close(log_gamma_sum(values, VALUES, shifts[k]) / (double)sum, 1, 1e-12);
    }
}

TEST(prior_evidence_is_the_sum_over_the_other_draws)
{
    enum {
        DRAWS = 16,
        SAMPLES = 4,
        OWN = 5
    };
    const double counts[SAMPLES] = {90, 127, 128, 300};
    double sizes[DRAWS], table[NB_PRIOR_TABLE][DRAWS], odds[2][SAMPLES][DRAWS],
        constants[2][2][DRAWS] = {{{0}}};
    double sums[3] = {0};
    for (size_t k = 0; k < DRAWS; k++) {
        const double size = sizes[k] = 1 + (double)k;
        double logs[3] = {0};
        for (size_t y = 0; y < NB_PRIOR_TABLE; y++) {
            table[y][k] = log_gamma((double)y + size);
        }
        for (size_t i = 0; i < 2 * (size_t)SAMPLES; i++) {
            const size_t model = i / SAMPLES, group = model * (i % SAMPLES / 2);
            const double mean = 100 + 7 * (double)k + 50 * (double)(model + group);
            odds[model][i % SAMPLES][k] = -log1p(size / mean);
            constants[model][group][k] -= log_gamma(size) + size * log1p(mean / size);
            logs[model + group] += nb_log_density(counts[i % SAMPLES], mean, size) -
                                   log_gamma(counts[i % SAMPLES] + 1);
        }
        for (size_t i = 0; k != OWN && i < 3; i++) {
            sums[i] += exp(logs[i]);
        }
    }
    const nb_prior prior = {DRAWS,
                            2,
                            (const size_t[]){0, 2, 4},
                            sizes,
                            (const double *)table,
                            {(const double *)odds[0], (const double *)odds[1]},
                            {(const double *)constants[0], (const double *)constants[1]}};
    for (simd_level level = 0; level <= simd_widest(); level++) {
        double scratch[2 * DRAWS], evidence[2];
        KERNEL_FOR(nb_prior, level)(&prior, counts, OWN, scratch, evidence);
        assert_close(evidence[1] - evidence[0], log(sums[1] * sums[2] / sums[0]), 1e-9);
    }
}

TEST(a_median_regression_on_groups_gives_their_medians)
{
    enum {
        SIZE = 1001
    };
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "medians", 0);
    double x[2 * SIZE][2], y[2 * SIZE];
    for (size_t i = 0; i < COUNT_OF(y); i++) {
        x[i][0] = i < SIZE;
        x[i][1] = i >= SIZE;
        y[i] = 3 * x[i][1] + gsl_ran_cauchy(random, 1);
    }
    for (simd_level level = 0; level <= simd_widest(); level++) {
        double coefficients[2];
        KERNEL_FOR(median_regression, level)
        (&(median_problem){(const double *)x, y, COUNT_OF(y), 2, .is_rough = false}, coefficients);
        double by_parts[2];
        median_regression((const double *)x, y, COUNT_OF(y), 2, by_parts);
        for (size_t group = 0; group < 2; group++) {
            assert_close(by_parts[group], coefficients[group], 1e-6);
            assert_close(coefficients[group],
                         quantile_of(COPY(test_memory, double, y + group * SIZE, SIZE), SIZE, 0.5),
                         1e-6);
        }
    }
}

TEST(log_gamma_derivatives_match_the_scalar_ones)
{
    enum {
        COUNT = 101
    };
    double x[COUNT];
    double slopes[COUNT];
    double curvatures[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        x[i] = 0.005 * pow(1.15, (double)i);
    }
    for (simd_level level = 0; level <= simd_widest(); level++) {
        KERNEL_FOR(log_gamma_derivatives, level)(x, COUNT, slopes, curvatures);
        for (size_t i = 0; i < COUNT; i++) {
            assert_close(slopes[i], log_gamma_slope(x[i]), 1e-10);
            assert_close(curvatures[i], log_gamma_curvature(x[i]), 1e-10);
        }
    }
}

RUN_TESTS(CASE(log_gamma_derivatives_match_the_scalar_ones),
          CASE(matched_gamma_quantiles_have_the_same_tail),
          CASE(gamma_quantiles_in_the_body_match_to_nine_digits),
          CASE(condensed_values_give_the_same_sums),
          CASE(prior_evidence_is_the_sum_over_the_other_draws),
          CASE(a_median_regression_on_groups_gives_their_medians))
