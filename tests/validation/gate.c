/* The gate's verdicts on simulated methods whose error rates are known. */
#include "support/check.h"

#include "base/stream.h"
#include "metrics/bounds.h"
#include "metrics/scoring.h"

#include <gsl/gsl_randist.h>

enum {
    SEEDS = 200,
    REPLICATES = 30,
    GENES = 4000
};

static gate_verdict at_most(estimate found, metric_scale scale, double limit)
{
    return judge_interval(metric_interval(found, scale, 0.95), (interval){-HUGE_VAL, limit});
}

/* How many seeds give each verdict, for uniform p-values times `factor`. */
static void count_verdicts(double factor, double limit, int verdicts[3])
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        stream source;
        gsl_rng *random = stream_open(&source, (digest){0}, "p-values", seed);
        running_mean type1 = {0};
        for (int replicate = 0; replicate < REPLICATES; replicate++) {
            double small = 0;
            for (int gene = 0; gene < GENES; gene++) {
                small += factor * gsl_rng_uniform(random) <= 0.05;
            }
            running_mean_add(&type1, small / (double)GENES);
        }
        verdicts[at_most(running_mean_estimate(&type1), SCALE_SHARE, limit)]++;
    }
    print_message("factor %g, limit %g: %d pass, %d inconclusive, %d fail\n", factor, limit,
                  verdicts[0], verdicts[1], verdicts[2]);
}

TEST(a_calibrated_method_passes_and_a_liberal_one_fails)
{
    int calibrated[3] = {0};
    int liberal[3] = {0};
    int at_the_limit[3] = {0};
    count_verdicts(1, 0.055, calibrated);
    count_verdicts(0.8, 0.055, liberal);
    count_verdicts(0.05 / 0.055, 0.055, at_the_limit);
    assert_true(calibrated[GATE_PASS] >= 0.99 * (double)SEEDS);
    assert_true(liberal[GATE_FAIL] >= 0.99 * (double)SEEDS);
    assert_true(at_the_limit[GATE_PASS] <= 0.06 * (double)SEEDS &&
                at_the_limit[GATE_FAIL] <= 0.06 * (double)SEEDS);
}

TEST(no_events_in_a_few_replicates_is_not_proof)
{
    const estimate clean = {0, 0, 10};
    assert_int_equal(at_most(clean, SCALE_YES_OR_NO, 0.05), GATE_INCONCLUSIVE);
    assert_int_equal(at_most(clean, SCALE_SHARE, 1e-4), GATE_INCONCLUSIVE);
    assert_int_equal(at_most(clean, SCALE_UNBOUNDED, 0.1), GATE_INCONCLUSIVE);
    assert_close(metric_interval(clean, SCALE_YES_OR_NO, 0.95).high, 1 - pow(0.025, 0.1), 1e-9);
    assert_close(replicates_to_settle(clean, SCALE_YES_OR_NO, 0.95, (interval){-HUGE_VAL, 0.05}),
                 ceil(log(0.025) / log(0.95)), 0);
    assert_true(isinf(replicates_to_settle((estimate){0.05, 0.01, 10}, SCALE_SHARE, 0.95,
                                           (interval){-HUGE_VAL, 0.05})));
}

TEST(intervals_match_r)
{
    /* binom.test(3, 20), and t.test on a mean of 100 with a standard error of 2. */
    const interval exact =
        metric_interval((estimate){0.15, sqrt(0.15 * 0.85 / 19), 20}, SCALE_YES_OR_NO, 0.95);
    assert_close(exact.low, 0.03207094, 1e-7);
    assert_close(exact.high, 0.37892683, 1e-7);
    assert_close(metric_interval((estimate){100, 2, 10}, SCALE_UNBOUNDED, 0.95).high,
                 100 + 2 * 2.262157, 1e-5);
}

static estimate draw_mean(gsl_rng *random, double replicates)
{
    running_mean mean = {0};
    while ((double)mean.count < replicates) {
        running_mean_add(&mean, gsl_ran_binomial(random, 0.05, 100) / 100.);
    }
    return running_mean_estimate(&mean);
}

TEST(a_pilot_reaches_the_precision_and_keeps_the_level)
{
    int precise = 0;
    int covering = 0;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        stream source;
        gsl_rng *random = stream_open(&source, (digest){0}, "pilot", seed);
        const estimate found =
            draw_mean(random, replicates_for_precision(draw_mean(random, 20), SCALE_SHARE, 0.002));
        const interval plausible = metric_interval(found, SCALE_SHARE, 0.95);
        precise += found.mcse <= 0.002;
        covering += plausible.low <= 0.05 && plausible.high >= 0.05;
    }
    assert_between(precise, 1400, 1750);
    assert_between(covering, 1870, 1935);
}

