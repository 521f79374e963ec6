/* Each simulator's datasets against the moments and the truth that its options promise. */
#include "support/fixture.h"
#include "support/simulate.h"

#include "numeric/order.h"
#include "simulators/registry.h"

#include <gsl/gsl_statistics_double.h>

static double column_mean(const dataset *data, size_t sample)
{
    return gsl_stats_mean(data->counts.values + sample, data->counts.samples, data->counts.genes);
}

static double column_variance(const dataset *data, size_t sample)
{
    return gsl_stats_variance(data->counts.values + sample, data->counts.samples,
                              data->counts.genes);
}

TEST(de_genes_change_as_their_truth_says)
{
    const dataset data = simulate(&gamma_poisson_simulator,
                                  "{genes: 500, de_genes: 100, fold_change: 4, up_share: 0.3, "
                                  "mean: 1e6, dispersion: 3, group_sizes: [3, 5]}",
                                  1);
    double up = 0;
    double down = 0;
    for (size_t gene = 0; gene < 500; gene++) {
        const double *counts = counts_row(&data.counts, gene);
        assert_close(log2(mean_of(counts + 3, 5) / mean_of(counts, 3)), data.truth.log2fc[gene],
                     0.02);
        assert_int_equal(data.truth.is_de[gene], data.truth.log2fc[gene] != 0);
        up += data.truth.log2fc[gene] == 2;
        down += data.truth.log2fc[gene] == -2;
    }
    assert_close(up, 30, 0);
    assert_close(down, 70, 0);
}

TEST(the_truth_follows_the_tested_contrast)
{
    const dataset data = simulate(&gamma_poisson_simulator,
                                  "{genes: 400, de_genes: 400, mean: 1e7, dispersion: 1, block_sd: "
                                  "1, group_sizes: [2, 2, 2], contrast: 'group[C] - group[A]'}",
                                  1);
    double de = 0;
    double *block_ratios = NEW(test_memory, double, 400);
    for (size_t gene = 0; gene < 400; gene++) {
        const double *counts = counts_row(&data.counts, gene);
        assert_close(log2(counts[5] / counts[1]), data.truth.log2fc[gene], 0.02);
        de += data.truth.is_de[gene];
        block_ratios[gene] = log2(counts[1] / counts[0]);
    }
    assert_close(de, 200, 40);
    assert_close(gsl_stats_sd(block_ratios, 1, 400), sqrt(2), 0.2);
}

TEST(both_forms_of_dispersion_set_the_variance)
{
    const dataset index =
        simulate(&gamma_poisson_simulator,
                 "{genes: 100000, mean: 50, dispersion: [2, 6], group_sizes: [1, 1]}", 1);
    assert_close(column_variance(&index, 0), 100, 2.5);
    assert_close(column_variance(&index, 1), 300, 7);
    const dataset phi = simulate(&gamma_poisson_simulator,
                                 "{genes: 100000, mean: 50, phi: 0.16, group_sizes: [1]}", 1);
    assert_close(column_variance(&phi, 0), 50 + 0.16 * 2500, 11);
}

TEST(groups_can_share_a_mean_and_differ_in_shape)
{
    const dataset data = simulate(
        &poisson_tweedie_simulator,
        "{genes: 200000, mean: 20, dispersion: 6, shape: [-5, 0.7], group_sizes: [1, 1]}", 1);
    const double shapes[] = {-5, 0.7};
    for (size_t group = 0; group < 2; group++) {
        const double third_cumulant =
            20 * (1 + 3 * 5 + 25 * (2 - shapes[group]) / (1 - shapes[group]));
        assert_close(column_mean(&data, group), 20, 0.1);
        assert_close(gsl_stats_skew(data.counts.values + group, 2, 200000) /
                         (third_cumulant / pow(120, 1.5)),
                     1, 0.06);
    }
    assert_false(data.truth.is_de[0]);
}

