/* What each hard scenario puts in is recovered from its counts, by moments or by GSL's regression.
 * Most have so many reads that a log count is its log mean. */
#include "support/check.h"
#include "support/simulate.h"

#include "numeric/order.h"
#include "simulators/registry.h"
#include "stats/describe/typical_bcv.h"

#include <gsl/gsl_fit.h>
#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>
#include <string.h>

enum {
    GENES = 4000
};

static const char *exact_settings(const char *settings)
{
    return text_format(test_memory, "{genes: %d, mean: 1e8, dispersion: 1, %s}", GENES, settings);
}

/* With log2 of each count over the genes' common mean in place of the counts. */
static dataset log_ratios(const char *settings, size_t replicate)
{
    const dataset data = simulate(&gamma_poisson_simulator, exact_settings(settings), replicate);
    for (size_t i = 0; i < GENES * data.counts.samples; i++) {
        data.counts.values[i] = log2(data.counts.values[i] / 1e8);
    }
    return data;
}

static double covariance(const dataset *data, size_t first, size_t second)
{
    const count_table *table = &data->counts;
    return gsl_stats_covariance(table->values + first, table->samples, table->values + second,
                                table->samples, GENES);
}

static const char *field(const dataset *data, size_t sample, const char *column)
{
    const size_t found = sheet_column(data->samples, column);
    assert_true(found < data->samples->columns);
    return sheet_field(data->samples, sample, found);
}

/* The last character of each field. */
static const char *levels(const dataset *data, const char *column)
{
    char *marks = NEW(test_memory, char, data->counts.samples + 1);
    for (size_t i = 0; i < data->counts.samples; i++) {
        const char *level = field(data, i, column);
        marks[i] = level[strlen(level) - 1];
    }
    return marks;
}

/* Samples covary by sd^2 if the sheet gives them one level, and otherwise not at all. */
static void assert_shared_by_level(const dataset *data, const char *column, double sd)
{
    for (size_t i = 0; i < data->counts.samples; i++) {
        for (size_t j = 0; j <= i; j++) {
            const bool is_shared = text_equal(field(data, i, column), field(data, j, column));
            assert_close(covariance(data, i, j) / (sd * sd), is_shared, 0.1);
        }
    }
}

static double de_genes(const dataset *data)
{
    double count = 0;
    for (size_t gene = 0; gene < data->counts.genes; gene++) {
        count += data->truth.log2fc[gene] != 0;
    }
    return count;
}

TEST(batches_have_their_effects)
{
    const dataset data = log_ratios("batch_sd: 0.7, batches: 3, group_sizes: [6, 3]", 1);
    assert_string_equal(levels(&data, "batch"), "112233123");
    assert_string_equal(data.model->formula, "~ batch + group");
    assert_shared_by_level(&data, "batch", 0.7);
}

TEST(confounding_is_the_correlation_of_batch_and_group)
{
    for (int fifths = 0; fifths <= 5; fifths++) {
        const dataset data = simulate(
            &gamma_poisson_simulator,
            text_format(test_memory, "{genes: 1, batch_sd: 1, confounding: %g, design: ~ group}",
                        fifths / 5.0),
            1);
        double batches[20];
        double groups[20];
        for (size_t i = 0; i < 20; i++) {
            batches[i] = levels(&data, "batch")[i];
            groups[i] = levels(&data, "group")[i];
        }
        assert_close(gsl_stats_correlation(batches, 1, groups, 1, 20), fifths / 5.0, 1e-9);
    }
    const dataset odd = log_ratios("batch_sd: 1, group_sizes: [5, 5]", 1);
    assert_string_equal(levels(&odd, "batch"), "1122211222");
}

TEST(a_covariate_has_its_shift_and_its_slopes)
{
    const dataset data =
        log_ratios("covariate_sd: 0.4, covariate_shift: 1.5, group_sizes: [8, 8]", 1);
    assert_string_equal(data.model->formula, "~ numeric(covariate) + group");
    assert_int_equal(data.model->columns, 3);
    double values[16];
    for (size_t i = 0; i < 16; i++) {
        values[i] = strtod(field(&data, i, "covariate"), NULL);
    }
    assert_close(mean_of(values + 8, 8) - mean_of(values, 8), 1.5, 1e-3);
    assert_close(gsl_stats_pvariance(values, 1, 8, values + 8, 1, 8), 1, 1e-3);
    double *slopes = NEW(test_memory, double, GENES);
    for (size_t gene = 0; gene < GENES; gene++) {
        double slope_variance = 0;
        double squares = 0;
        gsl_fit_mul(values, 1, counts_row(&data.counts, gene), 1, 16, &slopes[gene],
                    &slope_variance, &squares);
        assert_close(squares, 0, 1e-4);
    }
    assert_close(gsl_stats_sd(slopes, 1, GENES), 0.4, 0.02);
}

