/* edgeR, DESeq and limma against the packages' own results on the fixture. */
#include "support/fixture.h"

#include "methods/registry.h"

static const char paired[] = "~ batch + group";
static const char by_arm[] = "~ numeric(age) + group + arm";

static void assert_pvalues(const gene_results *results, const char *column, double tolerance,
                           double share)
{
    const double agreeing = share_agreeing(results->pvalue, fixture_column("methods", column, NULL),
                                           results->genes, tolerance);
    if (!(agreeing >= share)) {
        fail_msg("%s: %.4f of the p-values are within %g", column, agreeing, tolerance);
    }
}

static void assert_column(const double *values, const char *column, double tolerance)
{
    size_t genes = 0;
    const double *expected = fixture_column("methods", column, &genes);
    for (size_t gene = 1; gene < genes; gene++) {
        assert_close(values[gene], expected[gene], tolerance * fmax(1, fabs(expected[gene])));
    }
}

TEST(pvalues_match)
{
    const struct {
        const method *chosen;
        const char *settings, *formula, *column;
        double tolerance, share;
    } cases[] = {
        /* The packages' local smoothers interpolate coarsely, so these agree less closely. */
        {&edger_lrt_method, "{}", paired, "lrt", 0.02, 0.99},
        {&edger_lrt_method, "{}", by_arm, "lrt_arm", 0.02, 0.99},
        {&edger_lrt_method, "{trend: bins, prior_df: 20}", paired, "lrt_bins", 0.02, 0.99},
        {&edger_ql_method, "{}", paired, "ql", 0.02, 0.99},
        {&edger_ql_method, "{}", by_arm, "ql_arm", 0.02, 0.99},
        {&deseq_method, "{fit: local, sharing: fit-only}", "~ group", "deseq_local", 0.05, 0.95},
        {&deseq_method, "{}", "~ group", "deseq", 0.01, 1},
        {&deseq_method, "{pooling: blind, sharing: fit-only}", "~ group", "deseq_blind", 0.01, 1},
        {&edger_lrt_method, "{trend: none}", paired, "lrt_flat", 1e-3, 1},
        {&edger_exact_method, "{}", "~ group", "exact", 0.02, 0.99},
        {&deseq_method, "{pooling: per-condition, sharing: gene-est-only}", "~ group", "deseq_own",
         1e-5, 1},
        {&voom_method, "{}", paired, "voom", 1e-4, 1},
        {&voom_method, "{}", by_arm, "voom_arm", 1e-4, 1},
        {&limma_method, "{normalization: tmm}", paired, "limma", 1e-7, 1},
        {&limma_method, "{normalization: tmm, trend: true}", by_arm, "limma_trend", 1e-7, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const gene_results results =
            run_method(cases[i].chosen, cases[i].settings, fixture_workspace(cases[i].formula));
        assert_pvalues(&results, cases[i].column, cases[i].tolerance, cases[i].share);
        assert_string_equal(results.status[0], "all-zero");
        /* The second gene is zero throughout one group. */
        assert_true(isfinite(results.log2fc[1]));
        assert_true(cases[i].formula == by_arm ||
                    (results.log2fc[1] > 3 && results.pvalue[1] < 1e-3));
    }
}

TEST(contrasts_fold_changes_and_fit_match)
{
    const gene_results contrast =
        run_method(&edger_lrt_method, "{}", fixture_contrast(by_arm, "arm[low] - arm[none]"));
    assert_pvalues(&contrast, "lrt_contrast", 0.02, 0.99);
    const gene_results lrt = run_method(&edger_lrt_method, "{}", fixture_workspace(paired));
    assert_column(lrt.log2fc, "lrt_log2fc", 0.01);
    assert_column(extra_column(&lrt, "gof_statistic"), "lrt_gof", 0.05);
    assert_column(run_method(&voom_method, "{}", fixture_workspace(paired)).log2fc, "voom_log2fc",
                  1e-4);
    assert_column(run_method(&voom_method, "{f_test: exact}", fixture_workspace(by_arm)).statistic,
                  "voom_exact_f", 1e-3);
}

TEST(common_dispersions_match)
{
    const char *const cases[][3] = {{"cox-reid", "cox_reid", paired},
                                    {"pearson", "pearson", paired},
                                    {"deviance", "deviance", paired},
                                    {"conditional", "conditional", "~ group"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *settings =
            text_format(test_memory, "{dispersion: common, estimator: %s}", cases[i][0]);
        const gene_results results =
            run_method(&edger_lrt_method, settings, fixture_workspace(cases[i][2]));
        /* edgeR gives degrees of freedom to some counts that are fitted by 0; we do not. */
        assert_column(extra_column(&results, "dispersion"), cases[i][1],
                      text_equal(cases[i][0], "pearson") ? 2e-3 : 1e-4);
    }
}

TEST(dispersions_from_a_subset_ignore_the_other_samples)
{
    const char *const settings =
        "{normalization: total, dispersion_from: group=a, dispersion: common}";
    workspace *shared = fixture_workspace("~ batch * group");
    const gene_results before = run_method(&edger_lrt_method, settings, shared);
    /* Swapping two genes' counts in a sample of group b keeps its total. */
    workspace *changed = fixture_workspace("~ batch * group");
    const double moved = counts_row(&changed->counts, 2)[1];
    counts_row(&changed->counts, 2)[1] = counts_row(&changed->counts, 0)[1];
    counts_row(&changed->counts, 0)[1] = moved;
    const gene_results after = run_method(&edger_lrt_method, settings, changed);
    assert_close(extra_column(&after, "dispersion")[5], extra_column(&before, "dispersion")[5],
                 1e-12);
    assert_true(after.pvalue[2] != before.pvalue[2]);
}

TEST(designs_with_nothing_left_for_variation_are_refused)
{
    const char *const counts =
        "gene,a1,a2,b1,b2\ng1,5,9,30,2\ng2,50,70,44,91\ng3,500,410,380,720\n";
    const char *const samples = "sample,pair,group\na1,1,a\na2,2,a\nb1,1,b\nb2,2,b\n";
    workspace *shared = workspace_from_text(counts, samples, "~ pair * group");
    gene_results results;
    assert_refused(try_method(&voom_method, "{}", shared, &results),
                   "no residual degrees of freedom");
    assert_refused(try_method(&edger_lrt_method, "{}", shared, &results), "dispersion_from=");
    assert_refused(try_method(&edger_ql_method, "{dispersion_from: group=a}", shared, &results),
                   "no residual");
    assert_refused(try_method(&edger_lrt_method, "{dispersion_from: sample=a1}", shared, &results),
                   "0 residual");
    assert_refused(try_method(&edger_lrt_method, "{dispersion_from: group=c}", shared, &results),
                   "no sample has");
    assert_ok(try_method(&edger_lrt_method, "{dispersion_from: group=a}", shared, &results));
    assert_refused(
        try_method(&edger_ql_method, "{prior_df: 3}", fixture_workspace(paired), &results),
        "no effect");
    assert_refused(try_method(&edger_lrt_method, "{dispersion: common, estimator: conditional}",
                              fixture_workspace(paired), &results),
                   "one-way");
}

RUN_TESTS(CASE(pvalues_match), CASE(contrasts_fold_changes_and_fit_match),
          CASE(common_dispersions_match), CASE(dispersions_from_a_subset_ignore_the_other_samples),
          CASE(designs_with_nothing_left_for_variation_are_refused))