TEST(library_factors_and_outliers_have_their_sizes)
{
    const dataset deep =
        simulate(&gamma_poisson_simulator,
                 "{genes: 1, mean: 1e8, dispersion: 1, library_sd: 0.5, group_sizes: [4000]}", 1);
    for (size_t i = 0; i < 4000; i++) {
        deep.counts.values[i] = log2(deep.counts.values[i] / 1e8);
    }
    assert_close(gsl_stats_sd(deep.counts.values, 1, 4000), 0.5, 0.025);
    const dataset odd = simulate(&gamma_poisson_simulator,
                                 "{genes: 100000, mean: 1000, dispersion: 1, outliers_high: 0.05, "
                                 "outliers_low: 0.1, group_sizes: [1]}",
                                 1);
    assert_close(column_mean(&odd, 0), 1000 * (0.85 + 0.05 * 7.5 + 0.1 * log(2) / 5), 20);
}

TEST(fitted_parameters_mimic_the_table)
{
    const dataset data = simulate(&poisson_tweedie_simulator,
                                  "{genes: 20000, counts: counts.tsv, samples: samples.tsv, "
                                  "within: {group: a}, group_sizes: [1]}",
                                  1);
    const count_table *real = &fixture_study()->counts;
    const size_t entries = real->genes * real->samples;
    assert_close(
        log(quantile_of(data.counts.values, 20000, 0.5) / quantile_of(real->values, entries, 0.5)),
        0, 0.15);
    assert_close(
        log(quantile_of(data.counts.values, 20000, 0.9) / quantile_of(real->values, entries, 0.9)),
        0, 0.25);
}

/* A table of two conditions of `size` samples each, and its sheet, as a simulator's settings. */
static const char *pilot_of(const char *laws, size_t size)
{
    const dataset pilot =
        simulate(&poisson_tweedie_simulator,
                 text_format(test_memory, "{%s, group_sizes: [%zu, %zu]}", laws, size, size), 1);
    text counts = text_start(test_memory);
    text samples = text_start(test_memory);
    text_add(&counts, "gene");
    text_add(&samples, "sample\tcondition\n");
    for (size_t i = 0; i < 2 * size; i++) {
        text_add_format(&counts, "\t%s", pilot.counts.sample_names[i]);
        text_add_format(&samples, "%s\t%s\n", pilot.counts.sample_names[i], i < size ? "a" : "b");
    }
    for (size_t gene = 0; gene < pilot.counts.genes; gene++) {
        text_add_format(&counts, "\n%s", pilot.counts.gene_names[gene]);
        for (size_t i = 0; i < 2 * size; i++) {
            text_add_format(&counts, "\t%.0f", counts_row(&pilot.counts, gene)[i]);
        }
    }
    return text_format(test_memory, "counts: %s, samples: %s, group_column: condition",
                       test_file(counts.chars), test_file(samples.chars));
}

/* Each gene's phi, by moments, from `count` samples. */
static double *phis_of(const dataset *data, size_t first, size_t count)
{
    double *phis = NEW(test_memory, double, data->counts.genes);
    for (size_t gene = 0; gene < data->counts.genes; gene++) {
        const double *counts = counts_row(&data->counts, gene) + first;
        const double mean = mean_of(counts, count);
        phis[gene] = (gsl_stats_variance(counts, 1, count) - mean) / (mean * mean);
    }
    return phis;
}

TEST(fitted_dispersions_are_spread_as_the_true_ones_with_few_samples_or_many)
{
    const size_t sizes[] = {2, 20};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const char *pilot =
            pilot_of("genes: 3000, mean: 1000, phi: 'lognormal(-3, 0.7)', shape: 0, "
                     "de_share: 0.3, fold_change: 4",
                     sizes[i]);
        const dataset data =
            simulate(&gamma_poisson_simulator,
                     text_format(test_memory, "{%s, library_sd: 0, group_sizes: [300]}", pilot), 1);
        double *phis = phis_of(&data, 0, 300);
        const double ninth_decile_of_normal = 1.2816;
        assert_close(log(quantile_of(phis, 3000, 0.1)), -3 - 0.7 * ninth_decile_of_normal, 0.2);
        assert_close(log(quantile_of(phis, 3000, 0.5)), -3, 0.1);
        assert_close(log(quantile_of(phis, 3000, 0.9)), -3 + 0.7 * ninth_decile_of_normal, 0.2);
    }
}

