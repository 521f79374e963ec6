/* Each simulator's datasets against the moments and the truth that its options promise. */
#include "support/fixture.h"

#include "numeric/order.h"
#include "simulators/registry.h"

#include <gsl/gsl_statistics_double.h>

static dataset simulate(const simulator *source, const char *settings, size_t replicate)
{
    options given;
    simulation *prepared = NEW(test_memory, simulation, 1);
    input_cache inputs = input_cache_new(test_memory, FIXTURES);
    dataset data;
    assert_ok(options_resolve(test_memory, source->options, test_yaml(settings), NULL, "test",
                              &given, test_why));
    assert_ok(inputs_locate(&inputs, ".", &given, test_why));
    assert_ok(source->prepare(test_memory, &given, &inputs, prepared, test_why));
    assert_ok(source->generate(test_memory, prepared, digest_add_integer((digest){0}, replicate),
                               &data, test_why));
    return data;
}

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
    const size_t cells = real->genes * real->samples;
    assert_close(
        log(quantile_of(data.counts.values, 20000, 0.5) / quantile_of(real->values, cells, 0.5)), 0,
        0.15);
    assert_close(
        log(quantile_of(data.counts.values, 20000, 0.9) / quantile_of(real->values, cells, 0.9)), 0,
        0.25);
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
        const bool is_in_stratum = text_equal(sheet_cell(&real->samples, column, 1), "a");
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
          CASE(resampling_draws_real_columns_evenly_within_the_stratum),
          CASE(a_table_takes_its_truth_from_a_list))
