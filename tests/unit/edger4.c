/* edger4-ql against the package's results on the fixture, and its parts against their definitions.
 */
#include "support/fixture.h"

#include "methods/registry.h"
#include "stats/glm/glm.h"

static const char paired[] = "~ batch + group";
static const char by_arm[] = "~ numeric(age) + group + arm";

/* Every term of the sums, with the probabilities by their recurrence. */
static deviance_law law_by_definition(double mean, double dispersion)
{
    const double size = 1 / dispersion;
    const size_t last = (size_t)(60 + mean + 12 * sqrt(mean) + 40 * mean * sqrt(dispersion) +
                                 40 * mean * dispersion);
    double log_probability = -size * log1p(mean / size);
    double sum = 0, squares = 0;
    for (size_t count = 0; count <= last; count++) {
        const double y = (double)count;
        const double deviance =
            2 * ((y > 0 ? y * log(y / mean) : 0) - (y + size) * log1p((y - mean) / (mean + size)));
        sum += exp(log_probability) * deviance;
        squares += exp(log_probability) * deviance * deviance;
        log_probability += log((y + size) / (y + 1) * mean / (mean + size));
    }
    const double variance = squares - sum * sum;
    return (deviance_law){2 * sum / variance, 2 * sum * sum / variance};
}

static deviance_law deviance_law_at(const deviance_table *table, double log_mean)
{
    return deviance_law_in(table, fmin(fmax(DEVIANCE_PLACE(log_mean), 0), DEVIANCE_PIECES));
}

TEST(the_table_holds_the_moments_of_the_unit_deviance)
{
    const double dispersions[] = {1e-7, 1e-3, 0.02, 0.3, 1, 4};
    for (size_t i = 0; i < COUNT_OF(dispersions); i++) {
        const deviance_table *table = deviance_table_new(test_memory, dispersions[i]);
        for (int place = 0; place < 130; place++) {
            const double log_mean = -30 + 0.29 * place;
            const deviance_law expected = law_by_definition(exp(log_mean), dispersions[i]);
            const deviance_law found = deviance_law_at(table, log_mean);
            assert_close(found.scale / expected.scale, 1, 1e-3);
            assert_close(found.df / expected.df, 1, 1e-3);
        }
    }
}

TEST(at_the_largest_means_the_law_is_that_of_a_gamma_variable)
{
    /* An exponential variable's deviance has mean 2 x Euler's constant and variance 4(pi^2/6 - 1).
     */
    const double mean = 2 * 0.5772156649, variance = 4 * (M_PI * M_PI / 6 - 1);
    const deviance_law exponential = deviance_law_at(deviance_table_new(test_memory, 1), 30);
    assert_close(exponential.scale, 2 * mean / variance, 1e-3);
    assert_close(exponential.df, 2 * mean * mean / variance, 1e-3);
    const deviance_law normal = deviance_law_at(deviance_table_new(test_memory, 1e-7), 30);
    assert_close(normal.scale, 1, 1e-3);
    assert_close(normal.df, 1, 1e-3);
}

/* In a one-way layout a sample's leverage is its share of its group's weight. */
TEST(every_instruction_set_adjusts_the_residuals_by_the_definition)
{
    workspace *shared = fixture_workspace("~ group");
    const design *model = shared->model;
    const size_t genes = shared->counts.genes;
    glm_data data = {.counts = &shared->counts, .model = model};
    assert_ok(scaling_of(shared, NORMALIZATION_TMM, &data.scaled, test_why));
    const glm_adjustment adjusted = {deviance_table_new(test_memory, 0.3), 1.5,
                                     NEW(test_memory, double, genes),
                                     NEW(test_memory, double, genes)};
    const double phi = 0.3 / 1.5;
    glm_job job = glm_job_for(&data, NULL);
    job.factors = &adjusted.table->dispersion;
    job.adjusted = &adjusted;
    job.deviance = NEW(test_memory, double, genes);
    job.means = NEW(test_memory, double, genes * 12);
    for (int level = (int)simd_widest(); level >= 0; level--) {
        KERNEL_FOR(nb_glm, level)(&job, 0, job.rows.count);
        for (size_t gene = 0; gene < genes; gene++) {
            const double *means = job.means + gene * 12;
            double weights[2] = {0}, deviance = 0, df = 0;
            for (size_t i = 0; i < 12; i++) {
                weights[model->group_of[i]] += means[i] / (1 + phi * means[i]);
            }
            for (size_t i = 0; i < 12; i++) {
                const double y = counts_row(data.counts, gene)[i];
                const double mean = means[i];
                if (mean > 0) {
                    const deviance_law law = deviance_law_at(adjusted.table, log(mean / 1.5));
                    deviance += 2 * law.scale *
                                ((y > 0 ? y * log(y / mean) : 0) -
                                 (y + 1 / phi) * log((1 + phi * y) / (1 + phi * mean)));
                    df += law.df * (1 - mean / (1 + phi * mean) / weights[model->group_of[i]]);
                }
            }
            assert_close(adjusted.deviance[gene], deviance, 1e-8);
            assert_close(adjusted.df[gene], df, 1e-8);
        }
    }
}

static void assert_pvalues(const gene_results *results, const char *column)
{
    const double *expected = fixture_column("edger4", column, NULL);
    assert_close(share_agreeing(results->pvalue, expected, results->genes, 0.01), 1, 0.005);
}

static void assert_as_the_package(const char *name, const char *settings, workspace *shared)
{
    const gene_results results = run_method(&edger4_ql_method, settings, shared);
    assert_pvalues(&results, text_format(test_memory, "%s.pvalue", name));
    const char *const columns[] = {"dispersion", "quasi_dispersion", "df", "log2fc"};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const bool is_log = text_equal(columns[i], "log2fc");
        const double *found = is_log ? results.log2fc : extra_column(&results, columns[i]);
        const double *expected =
            fixture_column("edger4", text_format(test_memory, "%s.%s", name, columns[i]), NULL);
        for (size_t gene = 0; gene < results.genes; gene++) {
            if (isnan(expected[gene])) {
                assert_string_equal(results.status[gene], "all-zero");
            } else {
                assert_close(found[gene], expected[gene], is_log ? 0.01 : 0.02 * expected[gene]);
            }
        }
    }
}

TEST(it_matches_the_package)
{
    assert_as_the_package("paired", "{}", fixture_workspace(paired));
}

TEST(the_robust_prior_matches)
{
    assert_as_the_package("robust", "{robust: true}", fixture_workspace(paired));
}

TEST(it_matches_on_small_counts)
{
    workspace *shared = fixture_workspace("~ group");
    for (size_t i = 0; i < shared->counts.genes * shared->counts.samples; i++) {
        shared->counts.values[i] = floor(shared->counts.values[i] / 40);
    }
    assert_as_the_package("sparse", "{}", shared);
}

TEST(terms_and_contrasts_match)
{
    const gene_results term = run_method(&edger4_ql_method, "{}", fixture_workspace(by_arm));
    assert_pvalues(&term, "arm");
    const gene_results contrast =
        run_method(&edger4_ql_method, "{}", fixture_contrast(by_arm, "arm[low] - arm[none]"));
    assert_pvalues(&contrast, "contrast");
}

RUN_TESTS(CASE(the_table_holds_the_moments_of_the_unit_deviance),
          CASE(at_the_largest_means_the_law_is_that_of_a_gamma_variable),
          CASE(every_instruction_set_adjusts_the_residuals_by_the_definition),
          CASE(it_matches_the_package), CASE(the_robust_prior_matches),
          CASE(it_matches_on_small_counts), CASE(terms_and_contrasts_match))
