#include "support/fixture.h"

#include "metrics/monte_carlo.h"
#include "metrics/scoring.h"
#include "stats/testing/adjust.h"

#include <string.h>

#define NA NOT_AVAILABLE

/* `de` has a D for each DE gene and a ? for each unknown one, or is NULL if the truth is unknown.
 */
static measurements score(const double *pvalues, size_t genes, const char *de)
{
    gene_results results = results_new(test_memory, genes);
    gene_truth truth = de ? truth_all_null(test_memory, genes) : (gene_truth){0};
    truth.is_unknown = NEW(test_memory, bool, genes);
    truth.mean_count = NEW(test_memory, double, genes);
    for (size_t gene = 0; gene < genes; gene++) {
        results.pvalue[gene] = pvalues[gene];
        results.score[gene] = -log10(pvalues[gene]);
        results.status[gene] =
            isnan(pvalues[gene]) ? (gene % 2 ? GENE_FILTERED : GENE_ALL_ZERO) : NULL;
        if (de) {
            truth.is_de[gene] = de[gene] == 'D';
            truth.is_unknown[gene] = de[gene] == '?';
        }
    }
    adjust_benjamini_hochberg(pvalues, genes, results.padj);
    return measure_all(test_memory, &truth, &results,
                       (threshold_list){(const double[]){0.01, 0.05, 0.1}, 3});
}

/* Eight genes are tested, so the adjusted p-values are
 *     0.0008  0.016  0.032  0.06  0.48  0.48  0.48  0.96. */
static const double worked[] = {0.0001, 0.004, 0.012, 0.03, 0.42, 0.42, 0.33, 0.96, NA, NA};
static const char worked_truth[] = "D-DD-D---D";

TEST(calls_in_a_worked_case)
{
    const measurements scores = score(worked, 10, worked_truth);
    const struct {
        metric_id metric;
        double expected[3];
    } table[] = {{METRIC_calls, {1, 3, 4}},
                 {METRIC_efdr, {0, 1. / 3, 1. / 4}},
                 {METRIC_any_discovery, {0, 1, 1}},
                 {METRIC_sensitivity, {1. / 5, 2. / 5, 3. / 5}},
                 {METRIC_specificity, {1, 4. / 5, 4. / 5}},
                 {METRIC_precision, {1, 2. / 3, 3. / 4}},
                 {METRIC_f_measure, {1. / 3, 1. / 2, 2. / 3}},
                 {METRIC_type1, {1. / 4, 1. / 4, 1. / 4}}};
    const double levels[] = {0.01, 0.05, 0.1};
    for (size_t i = 0; i < 3 * COUNT_OF(table); i++) {
        assert_close(measurements_get(&scores, table[i / 3].metric, levels[i % 3]),
                     table[i / 3].expected[i % 3], 1e-15);
    }
    assert_close(measurements_get(&scores, METRIC_efdr, 0.02), 0.5, 0);
    assert_close(measurements_get(&scores, METRIC_type1, 1e-5), 0, 0);
    assert_close(measurements_get(&scores, METRIC_untested, NA), 0.2, 0);
    assert_close(measurements_get(&scores, METRIC_filtered, NA), 0.1, 0);
}

TEST(ranking_and_uniformity_in_the_same_case)
{
    const measurements scores = score(worked, 10, worked_truth);
    /* The DE genes beat 5, 4, 4, 2 and 0 null genes, and two of them tie with one. */
    assert_close(measurements_get(&scores, METRIC_auc, NA), 16. / 25, 1e-15);
    assert_close(measurements_get(&scores, METRIC_roc, 0.1), 0.2, 1e-15);
    assert_close(measurements_get(&scores, METRIC_roc, 0.3), 0.6, 1e-15);
    assert_close(measurements_get(&scores, METRIC_roc, 0.5), 0.7, 1e-15);
    /* The null p-values are 0.004, 0.33, 0.42 and 0.96; R's ks.test gives the p-value. */
    assert_close(measurements_get(&scores, METRIC_ks_statistic, NA), 0.75 - 0.42, 1e-15);
    assert_close(measurements_get(&scores, METRIC_ks_pvalue, NA), 0.67330408, 1e-7);
    assert_close(measurements_get(&scores, METRIC_pvalue_density, 0.05), 20 * 4. / 8, 0);
    assert_close(measurements_get(&scores, METRIC_pvalue_density, 0.45), 20 * 2. / 8, 0);
}

