#include "support/fixture.h"

#include "methods/registry.h"

#include <gsl/gsl_cdf.h>

static const char three_and_three[] = "sample,group\na1,a\nb1,b\na2,a\nb2,b\na3,a\nb3,b\n";

TEST(wilcoxon_matches_r_with_and_without_ties)
{
    const char *const cases[][2] = {{"{}", "wilcoxon"}, {"{normalization: none}", "wilcoxon_raw"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const gene_results results =
            run_method(&wilcoxon_method, cases[i][0], fixture_workspace("~ group"));
        const double *expected = fixture_column("genes", cases[i][1], NULL);
        for (size_t gene = 0; gene < results.genes; gene++) {
            assert_as_recorded(results.pvalue[gene], expected[gene], 1e-9);
        }
        assert_string_equal(results.status[0], "all-zero");
        assert_true(results.log2fc[1] > 5 && isfinite(results.log2fc[1]));
    }
}

static double enumerated_pvalue(const double *counts, const design *model)
{
    double observed = 0;
    double total = 0;
    for (size_t i = 0; i < 12; i++) {
        observed += model->group_of[i] ? counts[i] : 0;
        total += counts[i];
    }
    double hits = 0;
    for (unsigned mask = 0; mask < 1U << 12; mask++) {
        double sum = 0;
        for (size_t i = 0; i < 12; i++) {
            sum += mask >> i & 1 ? counts[i] : 0;
        }
        hits += __builtin_popcount(mask) == 5 &&
                fabs(12 * sum - 5 * total) >= fabs(12 * observed - 5 * total);
    }
    return hits / 792;
}

TEST(permutation_matches_a_plain_enumeration)
{
    workspace *shared = fixture_workspace("~ group");
    const gene_results all = run_method(&permutation_method, "{normalization: none}", shared);
    const gene_results some =
        run_method(&permutation_method, "{normalization: none, permutations: 700}", shared);
    for (size_t gene = 1; gene < 100; gene++) {
        const double exact = enumerated_pvalue(counts_row(&shared->counts, gene), shared->model);
        if (!all.status[gene]) {
            assert_close(all.pvalue[gene], exact, 1e-12);
            assert_close(some.pvalue[gene], exact, 1. / 700 + 4 * sqrt(exact * (1 - exact) / 700));
            assert_close(remainder(some.pvalue[gene] * 701, 1), 0, 1e-9);
            assert_true(some.pvalue[gene] > 0);
        }
    }
}

TEST(pt_is_a_wald_test_of_the_fitted_means)
{
    /* These groups vary less than a Poisson, so their fitted variance is their mean. */
    workspace *shared = workspace_from_text(
        "gene,a1,b1,a2,b2,a3,b3\nsteady,10,20,11,21,9,19\nabsent,0,4,0,4,0,4\nnone,0,0,0,0,0,0\n",
        three_and_three, "~ group");
    const gene_results linear = run_method(&pt_method, "{normalization: none}", shared);
    assert_close(linear.statistic[0], 10 / sqrt(10. / 3 + 20. / 3), 1e-12);
    assert_close(linear.pvalue[0], 2 * gsl_cdf_ugaussian_Q(sqrt(10)), 1e-12);
    assert_close(linear.log2fc[0], 1, 1e-12);
    assert_close(linear.statistic[1], 4 / sqrt(4. / 3), 1e-12);
    assert_close(linear.log2fc[1], log2(4 / (0.5 / 3)), 1e-12);
    assert_string_equal(linear.status[2], "all-zero");
    assert_true(isnan(linear.pvalue[2]) && isnan(linear.padj[2]) && isnan(linear.score[2]));
    const gene_results logs = run_method(&pt_method, "{normalization: none, scale: log}", shared);
    assert_close(logs.statistic[0], log(2) / sqrt(1. / 30 + 1. / 60), 1e-12);
    assert_close(logs.statistic[1], linear.statistic[1], 0);
}

TEST(pt_uses_each_groups_own_dispersion)
{
    const gene_results results = run_method(&pt_method, "{}", fixture_workspace("~ group"));
    const size_t gene = 2;
    const double a = extra_column(&results, "mean_a")[gene];
    const double b = extra_column(&results, "mean_b")[gene];
    const double variance = extra_column(&results, "dispersion_a")[gene] * a / 7 +
                            extra_column(&results, "dispersion_b")[gene] * b / 5;
    assert_close(results.statistic[gene], (b - a) / sqrt(variance), 1e-12);
    /* The outlier in group a gives it a heavy tail. */
    assert_true(extra_column(&results, "shape_a")[gene] > 0.3);
}

TEST(two_group_methods_refuse_what_they_cannot_honour)
{
    for (const method *const *entry = all_methods; *entry; entry++) {
        gene_results results;
        if ((*entry)->designs == TAKES_TWO_GROUPS && !(*entry)->takes_cells) {
            assert_refused(try_method(*entry, "{}", fixture_workspace("~ batch + group"), &results),
                           "cannot honour");
            assert_refused(try_method(*entry, "{}", fixture_workspace("~ numeric(age)"), &results),
                           "cannot honour");
            assert_refused(try_method(*entry, "{}", fixture_workspace("~ arm"), &results), "has 3");
        }
    }
}

RUN_TESTS(CASE(wilcoxon_matches_r_with_and_without_ties),
          CASE(permutation_matches_a_plain_enumeration),
          CASE(pt_is_a_wald_test_of_the_fitted_means), CASE(pt_uses_each_groups_own_dispersion),
          CASE(two_group_methods_refuse_what_they_cannot_honour))