TEST(a_fitted_poisson_tweedie_keeps_its_tail_and_its_phi_under_a_fold_change)
{
    const char *pilot = pilot_of("genes: 500, mean: 1000, phi: 0.1, shape: 0.7", 15);
    const dataset data = simulate(&poisson_tweedie_simulator,
                                  text_format(test_memory,
                                              "{%s, library_sd: 0, group_sizes: [1000, 1000], "
                                              "de_share: 1, up_share: 1, fold_change: 8}",
                                              pilot),
                                  1);
    assert_close(quantile_of(phis_of(&data, 0, 1000), 500, 0.5), 0.1, 0.015);
    assert_close(quantile_of(phis_of(&data, 1000, 1000), 500, 0.5), 0.1, 0.015);
    double *skews = NEW(test_memory, double, 500);
    for (size_t gene = 0; gene < 500; gene++) {
        skews[gene] = gsl_stats_skew(counts_row(&data.counts, gene), 1, 1000);
    }
    /* A negative binomial's would be 0.63. */
    assert_close(quantile_of(skews, 500, 0.5), sqrt(0.1) * (2 - 0.7) / (1 - 0.7), 0.2);
}

TEST(fitted_de_genes_are_those_with_a_mean_of_at_least_one)
{
    const char *pilot =
        pilot_of("genes: 2000, mean: 'loguniform(0.1, 10)', phi: 0.1, shape: 0", 20);
    const dataset data =
        simulate(&gamma_poisson_simulator,
                 text_format(test_memory, "{%s, de_share: 0.5, group_sizes: [200, 1]}", pilot), 1);
    double de = 0;
    for (size_t gene = 0; gene < data.counts.genes; gene++) {
        de += data.truth.is_de[gene];
        assert_true(!data.truth.is_de[gene] || mean_of(counts_row(&data.counts, gene), 200) > 0.7);
    }
    assert_close(de, 500, 40);
}

/* If the samples are exchangeable, two of one condition differ as much as two of different ones. */
TEST(thinning_removes_the_conditions_and_keeps_all_the_noise)
{
    const char *pilot = pilot_of("genes: 6000, mean: 200, phi: 0.1, shape: 0, de_share: 0.5, "
                                 "fold_change: 4",
                                 3);
    const dataset data =
        simulate(&thinning_simulator,
                 text_format(test_memory, "{%s, de_share: 0, group_sizes: [3, 3]}", pilot), 1);
    const char *const *names = data.counts.sample_names;
    double within = 0;
    double between = 0;
    for (size_t gene = 0; gene < 6000; gene++) {
        const double *counts = counts_row(&data.counts, gene);
        for (size_t i = 0; i < 6; i++) {
            for (size_t j = 0; j < i; j++) {
                const double square = pow(log(counts[i] / counts[j]), 2) / 6000;
                within += names[i][0] == names[j][0] ? square / 6 : 0;
                between += names[i][0] == names[j][0] ? 0 : square / 9;
            }
        }
    }
    /* The log of a gamma of shape 10 has a variance of 0.105, and counting adds 0.005. */
    assert_close(within, 2 * 0.11, 0.01);
    assert_close(between, 2 * 0.11, 0.01);
}