TEST(unknown_genes_count_in_no_rate)
{
    const measurements scores = score(worked, 10, "D-?D-D?-?D");
    assert_close(measurements_get(&scores, METRIC_calls, 0.05), 3, 0);
    assert_close(measurements_get(&scores, METRIC_efdr, 0.05), 1. / 2, 0);
    assert_close(measurements_get(&scores, METRIC_efdr_by_mean, 0), 1. / 2, 0);
    assert_close(measurements_get(&scores, METRIC_sensitivity, 0.05), 1. / 4, 0);
    assert_close(measurements_get(&scores, METRIC_specificity, 0.05), 2. / 3, 1e-15);
    assert_close(measurements_get(&scores, METRIC_type1, 0.05), 1. / 3, 0);
    assert_close(measurements_get(&scores, METRIC_type1_by_mean, 0), 1. / 3, 0);
    /* The four DE genes beat 3, 2, 1.5 and 0 of the three null genes. */
    assert_close(measurements_get(&scores, METRIC_auc, NA), 6.5 / 12, 1e-15);
    const measurements no_nulls = score(worked, 10, "D?????????");
    assert_nan(measurements_get(&no_nulls, METRIC_auc, NA));
}

TEST(calls_are_judged_against_held_out_samples)
{
    const gene_truth truth = {.held_out_log2fc = (double[]){2, -1, 0.1, -3, NA, 1},
                              .held_out_pvalue = (double[]){0.01, 0.01, 0.5, 0.04, NA, 0.01}};
    gene_results results = results_new(test_memory, 6);
    results.padj = (double[]){0.02, 0.02, 0.02, 0.02, 0.02, 0.08};
    const measurements no_estimates = measure_all(test_memory, &truth, &results, standard_levels);
    assert_nan(measurements_get(&no_estimates, METRIC_confirmed_calls, NA));
    results.log2fc = (double[]){1, 1, 1, -1, 1, 1};
    const measurements scores = measure_all(test_memory, &truth, &results, standard_levels);
    assert_close(measurements_get(&scores, METRIC_confirmed, 0.05), 2. / 4, 0);
    assert_close(measurements_get(&scores, METRIC_confirmed, 0.1), 3. / 5, 0);
    assert_close(measurements_get(&scores, METRIC_opposite_sign, 0.05), 1. / 4, 0);
    assert_close(measurements_get(&scores, METRIC_opposite_sign_calls, 0.05), 1, 0);
    assert_close(measurements_get(&scores, METRIC_confirmed_calls, 0.01), 0, 0);
    assert_nan(measurements_get(&scores, METRIC_confirmed, 0.01));
    assert_nan(measurements_get(&scores, METRIC_efdr, NA));
}

TEST(the_ranking_at_the_true_fdr_and_after_the_filter)
{
    /* Down the ranking: D - D D - and then a tie of a D with a null. One D is filtered. */
    const measurements scores = score(worked, 10, worked_truth);
    assert_close(measurements_get(&scores, METRIC_sensitivity_at_fdr, 0.1), 1. / 5, 0);
    assert_close(measurements_get(&scores, METRIC_auc_after_filter, NA), 15.5 / 20, 1e-15);
    /* One null gene in 20 is 5%, though the shorter lists that have it are over that. */
    double pvalues[23];
    for (size_t i = 0; i < COUNT_OF(pvalues); i++) {
        pvalues[i] = (double)(i + 1) / 100;
    }
    const char *const de = "DD-DDDDDDDDDDDDDDDDD-D-";
    const measurements ranked = score(pvalues, 23, de);
    assert_close(measurements_get(&ranked, METRIC_sensitivity_at_fdr, 0.01), 2. / 20, 0);
    assert_close(measurements_get(&ranked, METRIC_sensitivity_at_fdr, 0.05), 19. / 20, 0);
    assert_close(measurements_get(&ranked, METRIC_sensitivity_at_fdr, 0.1), 1, 0);
    pvalues[20] = pvalues[19];
    const measurements tied = score(pvalues, 23, de);
    assert_close(measurements_get(&tied, METRIC_sensitivity_at_fdr, 0.05), 2. / 20, 0);
}

TEST(evenly_spread_pvalues_lie_on_the_qq_diagonal)
{
    enum {
        GENES = 1000
    };
    double pvalues[GENES];
    for (size_t i = 0; i < GENES; i++) {
        pvalues[i] = ((double)i + 0.5) / (double)GENES;
    }
    const measurements scores = score(pvalues, GENES, NEW(test_memory, char, GENES));
    assert_close(measurements_get(&scores, METRIC_null_quantile, 1), 1, 1e-4);
    assert_close(measurements_get(&scores, METRIC_null_quantile, 2), 2, 1e-3);
    assert_nan(measurements_get(&scores, METRIC_null_quantile, 3.25));
}