TEST(a_subjects_samples_share_its_effects)
{
    const dataset data =
        log_ratios("subject_sd: 0.6, samples_per_subject: 3, group_sizes: [6, 5]", 1);
    assert_string_equal(levels(&data, "subject"), "11122233344");
    assert_string_equal(data.model->formula, "~ group");
    assert_shared_by_level(&data, "subject", 0.6);
}

TEST(blocks_take_unequal_groups)
{
    const dataset matched = log_ratios("block_sd: 0.5, group_sizes: [3, 6]", 1);
    assert_string_equal(levels(&matched, "block"), "123123123");
    assert_shared_by_level(&matched, "block", 0.5);
    const dataset incomplete = log_ratios("block_sd: 0.5, blocks: 5, group_sizes: [3, 5]", 1);
    assert_string_equal(levels(&incomplete, "block"), "12312345");
    assert_shared_by_level(&incomplete, "block", 0.5);
}

TEST(outlying_samples_are_noisy_and_differ_between_datasets)
{
    double times_outlying[6] = {0};
    for (size_t replicate = 1; replicate <= 20; replicate++) {
        const dataset data =
            log_ratios("outlier_sd: 0.8, outlier_samples: 2, group_sizes: [3, 3]", replicate);
        for (size_t i = 0; i < 6; i++) {
            const double sd = sqrt(covariance(&data, i, i));
            assert_close(sd, sd > 0.4 ? 0.8 : 0, 0.04);
            times_outlying[i] += sd > 0.4;
        }
        assert_close(sum_of(times_outlying, 6), 2 * (double)replicate, 0);
    }
    assert_true(gsl_stats_min(times_outlying, 1, 6) > 0);
}

/* With k factors, two genes' squared correlation is 1/k on average. */
TEST(hidden_factors_correlate_the_genes)
{
    const size_t counts[] = {1, 4};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const dataset data = log_ratios(
            text_format(test_memory, "hidden_sd: 0.5, hidden_factors: %zu, group_sizes: [200, 200]",
                        counts[i]),
            1);
        double mean_square = 0;
        for (size_t gene = 1; gene < GENES; gene++) {
            mean_square += pow(gsl_stats_correlation(counts_row(&data.counts, gene - 1), 1,
                                                     counts_row(&data.counts, gene), 1, 400),
                               2) /
                           (GENES - 1);
        }
        assert_close(mean_square, 1 / (double)counts[i], 0.03);
        assert_close(gsl_stats_sd(data.counts.values, 1, (size_t)GENES * 400), 0.5, 0.06);
        assert_int_equal(data.samples->columns, 2);
    }
}

static const char all_effects[] =
    "block_sd: 0.3, batch_sd: 0.3, confounding: 0.5, covariate_sd: 0.3, covariate_shift: 1, "
    "subject_sd: 0.3, hidden_sd: 0.3, outlier_sd: 1, group_sizes: [8, 14], de_genes: 100";

TEST(combined_effects_leave_the_truth_alone_under_any_design)
{
    const char *const designs[] = {"~ block + batch + numeric(covariate) + group", "~ group",
                                   "~ batch + group", "~ ns(covariate, 2) + group",
                                   "~ group + (1 | subject)"};
    const dataset first = simulate(&gamma_poisson_simulator, exact_settings(all_effects), 1);
    assert_string_equal(first.model->formula, designs[0]);
    for (size_t i = 0; i < COUNT_OF(designs); i++) {
        const char *settings =
            text_format(test_memory, "%s, design: '%s'", all_effects, designs[i]);
        const dataset data = simulate(&gamma_poisson_simulator, exact_settings(settings), 1);
        assert_memory_equal(data.counts.values, first.counts.values, sizeof(double) * GENES * 22);
        assert_close(de_genes(&data), 100, 0);
        assert_close(gsl_stats_max(data.truth.log2fc, 1, GENES), 1, 0);
    }
}

TEST(combined_effects_add_up)
{
    const dataset data = log_ratios(
        "block_sd: 0.3, batch_sd: 0.4, confounding: 0.5, subject_sd: 0.5, group_sizes: [8, 8]", 1);
    assert_string_equal(levels(&data, "block"), "1122334411223344");
    assert_string_equal(levels(&data, "batch"), "1111112211222222");
    assert_close(covariance(&data, 0, 1), 0.09 + 0.16 + 0.25, 0.04);
    assert_close(covariance(&data, 0, 8), 0.09 + 0.16, 0.04);
    assert_close(covariance(&data, 2, 10), 0.09, 0.04);
}

