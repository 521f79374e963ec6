#include "methods/common/moderated_test.h"

#include "numeric/distributions/f_tails.h"
#include "numeric/distributions/special.h"
#include "stats/glm/glm.h"
#include "stats/testing/intervals.h"
#include "stats/testing/moderation.h"
#include "stats/testing/squeeze.h"

/* The p-value is the chance of an estimate as large when the true change is at the threshold. */
static void test_threshold(double least_log2fc, double df, size_t gene, gene_results *results)
{
    const double size = fabs(results->log2fc[gene]);
    const double beyond = (size - least_log2fc) / results->se[gene];
    const double opposite = (size + least_log2fc) / results->se[gene];
    results->statistic[gene] = beyond > 0 ? copysign(beyond, results->log2fc[gene]) : 0;
    results->pvalue[gene] = fmin(student_upper(beyond, df) + student_upper(opposite, df), 1);
}

void moderated_test(arena *memory, const design *model, const linear_fits *fits,
                    test_settings settings, gene_results *results)
{
    report_coefficients(memory, model, fits->coefficients, 1, results);
    double *variances = results_add_column(memory, results, "variance");
    double *df = results_add_column(memory, results, "df");
    double *ratios = missing_values(memory, results->genes);
    for (size_t gene = 0; gene < results->genes; gene++) {
        const double variance = fits->variance[gene];
        const double total_df = fits->df[gene];
        if (results->status[gene]) {
            continue;
        }
        variances[gene] = variance;
        df[gene] = total_df;
        if (model->tested == 1) {
            results->se[gene] = fits->unit_error[gene] * sqrt(variance);
        }
        if (settings.least_log2fc > 0) {
            test_threshold(settings.least_log2fc, total_df, gene, results);
            continue;
        }
        const double f = fits->explained[gene] / ((double)model->tested * variance);
        results->statistic[gene] =
            model->tested == 1 ? copysign(sqrt(f), results->log2fc[gene]) : f;
        ratios[gene] = f;
    }
    if (settings.least_log2fc == 0) {
        const f_degrees numerator = {settings.numerator_df, (double)model->tested};
        f_tails(&(f_ratios){results->genes, ratios, numerator, {.each = df}}, results->pvalue);
    }
    if (model->tested == 1) {
        intervals_set(results, df);
    }
}

/* The genes' df, with `otherwise` for those that have a status. */
static double *df_of_tested(arena *memory, const linear_fits *fits, const gene_results *results,
                            double otherwise)
{
    double *df = NEW(memory, double, results->genes);
    for (size_t gene = 0; gene < results->genes; gene++) {
        df[gene] = results->status[gene] ? otherwise : fits->df[gene];
    }
    return df;
}

/* No gene gets more df than all the tested ones have together. */
static void take_posteriors(const linear_fits *fits, squeezed_variances squeezed,
                            gene_results *results)
{
    double pooled_df = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        pooled_df += results->status[gene] ? 0 : fits->df[gene];
    }
    for (size_t gene = 0; gene < results->genes; gene++) {
        fits->variance[gene] = squeezed.posterior[gene];
        fits->df[gene] = fmin(fits->df[gene] + squeezed.prior_df[gene], pooled_df);
        if (!results->status[gene] && !(fits->variance[gene] > 1e-24 && fits->df[gene] > 0)) {
            results->status[gene] = fits->df[gene] > 0 ? GENE_CONSTANT : GENE_NO_RESIDUAL_DF;
        }
    }
}

void moderate_by_moments(const linear_fits *fits, const double *trend_by, gene_results *results)
{
    arena scratch = {0};
    const moderated_variances moderated =
        moderate_variances(&scratch, fits->variance, df_of_tested(&scratch, fits, results, 0),
                           trend_by, results->genes);
    take_posteriors(fits, squeezed_by_one_prior(&scratch, moderated, results->genes), results);
    arena_free(&scratch);
}

void moderate_unequal(const linear_fits *fits, bool is_robust, gene_results *results)
{
    arena scratch = {0};
    const squeeze_request request = {.genes = results->genes,
                                     .variances = fits->variance,
                                     .df = df_of_tested(&scratch, fits, results, NOT_AVAILABLE),
                                     .is_robust = is_robust,
                                     .by_moments_if_equal = true};
    take_posteriors(fits, squeeze_variances(&scratch, request), results);
    arena_free(&scratch);
}
