/* The metrics of estimates, against worked cases and the normal law. */
#include "support/check.h"

#include "base/stream.h"
#include "metrics/bounds.h"
#include "metrics/scoring.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

#define NA NOT_AVAILABLE

TEST(a_worked_case)
{
    /* The last four are unknown, of unknown size, untested, and estimated as infinite. */
    const gene_truth truth = {.is_de = (bool[]){true, true, true, false, true, true, true, true},
                              .is_unknown =
                                  (bool[]){false, false, false, false, true, false, false, false},
                              .log2fc = (double[]){2, -2, 1, 0, 1, NA, 1, 3},
                              .mean_count = (double[]){500, 500, 5, 5, 5, 5, 5, 5}};
    gene_results results = results_new(test_memory, 8);
    results.log2fc = (double[]){1.5, -1.5, -1, 1, -9, -9, NA, HUGE_VAL};
    results.ci_low = (double[]){1, -1.75, -2, -1, 0, 0, NA, NA};
    results.ci_high = (double[]){2, -1.25, 0, 3, 9, 9, NA, NA};
    results.padj = (double[]){0.001, 0.02, 0.02, 0.02, 0.02, 0.02, NA, 0.02};
    results.status[6] = GENE_FILTERED;
    const measurements scores = measure_all(test_memory, &truth, &results, standard_levels);
    const struct row {
        metric_id metric;
        double threshold, value;
    } expected[] = {{METRIC_log2fc_bias, NA, -3. / 3},
                    {METRIC_log2fc_shift, NA, -1. / 4},
                    {METRIC_log2fc_rmse, NA, sqrt(5.5 / 4)},
                    {METRIC_coverage, NA, 2. / 4},
                    {METRIC_ci_width, NA, 7.5 / 4},
                    {METRIC_sign_error, 0.01, 0},
                    {METRIC_sign_error, 0.05, 1. / 4},
                    {METRIC_log2fc_bias_by_mean, 100, -0.5},
                    {METRIC_log2fc_rmse_by_mean, 1, sqrt(5. / 2)},
                    {METRIC_coverage_by_mean, 1, 1. / 2},
                    {METRIC_sign_error_by_mean, 1, 1. / 2},
                    {METRIC_log2fc_bias_by_effect, 1, -2},
                    {METRIC_log2fc_rmse_by_effect, 2, 0.5},
                    {METRIC_coverage_by_effect, 1, 0},
                    {METRIC_sign_error_by_effect, 1, 1}};
    for (const struct row *row = expected; row < expected + COUNT_OF(expected); row++) {
        assert_close(measurements_get(&scores, row->metric, row->threshold), row->value, 1e-15);
    }
    assert_nan(measurements_get(&scores, METRIC_log2fc_rmse_by_effect, 0));

    results.profiles = &(gene_profile){0};
    const measurements unsupervised = measure_all(test_memory, &truth, &results, standard_levels);
    assert_nan(measurements_get(&unsupervised, METRIC_log2fc_bias, NA));
}

enum {
    GENES = 40000
};

static const double sd = 0.8;

/* Effects of 1 and -1 in turn. An estimate is normal about slope x effect + shift, and is called
 * when its interval leaves out 0. */
static measurements score_normal(double slope, double shift)
{
    gene_truth truth = truth_all_null(test_memory, GENES);
    gene_results results = results_new(test_memory, GENES);
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "estimates", 0);
    for (size_t gene = 0; gene < GENES; gene++) {
        truth.is_de[gene] = true;
        truth.log2fc[gene] = gene % 2 ? 1 : -1;
        const double found = slope * truth.log2fc[gene] + shift + gsl_ran_gaussian(random, sd);
        results.log2fc[gene] = found;
        results.ci_low[gene] = found - 1.96 * sd;
        results.ci_high[gene] = found + 1.96 * sd;
        results.padj[gene] = 2 * gsl_cdf_ugaussian_Q(fabs(found) / sd);
    }
    return measure_all(test_memory, &truth, &results, standard_levels);
}

/* Each tolerance is at least four standard errors. */
TEST(normal_estimates_match_closed_forms)
{
    const double slopes[] = {1, 0.25, -1};
    for (size_t i = 0; i < COUNT_OF(slopes); i++) {
        const measurements scores = score_normal(slopes[i], 0);
        const double bias = slopes[i] - 1;
        assert_close(measurements_get(&scores, METRIC_log2fc_bias, NA), bias, 0.016);
        assert_close(measurements_get(&scores, METRIC_log2fc_shift, NA), 0, 0.016);
        assert_close(measurements_get(&scores, METRIC_log2fc_rmse, NA), hypot(bias, sd), 0.016);
        assert_close(measurements_get(&scores, METRIC_coverage, NA),
                     gsl_cdf_ugaussian_P(1.96 - bias / sd) - gsl_cdf_ugaussian_P(-1.96 - bias / sd),
                     0.01);
        /* The type S error of Gelman and Carlin (2014). */
        const double wrong = gsl_cdf_ugaussian_P(-1.96 - slopes[i] / sd);
        const double right = gsl_cdf_ugaussian_Q(1.96 - slopes[i] / sd);
        assert_close(measurements_get(&scores, METRIC_sign_error, 0.05), wrong / (wrong + right),
                     0.035);
    }
    const measurements shifted = score_normal(1, 0.3);
    assert_close(measurements_get(&shifted, METRIC_log2fc_shift, NA), 0.3, 0.016);
    assert_close(measurements_get(&shifted, METRIC_log2fc_bias, NA), 0, 0.016);
}

TEST(a_bias_that_never_varied_may_be_negative)
{
    const interval plausible = metric_interval((estimate){-2, 0, 100}, SCALE_SIGNED, 0.95);
    assert_true(plausible.low < -2 && plausible.high > -2);
}

RUN_TESTS(CASE(a_worked_case), CASE(normal_estimates_match_closed_forms),
          CASE(a_bias_that_never_varied_may_be_negative))
