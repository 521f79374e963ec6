/* The moderation of variances against limma 3.63.2's, and the kernels under it. */
#include "support/fixture.h"

#include "numeric/distributions/special.h"
#include "stats/testing/squeeze.h"

static double *recorded(const char *name, const char *suffix)
{
    return fixture_column("squeeze", text_format(test_memory, "%s%s", name, suffix), NULL);
}

TEST(every_prior_matches_limma)
{
    /* limma finds the likelihood's peak to about a thousandth of the prior df. */
    const struct {
        const char *name, *sample;
        bool has_trend, is_robust;
        double tolerance;
    } cases[] = {{"unequal", "unequal", false, false, 2e-3},
                 {"unequal_trend", "unequal", true, false, 2e-3},
                 {"unequal_robust", "unequal", false, true, 2e-3},
                 {"unequal_trend_robust", "unequal", true, true, 2e-3},
                 {"equal_robust", "equal", false, true, 1e-4},
                 {"equal_trend_robust", "equal", true, true, 1e-4},
                 {"tight_robust", "tight", false, true, 1e-4}};
    size_t genes = 0;
    const double *levels = fixture_column("squeeze", "level", &genes);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const squeezed_variances ours = squeeze_variances(
            test_memory, (squeeze_request){.genes = genes,
                                           .variances = recorded(cases[i].sample, ""),
                                           .df = recorded(cases[i].sample, "_df"),
                                           .covariate = cases[i].has_trend ? levels : NULL,
                                           .is_robust = cases[i].is_robust,
                                           .by_moments_if_equal = true});
        const double *posterior = recorded(cases[i].name, "_posterior");
        const double *prior_df = recorded(cases[i].name, "_prior_df");
        for (size_t gene = 0; gene < genes; gene++) {
            assert_close(ours.posterior[gene] / posterior[gene], 1, cases[i].tolerance);
            assert_close(fmin(ours.prior_df[gene], 1e9) / prior_df[gene], 1,
                         cases[i].tolerance * fmax(1, 1 / prior_df[gene]));
        }
    }
}

TEST(too_few_genes_keep_their_own_variances)
{
    const squeezed_variances ours = squeeze_variances(
        test_memory, (squeeze_request){.genes = 3,
                                       .variances = (const double[]){2, 9, 5},
                                       .df = (const double[]){3, NOT_AVAILABLE, 4},
                                       .is_robust = true});
    assert_close(ours.posterior[0], 2, 0);
    assert_nan(ours.posterior[1]);
    assert_close(ours.posterior[2], 5, 0);
    assert_close(ours.prior_df[2], 0, 0);
}

TEST(the_logs_match_a_plain_loop_at_every_level)
{
    enum {
        COUNT = 19
    };
    for (simd_level level = SIMD_LEVEL_PORTABLE; level <= simd_widest(); level++) {
        double x[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            x[i] = 0.5 + (double)i;
        }
        KERNEL_FOR(take_logs, level)(x, COUNT - 1);
        for (size_t i = 0; i + 1 < COUNT; i++) {
            assert_close(x[i], log(0.5 + (double)i), 1e-14);
        }
        assert_close(x[COUNT - 1], (double)COUNT - 0.5, 0);
    }
}

RUN_TESTS(CASE(every_prior_matches_limma), CASE(too_few_genes_keep_their_own_variances),
          CASE(the_logs_match_a_plain_loop_at_every_level))
