/* DESeq2 and the rivals of DEXUS against the packages' own results on the fixture. */
#include "support/fixture.h"

#include "methods/registry.h"
#include "numeric/order.h"
#include "stats/testing/adjust.h"

#include <gsl/gsl_statistics_double.h>

static const double *recorded(const char *name, const char *column)
{
    return fixture_column("rivals", text_format(test_memory, "%s_%s", name, column), NULL);
}

static double rank_correlation(const double *ours, const double *theirs, size_t genes)
{
    double *x = NEW(test_memory, double, genes);
    double *y = NEW(test_memory, double, genes);
    size_t count = 0;
    for (size_t gene = 0; gene < genes; gene++) {
        x[count] = isnan(ours[gene]) ? -HUGE_VAL : ours[gene];
        y[count] = theirs[gene];
        count += isnan(theirs[gene]) ? 0 : 1;
    }
    assert_true(count > 350);
    return gsl_stats_correlation(ranks_of(test_memory, x, count), 1,
                                 ranks_of(test_memory, y, count), 1, count);
}

static double calls(const double *adjusted, size_t genes)
{
    double count = 0;
    for (size_t gene = 0; gene < genes; gene++) {
        count += adjusted[gene] <= 0.1;
    }
    return count;
}

static workspace *first_five_samples(void)
{
    const size_t samples[] = {0, 1, 2, 3, 4};
    const study *whole = fixture_study();
    study *few = NEW(test_memory, study, 1);
    *few = study_select(test_memory, whole, samples, 5);
    return workspace_of(few, (design_request){.formula = test_scalar("~ group")});
}

TEST(pvalues_match)
{
    const struct {
        const method *chosen;
        const char *settings, *name;
        workspace *shared;
        double tolerance, share;
    } cases[] = {
        {&deseq2_method, "{}", "deseq2", fixture_workspace("~ group"), 0.02, 0.99},
        {&deseq2_method, "{}", "deseq2_paired", fixture_workspace("~ batch + group"), 0.02, 0.99},
        {&deseq2_method, "{fit: local}", "deseq2_local", fixture_workspace("~ batch + group"), 0.05,
         0.95},
        {&deseq2_method, "{}", "deseq2_few", first_five_samples(), 0.02, 0.98},
        {&dss_method, "{}", "dss", fixture_workspace("~ group"), 0.05, 0.98}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const gene_results results =
            run_method(cases[i].chosen, cases[i].settings, cases[i].shared);
        const double agreeing = share_agreeing(results.pvalue, recorded(cases[i].name, "pvalue"),
                                               results.genes, cases[i].tolerance);
        if (!(agreeing >= cases[i].share)) {
            fail_msg("%s: only %.4f of the p-values agree", cases[i].name, agreeing);
        }
    }
}

TEST(deseq2_treats_outliers_and_low_means_as_its_package_does)
{
    const gene_results results = run_method(&deseq2_method, "{}", fixture_workspace("~ group"));
    /* The third gene's outlier is in the group of seven. */
    assert_close(extra_column(&results, "replaced")[2], 1, 0);
    const double *pvalues = recorded("deseq2", "pvalue");
    const double *adjusted = recorded("deseq2", "padj");
    for (size_t gene = 0; gene < results.genes; gene++) {
        assert_int_equal(isnan(results.pvalue[gene]) != 0, isnan(pvalues[gene]) != 0);
    }
    /* The threshold can turn on a single call, so it is tested on the package's own p-values. */
    double *ours = NEW(test_memory, double, results.genes);
    adjust_after_filtering(pvalues + 1, results.mean + 1, results.genes - 1, 0.1, ours + 1);
    for (size_t gene = 1; gene < results.genes; gene++) {
        assert_as_recorded(ours[gene], adjusted[gene], 1e-6);
    }
    assert_close(calls(results.padj, results.genes), calls(adjusted, results.genes), 1);

    workspace *shared = fixture_workspace("~ group");
    counts_row(&shared->counts, 9)[1] = 1e5;
    assert_string_equal(run_method(&deseq2_method, "{}", shared).status[9], "count-outlier");
    assert_null(run_method(&deseq2_method, "{outliers: false}", shared).status[9]);
}

TEST(a_wald_test_of_several_coefficients_does_not_depend_on_the_baseline)
{
    const gene_results first = run_method(&deseq2_method, "{}", fixture_workspace("~ group + arm"));
    const design_request other = {.formula = test_scalar("~ group + arm"),
                                  .baselines = test_yaml("{arm: none}")};
    const gene_results second =
        run_method(&deseq2_method, "{}", workspace_of(fixture_study(), other));
    for (size_t gene = 1; gene < first.genes; gene++) {
        assert_close(first.statistic[gene], second.statistic[gene], 1e-4);
        assert_close(first.pvalue[gene], exp(-first.statistic[gene] / 2), 1e-12);
    }
}

TEST(scores_and_calls_match)
{
    const struct {
        const method *chosen;
        const char *formula, *name;
        double correlation;
        bool has_fdr;
    } cases[] = {{&degseq_method, "~ group", "degseq", 0.9999, false},
                 {&noiseq_method, "~ group", "noiseq", 0.9999, false},
                 {&poissonseq_method, "~ group", "poissonseq", 0.99, true},
                 {&poissonseq_method, "~ arm", "poissonseq_arm", 0.99, true},
                 {&samseq_method, "~ group", "samseq", 0.95, true},
                 {&samseq_method, "~ arm", "samseq_arm", 0.95, true},
                 {&bayseq_method, "~ group", "bayseq", 0.97, true},
                 {&bayseq_method, "~ arm", "bayseq_arm", 0.97, true}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        /* NOISeq's TMM takes the first sample as its reference, so neither side normalises. */
        const gene_results results = run_method(
            cases[i].chosen, cases[i].chosen == &noiseq_method ? "{normalization: none}" : "{}",
            fixture_workspace(cases[i].formula));
        const double correlation =
            rank_correlation(results.score, recorded(cases[i].name, "score"), results.genes);
        if (!(correlation >= cases[i].correlation)) {
            fail_msg("%s: the rank correlation is %.4f", cases[i].name, correlation);
        }
        assert_int_equal(results.has_own_fdr, cases[i].has_fdr);
        if (cases[i].has_fdr) {
            const double expected = calls(recorded(cases[i].name, "padj"), results.genes);
            assert_close(calls(results.padj, results.genes), expected, 3 + 0.2 * expected);
        }
    }
}

RUN_TESTS(CASE(pvalues_match), CASE(deseq2_treats_outliers_and_low_means_as_its_package_does),
          CASE(a_wald_test_of_several_coefficients_does_not_depend_on_the_baseline),
          CASE(scores_and_calls_match))