/* Over experiments whose datasets each have `calls` calls, false with a chance that is beta about
 * 0.06: the share of wrong verdicts against that limit. The lower `steadiness`, the more skewed. */
static double share_misjudged(unsigned calls, double steadiness, size_t replicates)
{
    enum {
        EXPERIMENTS = 2000
    };
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "verdicts", calls);
    double held = 0;
    double exceeded = 0;
    for (int experiment = 0; experiment < EXPERIMENTS; experiment++) {
        running_mean fdr = {0};
        while (fdr.count < replicates) {
            const double chance = gsl_ran_beta(random, 0.06 * steadiness, 0.94 * steadiness);
            running_mean_add(&fdr, (double)gsl_ran_binomial(random, chance, calls) / calls);
        }
        const verdict judged = judge_rate(running_mean_estimate(&fdr), 0.06);
        held += judged == VERDICT_HELD;
        exceeded += judged == VERDICT_EXCEEDED;
    }
    print_message("%u calls, steadiness %g, %zu replicates: %.1f%% held, %.1f%% exceeded\n", calls,
                  steadiness, replicates, 100 * held / (double)EXPERIMENTS,
                  100 * exceeded / (double)EXPERIMENTS);
    return (held + exceeded) / (double)EXPERIMENTS;
}

/* The level is 0.05, and 0.065 is three standard errors above it. */
TEST(a_rate_at_the_limit_seldom_gets_a_verdict)
{
    for (size_t replicates = 10; replicates <= 100; replicates *= 3) {
        const double steady = share_misjudged(1000, 1e4, replicates);
        assert_true(steady > 0.035 && steady < 0.065);
        assert_true(share_misjudged(50, 1e4, replicates) < 0.065);
        assert_true(share_misjudged(5, 1e4, replicates) < 0.065);
        assert_true(share_misjudged(1, 1e4, replicates) < 0.065);
        assert_true(share_misjudged(200, 20, replicates) < 0.065);
        assert_true(share_misjudged(200, 5, replicates) < 0.065);
        assert_true(share_misjudged(200, 1, replicates) < 0.065);
    }
}

TEST(strata_match_a_worked_case)
{
    gene_truth truth = {.is_de = (bool[]){true, true, true, false, false, false},
                        .log2fc = (double[]){1, -1.2, 0.4, 0, 0, 0},
                        .mean_count = (double[]){10, 99, 1000, 50, 20, 0.5}};
    gene_results results = results_new(test_memory, 6);
    results.pvalue = results.padj = (double[]){0.01, 0.2, 0.05, 0.03, 0.5, 0.9};
    results.status[1] = GENE_FILTERED;
    const measurements scores = measure_all(test_memory, &truth, &results, standard_levels);
    assert_close(measurements_get(&scores, METRIC_sensitivity_by_mean, 10), 0.5, 0);
    assert_close(measurements_get(&scores, METRIC_sensitivity_by_mean, 1000), 1, 0);
    assert_nan(measurements_get(&scores, METRIC_sensitivity_by_mean, 100));
    assert_close(measurements_get(&scores, METRIC_efdr_by_mean, 10), 0.5, 0);
    assert_close(measurements_get(&scores, METRIC_efdr_by_mean, 0), 0, 0);
    assert_nan(measurements_get(&scores, METRIC_efdr_by_mean, 100));
    assert_close(measurements_get(&scores, METRIC_type1_by_mean, 10), 0.5, 0);
    assert_close(measurements_get(&scores, METRIC_type1_by_mean, 0), 0, 0);
    assert_close(measurements_get(&scores, METRIC_sensitivity_by_effect, 1), 0.5, 0);
    assert_close(measurements_get(&scores, METRIC_sensitivity_by_effect, 0), 1, 0);
    assert_close(measurements_get(&scores, METRIC_power, 0.05), 1, 0);
    for (size_t i = 0; i < scores.count; i++) {
        const metric_kind *kind = scores.items[i].metric;
        assert_int_equal(kind->thresholds == THRESHOLD_NONE, isnan(scores.items[i].threshold) != 0);
    }
}

RUN_TESTS(CASE(a_calibrated_method_passes_and_a_liberal_one_fails),
          CASE(no_events_in_a_few_replicates_is_not_proof), CASE(intervals_match_r),
          CASE(a_pilot_reaches_the_precision_and_keeps_the_level),
          CASE(a_rate_at_the_limit_seldom_gets_a_verdict), CASE(strata_match_a_worked_case))
