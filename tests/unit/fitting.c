/* The solvers behind the methods, against slow oracles and their own conditions of optimality. */
#include "support/fixture.h"

#include "base/stream.h"
#include "numeric/distributions/special.h"
#include "numeric/fitting/median_regression.h"
#include "numeric/fitting/normal_mixture.h"
#include "stats/glm/glm.h"
#include "stats/testing/split_test.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

static long double log_nb(double k, nb_count law)
{
    return (long double)(lgamma(k + law.size) - lgamma(k + 1) +
                         k * log(law.mean / (law.mean + law.size)));
}

static double summed_split_test(nb_count first, nb_count second)
{
    const size_t total = (size_t)(first.count + second.count);
    const bool is_low = first.count * second.mean < second.count * first.mean;
    const long double observed = log_nb(first.count, first) + log_nb(second.count, second);
    long double all = 0;
    long double tail = 0;
    for (size_t k = 0; k <= total; k++) {
        const long double term =
            expl(log_nb((double)k, first) + log_nb((double)(total - k), second) - observed);
        all += term;
        tail += (is_low ? (double)k <= first.count : (double)k >= first.count) ? term : 0;
    }
    return fmin((double)(2 * tail / all), 1);
}

TEST(the_split_test_matches_a_sum_over_every_split)
{
    for (uint64_t trial = 0; trial < 150; trial++) {
        stream source;
        gsl_rng *random = stream_open(&source, (digest){0}, "split", trial);
        const double total = round(pow(10, gsl_ran_flat(random, 0, 5.2)));
        const double share = gsl_ran_flat(random, 0.2, 0.8);
        const double seen = round(total * (trial % 10 == 0 ? 0
                                           : trial % 2     ? gsl_rng_uniform(random)
                                                           : share + 0.01));
        const nb_count first = {seen, share * total, pow(10, gsl_ran_flat(random, -1.5, 3))};
        const nb_count second = {total - seen, (1 - share) * total,
                                 pow(10, gsl_ran_flat(random, -1.5, 3))};
        const double expected = summed_split_test(first, second);
        assert_close(split_test(first, second), expected, 1e-5 * expected + 1e-290);
    }
}

TEST(huge_totals_reach_the_beta_limit)
{
    const double pvalue = split_test((nb_count){3e11, 1, 20}, (nb_count){7e11, 1, 20});
    assert_close(pvalue / (2 * gsl_cdf_beta_P(0.3, 20, 20)), 1, 1e-4);
}

TEST(glm_scores_vanish_at_every_level)
{
    workspace *shared = fixture_workspace("~ batch + numeric(age) + group");
    const design *model = shared->model;
    glm_data data = {.counts = &shared->counts, .model = model};
    assert_ok(scaling_of(shared, NORMALIZATION_TMM, &data.scaled, test_why));
    glm_job job = glm_job_for(&data, NULL);
    job.factors = (const double[]){0.3};
    job.means = NEW(test_memory, double, job.rows.count * 12);
    job.deviance = NEW(test_memory, double, job.rows.count);
    job.residual_df = NEW(test_memory, double, job.rows.count);
    for (int level = (int)simd_widest(); level >= 0; level--) {
        KERNEL_FOR(nb_glm, level)(&job, 0, job.rows.count);
        for (size_t gene = 0; gene < job.rows.count; gene++) {
            double deviance = 0;
            double scores[12];
            for (size_t i = 0; i < 12; i++) {
                const double y = counts_row(&shared->counts, gene)[i];
                const double mean = job.means[gene * 12 + i];
                deviance += 2 * ((y > 0 ? y * log(y / mean) : 0) -
                                 (y + 1 / 0.3) * log((1 + 0.3 * y) / (1 + 0.3 * mean)));
                scores[i] = (y - mean) / (1 + 0.3 * mean);
            }
            assert_close(job.deviance[gene], deviance, 1e-8);
            assert_close(sqrt(5 * blocked_fitted_squares(&model->blocked, scores)), 0, 5e-4);
        }
        /* The second gene has reads only in the five samples of group b, which fix four columns. */
        assert_close(job.residual_df[0], 0, 0);
        assert_close(job.residual_df[1], 1, 0);
        assert_close(job.residual_df[2], 7, 0);
    }
}

TEST(median_regression_finds_the_best_line_through_two_points)
{
    enum {
        COUNT = 41
    };
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "line", 0);
    double x[2 * COUNT];
    double y[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        x[2 * i] = 1;
        x[2 * i + 1] = gsl_rng_uniform(random);
        y[i] = 3 - 2 * x[2 * i + 1] + gsl_ran_cauchy(random, 0.5);
    }
    double least = HUGE_VAL;
    double best_slope = 0;
    for (size_t a = 0; a < COUNT; a++) {
        for (size_t b = 0; b < a; b++) {
            const double slope = (y[a] - y[b]) / (x[2 * a + 1] - x[2 * b + 1]);
            double loss = 0;
            for (size_t i = 0; i < COUNT; i++) {
                loss += fabs(y[i] - y[a] - slope * (x[2 * i + 1] - x[2 * a + 1]));
            }
            best_slope = loss < least ? slope : best_slope;
            least = fmin(least, loss);
        }
    }
    double coefficients[2];
    median_regression(x, y, COUNT, 2, coefficients);
    assert_close(coefficients[1], best_slope, 1e-6);
}

TEST(a_normal_mixture_follows_a_heavy_tailed_law)
{
    enum {
        COUNT = 4000
    };
    double *sorted = NEW(test_memory, double, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        sorted[i] = student_quantile(((double)i + 0.5) / (double)COUNT, 5);
    }
    const normal_mixture mixture = normal_mixture_fit(sorted, COUNT);
    for (int percent = 3; percent < 100; percent += 6) {
        assert_close(normal_mixture_quantile(&mixture, percent / 100., 50),
                     student_quantile(percent / 100., 5), percent < 99 ? 0.1 : 0.2);
    }
}

RUN_TESTS(CASE(the_split_test_matches_a_sum_over_every_split),
          CASE(huge_totals_reach_the_beta_limit), CASE(glm_scores_vanish_at_every_level),
          CASE(median_regression_finds_the_best_line_through_two_points),
          CASE(a_normal_mixture_follows_a_heavy_tailed_law))