TEST(undefined_metrics_are_absent_not_zero)
{
    const measurements all_null = score(worked + 4, 4, "----");
    const metric_id need_de[] = {METRIC_sensitivity, METRIC_precision, METRIC_f_measure,
                                 METRIC_auc,         METRIC_de_ratio,  METRIC_roc};
    for (size_t i = 0; i < COUNT_OF(need_de); i++) {
        assert_nan(measurements_get(&all_null, need_de[i], NA));
    }
    assert_close(measurements_get(&all_null, METRIC_efdr, 0.05), 0, 0);
    const measurements unknown = score(worked, 10, NULL);
    assert_close(measurements_get(&unknown, METRIC_calls, 0.05), 3, 0);
    assert_nan(measurements_get(&unknown, METRIC_efdr, NA));
    assert_nan(measurements_get(&unknown, METRIC_type1, NA));
    assert_nan(storey_pi0(worked, 4));
}

TEST(a_score_is_called_above_its_cutoffs_and_has_no_pvalue_metrics)
{
    gene_results results = results_new(test_memory, 5);
    memcpy(results.score, (const double[]){0.3, 0.1, 0.06, 0.01, NA}, 5 * sizeof(double));
    results.cutoffs = (const double[]){0.1, 0.05, 0.1};
    results.cutoff_count = 3;
    const gene_truth truth = {.is_de = (bool[]){true, false, true, false, true}};
    const measurements scores =
        measure_all(test_memory, &truth, &results, (threshold_list){(const double[]){0.01}, 1});
    assert_close(measurements_get(&scores, METRIC_sensitivity, 0.1), 1. / 3, 0);
    assert_close(measurements_get(&scores, METRIC_specificity, 0.1), 1, 0);
    assert_close(measurements_get(&scores, METRIC_sensitivity, 0.05), 2. / 3, 0);
    assert_close(measurements_get(&scores, METRIC_specificity, 0.05), 0.5, 0);
    assert_close(measurements_get(&scores, METRIC_auc, NA), 0.5, 1e-15);
    assert_nan(measurements_get(&scores, METRIC_calls, 0.01));
    const metric_id need_pvalues[] = {METRIC_efdr,          METRIC_efdr_q, METRIC_fdr_mse,
                                      METRIC_type1,         METRIC_pi0,    METRIC_ks_pvalue,
                                      METRIC_pvalue_density};
    for (size_t i = 0; i < COUNT_OF(need_pvalues); i++) {
        assert_nan(measurements_get(&scores, need_pvalues[i], NA));
    }
}

TEST(qvalues_and_their_metrics_match_r)
{
    size_t genes = 0;
    const double *p = fixture_column("qvalue", "p", &genes);
    const double *bh = fixture_column("qvalue", "bh", NULL);
    const double *q = fixture_column("qvalue", "q", NULL);
    const double pi0 = fixture_column("qvalue", "pi0", NULL)[0];
    /* R's search for three degrees of freedom stops about this near. */
    const double tolerance = 1e-4;
    double *adjusted = NEW(test_memory, double, genes);
    char *de = NEW(test_memory, char, genes);
    adjust_benjamini_hochberg(p, genes, adjusted);
    const double our_pi0 = storey_pi0(p, genes);
    assert_close(our_pi0, pi0, tolerance);
    for (size_t gene = 0; gene < genes; gene++) {
        assert_close(adjusted[gene] / bh[gene], 1, 1e-9);
        assert_close(our_pi0 * adjusted[gene] / q[gene], 1, 2 * tolerance);
        de[gene] = gene < 400 ? 'D' : '-';
    }
    const measurements scores = score(p, genes, de);
    double squared_error = 0;
    for (int step = 1; step <= 40; step++) {
        double called[2] = {0, 0};
        for (size_t gene = 0; gene < genes; gene++) {
            called[gene < 400] += q[gene] <= step / 200.;
        }
        const double efdr = called[0] / (called[0] + called[1]);
        assert_close(measurements_get(&scores, METRIC_efdr_q, step / 200.), efdr, 1e-15);
        squared_error += pow(efdr - step / 200., 2) / 40;
    }
    assert_close(measurements_get(&scores, METRIC_fdr_mse, NA), squared_error, 1e-12);
    assert_close(measurements_get(&scores, METRIC_pi0, NA), pi0, tolerance);
    assert_close(measurements_get(&scores, METRIC_de_ratio, NA), (double)genes * (1 - pi0) / 400,
                 3 * tolerance);
}

