/* deseq2's likelihood-ratio test and standard errors against the package's, on the fixture. */
#include "support/fixture.h"

#include "methods/deseq/noise_tallies.h"
#include "methods/registry.h"
#include "numeric/distributions/special.h"

TEST(likelihood_ratios_match)
{
    const struct {
        const char *formula, *column;
    } cases[] = {
        {"~ batch + group", "lrt_paired"}, {"~ group + arm", "lrt_arm"}, {"~ group", "lrt_group"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const gene_results results =
            run_method(&deseq2_method, "{test: lrt}", fixture_workspace(cases[i].formula));
        const double *expected = fixture_column("deseq2", cases[i].column, NULL);
        assert_close(share_agreeing(results.pvalue, expected, results.genes, 0.03), 1, 0.02);
    }
}

TEST(a_contrast_is_tested_against_the_design_without_it)
{
    const gene_results term =
        run_method(&deseq2_method, "{test: lrt}", fixture_workspace("~ batch + group"));
    const gene_results contrast = run_method(
        &deseq2_method, "{test: lrt}", fixture_contrast("~ group + batch", "group[a] - group[b]"));
    for (size_t gene = 0; gene < term.genes; gene++) {
        assert_as_recorded(contrast.statistic[gene], term.statistic[gene], 1e-4);
    }
}

TEST(standard_errors_match_under_either_test)
{
    const double *expected = fixture_column("deseq2", "se_paired", NULL);
    const char *const settings[] = {"{}", "{test: lrt}"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const gene_results results =
            run_method(&deseq2_method, settings[i], fixture_workspace("~ batch + group"));
        /* A few genes' dispersions differ from the package's, which stops short of the maximum. */
        double agreeing = 0;
        for (size_t gene = 0; gene < results.genes; gene++) {
            agreeing += is_close(results.se[gene], expected[gene], 0.01 * expected[gene]);
        }
        assert_close(agreeing / (double)results.genes, 1, 0.02);
    }
}

/* The chance that log(chi-square/df) plus a normal variable is under `edge`. */
static double noise_below(double edge, double df, double deviation)
{
    double sum = 0;
    double weights = 0;
    for (int node = -20; node <= 20; node++) {
        const double z = node / 4.0;
        const double weight = exp(-z * z / 2);
        sum += weight * (1 - chi_square_upper(df * exp(edge - deviation * z), df));
        weights += weight;
    }
    return sum / weights;
}

TEST(the_noise_tallies_follow_their_laws)
{
    for (int df = 1; df <= NOISE_MOST_DF; df++) {
        double pearson = 0;
        double bins = 0;
        for (int step = 0; step < NOISE_VARIANCES; step++) {
            const double deviation = sqrt(noise_variance(step));
            double below = noise_below(-10, df, deviation);
            for (int bin = 0; bin < NOISE_BINS; bin++) {
                const double share = noise_below(0.5 * (bin + 1) - 10, df, deviation) - below;
                const double gap = noise_tallies[df - 1][step][bin] - (double)NOISE_DRAWS * share;
                if ((double)NOISE_DRAWS * share > 5) {
                    pearson += gap * gap / ((double)NOISE_DRAWS * share * (1 - share));
                    bins++;
                }
                below += share;
            }
        }
        assert_close(pearson / bins, 1, 4 * sqrt(2 / bins));
    }
}

RUN_TESTS(CASE(the_noise_tallies_follow_their_laws), CASE(likelihood_ratios_match),
          CASE(a_contrast_is_tested_against_the_design_without_it),
          CASE(standard_errors_match_under_either_test))