TEST(a_tested_covariate_has_its_slopes_as_the_truth)
{
    const dataset data = log_ratios("covariate_sd: 0.4, test: covariate", 1);
    const double first = strtod(field(&data, 0, "covariate"), NULL);
    for (size_t gene = 0; gene < GENES; gene++) {
        assert_close(counts_row(&data.counts, gene)[0], data.truth.log2fc[gene] * first, 0.002);
    }
}

TEST(blocks_that_lie_within_batches_stand_for_them)
{
    const dataset data = log_ratios("block_sd: 0.3, batch_sd: 0.3, group_sizes: [4, 4]", 1);
    assert_string_equal(data.model->formula, "~ block + group");
    assert_close(de_genes(&data), 0, 0);
}

TEST(options_that_cannot_work_are_refused)
{
    const char *const cases[][2] = {
        {"{confounding: 0.5}", "'confounding' has no effect without 'batch_sd'"},
        {"{hidden_factors: 3}", "without 'hidden_sd'"},
        {"{batch_sd: 1, confounding: 1}", "is confounded with batch"},
        {"{block_sd: 1, blocks: 11}", "the largest group has only 10 samples"},
        {"{outlier_sd: 1, outlier_samples: 21}", "only 20 samples"},
        {"{preset: human-cohort, counts: counts.tsv}", "not both"}};
    simulation prepared;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(try_scenario(&gamma_poisson_simulator, cases[i][0], &prepared), cases[i][1]);
    }
    assert_refused(
        try_scenario(&mixture_simulator, "{conditions: per-gene, batch_sd: 1}", &prepared),
        "needs groups that all genes share");
}

static double bcv_of(const char *settings)
{
    const dataset data = simulate(&gamma_poisson_simulator,
                                  text_format(test_memory, "{genes: %d, %s}", GENES, settings), 1);
    return typical_bcv(test_memory, &data.counts, data.model);
}

TEST(the_measured_bcv_is_the_root_of_phi)
{
    assert_close(bcv_of("phi: 0.01, mean: 150, group_sizes: [2, 2]"), 0.1, 0.01);
    assert_close(bcv_of("phi: 0.36, mean: 1000, library_sd: 1"), 0.6, 0.03);
    assert_close(bcv_of("phi: 0.04, mean: 500, batch_sd: 1, de_share: 0.5, fold_change: 3"), 0.2,
                 0.01);
    assert_nan(bcv_of("group_sizes: [1, 1]"));
    assert_nan(bcv_of("mean: 1"));
}

TEST(presets_have_their_tables_bcvs_and_yield_to_options)
{
    assert_close(bcv_of("preset: cell-culture"), 0.12, 0.015);
    assert_close(bcv_of("preset: inbred-animals"), 0.14, 0.015);
    assert_close(bcv_of("preset: human-cohort"), 0.3, 0.03);
    assert_close(bcv_of("preset: human-cohort, phi: 0.01"), 0.1, 0.01);
    const dataset data = log_ratios("preset: human-cohort, library_sd: 0, group_sizes: [1]", 1);
    assert_close(gsl_stats_max(data.counts.values, 1, GENES), 0, 0.002);
    const dataset at_one_mean =
        simulate(&gamma_poisson_simulator, "{preset: inbred-animals, mean: 14.4}", 1);
    assert_close(sqrt(quantile_of(at_one_mean.truth.dispersion, 10000, 0.5)), 0.262, 0.01);
}

RUN_TESTS(CASE(batches_have_their_effects), CASE(confounding_is_the_correlation_of_batch_and_group),
          CASE(a_covariate_has_its_shift_and_its_slopes),
          CASE(a_subjects_samples_share_its_effects), CASE(blocks_take_unequal_groups),
          CASE(outlying_samples_are_noisy_and_differ_between_datasets),
          CASE(hidden_factors_correlate_the_genes),
          CASE(combined_effects_leave_the_truth_alone_under_any_design),
          CASE(combined_effects_add_up), CASE(a_tested_covariate_has_its_slopes_as_the_truth),
          CASE(blocks_that_lie_within_batches_stand_for_them),
          CASE(options_that_cannot_work_are_refused), CASE(the_measured_bcv_is_the_root_of_phi),
          CASE(presets_have_their_tables_bcvs_and_yield_to_options))