TEST(de_ratio_counts_the_genes_that_gave_pi0)
{
    enum {
        GENES = 1000,
        DE_GENES = 200
    };
    gene_results results = results_new(test_memory, GENES);
    gene_truth truth = truth_all_null(test_memory, GENES);
    for (size_t gene = 0; gene < GENES; gene++) {
        truth.is_de[gene] = gene < DE_GENES;
        results.pvalue[gene] =
            gene < DE_GENES ? 1e-9 : ((double)gene - (double)DE_GENES + 0.5) / (GENES - DE_GENES);
        /* As after DESeq2's independent filtering, only some genes have an adjusted p-value. */
        results.padj[gene] = gene % 2 ? results.pvalue[gene] : NA;
    }
    results.has_own_fdr = true;
    const measurements scores = measure_all(test_memory, &truth, &results, (threshold_list){0});
    assert_close(measurements_get(&scores, METRIC_pi0, NA), 0.8, 1e-9);
    assert_close(measurements_get(&scores, METRIC_de_ratio, NA), 1, 1e-8);
}

static estimate estimate_of(const double *values, size_t count)
{
    running_mean mean = {0};
    for (size_t i = 0; i < count; i++) {
        running_mean_add(&mean, values[i]);
    }
    return running_mean_estimate(&mean);
}

TEST(monte_carlo_errors_and_intervals)
{
    const estimate tight = estimate_of((const double[]){0.048, 0.05, 0.052, 0.054}, 4);
    assert_close(tight.mean, 0.051, 1e-15);
    assert_close(tight.mcse, sqrt(20e-6 / 3 / 4), 1e-15);
    assert_close(share_interval(tight, 0.95).high, 0.051 + 3.182 * tight.mcse, 3e-4);
    assert_nan(estimate_of((const double[]){0.3}, 1).mcse);
    /* Exact binomial bounds, for no events and for nothing but. */
    assert_close(share_interval((estimate){0, 0, 10}, 0.95).high, 1 - pow(0.025, 0.1), 1e-9);
    assert_close(share_interval((estimate){1, 0, 10}, 0.95).low, pow(0.025, 0.1), 1e-9);
    const estimate one_in_five = estimate_of((const double[]){0, 0, 1, 0, 0}, 5);
    assert_close(share_interval(one_in_five, 0.95).low, 1 - pow(0.975, 0.2), 1e-9);
}

TEST(verdicts)
{
    assert_int_equal(judge_rate((estimate){0.058, 0.0002, 50}, 0.06), VERDICT_HELD);
    assert_int_equal(judge_rate((estimate){0.062, 0.0002, 50}, 0.06), VERDICT_EXCEEDED);
    assert_int_equal(judge_rate((estimate){0.05, 0.006, 50}, 0.06), VERDICT_UNCLEAR);
    /* With no event the upper bound is 1 - 0.025^(1/n), which passes 0.06 at n = 59.6. */
    assert_int_equal(judge_rate((estimate){0, 0, 59}, 0.06), VERDICT_UNCLEAR);
    assert_int_equal(judge_rate((estimate){0, 0, 60}, 0.06), VERDICT_HELD);
    /* One false call in 20 datasets proves no more than none does. */
    assert_int_equal(judge_rate((estimate){0.001, 0.001, 20}, 0.06), VERDICT_UNCLEAR);
    assert_int_equal(judge_rate((estimate){NA, NA, 0}, 0.06), VERDICT_NONE);
}

TEST(more_replicates_never_reverse_a_verdict)
{
    for (int thousandths = 40; thousandths <= 80; thousandths++) {
        const double mean = thousandths / 1000.;
        const verdict right = thousandths < 60   ? VERDICT_HELD
                              : thousandths > 60 ? VERDICT_EXCEEDED
                                                 : VERDICT_UNCLEAR;
        verdict judged = VERDICT_UNCLEAR;
        for (int replicates = 10; replicates <= 100000; replicates *= 10) {
            const verdict earlier = judged;
            judged = judge_rate((estimate){mean, 0.015 / sqrt(replicates), replicates}, 0.06);
            assert_true(judged == right || (judged == VERDICT_UNCLEAR && earlier == judged));
        }
        assert_int_equal(judged, right);
    }
}

RUN_TESTS(CASE(the_ranking_at_the_true_fdr_and_after_the_filter),
          CASE(unknown_genes_count_in_no_rate), CASE(calls_are_judged_against_held_out_samples),
          CASE(a_score_is_called_above_its_cutoffs_and_has_no_pvalue_metrics),
          CASE(calls_in_a_worked_case), CASE(ranking_and_uniformity_in_the_same_case),
          CASE(evenly_spread_pvalues_lie_on_the_qq_diagonal),
          CASE(undefined_metrics_are_absent_not_zero), CASE(qvalues_and_their_metrics_match_r),
          CASE(monte_carlo_errors_and_intervals), CASE(de_ratio_counts_the_genes_that_gave_pi0),
          CASE(verdicts), CASE(more_replicates_never_reverse_a_verdict))