TEST(a_mixture_has_its_library_size_changes_and_dispersions)
{
    const dataset data =
        simulate(&mixture_simulator, "{genes: 60000, library_size: 6e8, group_sizes: [30, 1]}", 1);
    assert_close(column_mean(&data, 0) / 1e4, 1, 0.06);
    double sizes[4] = {0};
    double residuals = 0;
    double measured = 0;
    for (size_t gene = 0; gene < 60000; gene++) {
        sizes[(size_t)(2 * fabs(data.truth.log2fc[gene]))]++;
        const double mean = mean_of(counts_row(&data.counts, gene), 30);
        if (mean > 2e4) {
            residuals +=
                log(gsl_stats_variance(counts_row(&data.counts, gene), 1, 30) / (mean * mean) -
                    1 / mean) +
                1.494 + 0.411 * log(mean);
            measured++;
        }
    }
    assert_close(sizes[0], 42000, 0);
    assert_close(sizes[1], 6000, 250);
    assert_close(sizes[3], 6000, 250);
    /* The log of a variance on 29 degrees of freedom is low by about 1/29. */
    assert_close(residuals / measured, -1. / 29, 0.05);
}

TEST(conditions_can_differ_from_gene_to_gene)
{
    const dataset data =
        simulate(&mixture_simulator,
                 "{genes: 2000, de_genes: 2000, up_share: 1, log2_fold_changes: [10], "
                 "library_size: 1e10, group_sizes: [3, 1], conditions: per-gene}",
                 1);
    double highest[4] = {0};
    for (size_t gene = 0; gene < 2000; gene++) {
        highest[gsl_stats_max_index(counts_row(&data.counts, gene), 1, 4)]++;
        assert_close(data.truth.log2fc[gene], 10, 0);
    }
    assert_close(gsl_stats_min(highest, 1, 4), 500, 70);
}

TEST(resampling_draws_real_columns_evenly_within_the_stratum)
{
    const study *real = fixture_study();
    double drawn[12] = {0};
    for (size_t replicate = 1; replicate <= 140; replicate++) {
        const dataset data = simulate(
            &resample_simulator,
            "{counts: counts.tsv, samples: samples.tsv, within: {group: a}, group_sizes: [2, 3]}",
            replicate);
        bool is_used[12] = {false};
        for (size_t i = 0; i < 5; i++) {
            const size_t column =
                text_find(data.counts.sample_names[i], real->counts.sample_names, 12);
            assert_false(is_used[column]);
            is_used[column] = true;
            drawn[column] += i < 2;
            assert_close(counts_row(&data.counts, 77)[i], counts_row(&real->counts, 77)[column], 0);
        }
    }
    for (size_t column = 0; column < 12; column++) {
        const bool is_in_stratum = text_equal(sheet_field(&real->samples, column, 1), "a");
        assert_close(drawn[column], is_in_stratum ? 40 : 0, is_in_stratum ? 19 : 0);
    }
}

TEST(a_table_takes_its_truth_from_a_list)
{
    const char *list = test_file("gene\ng008\ng016\n");
    const dataset data =
        simulate(&table_simulator,
                 text_format(test_memory,
                             "{counts: counts.tsv, samples: samples.tsv, true_genes: %s}", list),
                 1);
    for (size_t gene = 0; gene < data.counts.genes; gene++) {
        assert_int_equal(data.truth.is_de[gene], gene == 7 || gene == 15);
    }
    assert_null(
        simulate(&table_simulator, "{counts: counts.tsv, samples: samples.tsv}", 1).truth.is_de);
}

RUN_TESTS(CASE(a_mixture_has_its_library_size_changes_and_dispersions),
          CASE(conditions_can_differ_from_gene_to_gene), CASE(de_genes_change_as_their_truth_says),
          CASE(the_truth_follows_the_tested_contrast),
          CASE(both_forms_of_dispersion_set_the_variance),
          CASE(groups_can_share_a_mean_and_differ_in_shape),
          CASE(library_factors_and_outliers_have_their_sizes),
          CASE(fitted_parameters_mimic_the_table),
          CASE(fitted_dispersions_are_spread_as_the_true_ones_with_few_samples_or_many),
          CASE(a_fitted_poisson_tweedie_keeps_its_tail_and_its_phi_under_a_fold_change),
          CASE(fitted_de_genes_are_those_with_a_mean_of_at_least_one),
          CASE(thinning_removes_the_conditions_and_keeps_all_the_noise),
          CASE(resampling_draws_real_columns_evenly_within_the_stratum),
          CASE(a_table_takes_its_truth_from_a_list))
