/* What each option of the simulator `cells` puts in is recovered from the cells or their sums. */
#include "support/check.h"
#include "support/simulate.h"

#include "numeric/order.h"
#include "simulators/registry.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>

/* Poisson cells, alike in size and in number. Each test sets those that it varies. */
static const char *const plain[][2] = {{"phi", "1e-12"},    {"cell_phi", "0"},
                                       {"total_sd", "0"},   {"cells_sd", "0"},
                                       {"library_sd", "0"}, {"cells_per_sample", "100"}};

static dataset draw(const char *settings)
{
    text all = text_start(test_memory);
    text_add_format(&all, "{%s", settings);
    const value *set = test_yaml(text_format(test_memory, "{%s}", settings));
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        if (!value_get(set, plain[i][0])) {
            text_add_format(&all, ", %s: %s", plain[i][0], plain[i][1]);
        }
    }
    text_add(&all, "}");
    return simulate(&cells_simulator, all.chars, 1);
}

/* The dataset's cells as a table of genes by cells, which must add up to its sums. */
typedef struct {
    const cell_table *sparse;
    count_table dense;
} dealt_cells;

static dealt_cells deal(const dataset *data)
{
    const cell_table *cells = data->cells.deal(test_memory, data->cells.state);
    const count_table shape = {.genes = data->counts.genes, .samples = cells->cells};
    const dealt_cells dealt = {cells, counts_like(test_memory, &shape)};
    const count_table sums = counts_like(test_memory, &data->counts);
    for (size_t gene = 0; gene < shape.genes; gene++) {
        for (size_t i = 0; i < cells->genes[gene].cells; i++) {
            const cell_count own = cells->genes[gene].counts[i];
            counts_row(&dealt.dense, gene)[own.cell] = own.count;
            counts_row(&sums, gene)[cells->column_of[own.cell]] += own.count;
        }
    }
    assert_memory_equal(sums.values, data->counts.values,
                        sums.genes * sums.samples * sizeof(double));
    return dealt;
}

static double *cells_in_samples(const dataset *data)
{
    const cell_table *cells = deal(data).sparse;
    double *numbers = NEW(test_memory, double, data->counts.samples);
    for (size_t i = 0; i < cells->cells; i++) {
        numbers[cells->column_of[i]]++;
    }
    return numbers;
}

static double sd_of_logs(const double *values, size_t count)
{
    double *logs = NEW(test_memory, double, count);
    for (size_t i = 0; i < count; i++) {
        logs[i] = log2(values[i]);
    }
    return gsl_stats_sd(logs, 1, count);
}

TEST(a_cells_count_is_negative_binomial)
{
    const double dispersions[] = {0, 0.5, 4};
    for (size_t i = 0; i < COUNT_OF(dispersions); i++) {
        const double phi = dispersions[i];
        const dataset data = draw(
            text_format(test_memory, "genes: 4000, mean: 2, cell_phi: %g, group_sizes: [1]", phi));
        const count_table cells = deal(&data).dense;
        assert_int_equal(cells.samples, 100);
        double shares[8] = {0};
        for (size_t j = 0; j < 400000; j++) {
            shares[(size_t)fmin(cells.values[j], 7)] += 1 / 4e5;
        }
        for (unsigned k = 0; k < 7; k++) {
            assert_close(shares[k],
                         phi > 0 ? gsl_ran_negative_binomial_pdf(k, 1 / (1 + 2 * phi), 1 / phi)
                                 : gsl_ran_poisson_pdf(k, 2),
                         0.003);
        }
    }
}

TEST(unequal_cells_keep_their_dispersion)
{
    const dataset data = draw("genes: 2000, mean: 3, cell_phi: 0.8, total_sd: 0.7, "
                              "cells_per_sample: 500, group_sizes: [1]");
    const dealt_cells cells = deal(&data);
    const double *totals = cells.sparse->totals;
    assert_close(sd_of_logs(totals, 500), 0.7, 0.02);
    assert_close(mean_of(totals, 500) / 2000, 3, 0.05);
    double excess[2] = {0}; /* in small cells and in large ones */
    double squares[2] = {0};
    for (size_t i = 0; i < (size_t)2000 * 500; i++) {
        const double mean = totals[i % 500] / 2000;
        excess[mean > 3] += pow(cells.dense.values[i] - mean, 2) - mean;
        squares[mean > 3] += mean * mean;
    }
    assert_close(excess[0] / squares[0], 0.8, 0.04);
    assert_close(excess[1] / squares[1], 0.8, 0.04);
}

TEST(a_sum_varies_with_its_sample_and_with_its_cells)
{
    const dataset data = draw("genes: 50000, mean: [4, 0.5], phi: [0.02, 0.3], cell_phi: 2, "
                              "cells_per_sample: 20, group_sizes: [1, 1]");
    const double laws[][2] = {{80, 0.02}, {10, 0.3}};
    for (size_t i = 0; i < 2; i++) {
        const double mean = laws[i][0];
        const double phi = laws[i][1] + (1 + laws[i][1]) * 2 / 20;
        const double *sums = data.counts.values + i;
        assert_close(gsl_stats_mean(sums, 2, 50000) / mean, 1, 0.015);
        assert_close(gsl_stats_variance(sums, 2, 50000) / (mean + phi * mean * mean), 1, 0.04);
    }
}

TEST(samples_have_unequal_numbers_of_cells)
{
    const dataset data =
        draw("genes: 20, mean: 1, cells_per_sample: 80, cells_sd: 0.8, group_sizes: [2000]");
    const double *numbers = cells_in_samples(&data);
    assert_close(mean_of(numbers, 2000), 80, 4);
    assert_close(sd_of_logs(numbers, 2000), 0.8, 0.05);
    const double *totals = counts_totals(test_memory, &data.counts);
    assert_close(sum_of(totals, 2000) / sum_of(numbers, 2000), 20, 0.1);
    assert_true(gsl_stats_correlation(totals, 1, numbers, 1, 2000) > 0.99);
}

TEST(a_change_may_be_in_a_share_of_the_cells)
{
    const dataset data = draw("genes: 200, mean: 200, de_share: 0.5, up_share: 0.2, "
                              "fold_change: 4, changed_share: 0.3, group_sizes: [1, 1]");
    const count_table cells = deal(&data).dense;
    size_t directions[3] = {0};
    for (size_t gene = 0; gene < 200; gene++) {
        const double effect = data.truth.log2fc[gene];
        const double fold_change = effect > 0 ? 4 : effect < 0 ? 0.25 : 1;
        const double *counts = counts_row(&cells, gene);
        directions[(effect >= 0) + (effect > 0)]++;
        assert_close(effect, log2(0.7 + 0.3 * fold_change), 1e-9);
        assert_close(log2(sum_of(counts + 100, 100) / sum_of(counts, 100)), effect, 0.07);
        size_t changed = 0;
        for (size_t i = 0; i < 200; i++) {
            changed += fabs(log2(counts[i] / 200)) > 1;
        }
        assert_int_equal(changed, effect != 0 ? 30 : 0);
    }
    assert_int_equal(directions[0], 80);
    assert_int_equal(directions[2], 20);
}

TEST(types_have_their_shares_and_their_own_changes)
{
    const char *const settings = "genes: 400, mean: 1, de_genes: 100, types: {T: 6, B: 3, NK: 1}, "
                                 "cells_per_sample: 200, group_sizes: [2, 2]";
    const dataset data = draw(settings);
    assert_int_equal(dataset_types(&data), 3);
    const dataset *b_cells = data.next_type;
    assert_string_equal(b_cells->cell_type, "B");
    assert_close(cells_in_samples(&data)[3], 120, 1);
    assert_close(cells_in_samples(b_cells)[0], 60, 1);
    assert_close(cells_in_samples(b_cells->next_type)[1], 20, 1);
    size_t in_one = 0;
    size_t in_both = 0;
    for (size_t gene = 0; gene < 400; gene++) {
        in_one += b_cells->truth.is_de[gene];
        in_both += b_cells->truth.is_de[gene] && data.truth.is_de[gene];
    }
    assert_int_equal(in_one, 100);
    assert_between(in_both, 12, 38);
    const dataset one = draw(text_format(test_memory, "%s, cell_type: NK", settings));
    assert_int_equal(dataset_types(&one), 1);
    assert_close(cells_in_samples(&one)[0], 20, 1);
}

/* With so many reads, a log sum is its log mean. */
static count_table log_sums(const char *settings)
{
    const dataset data = draw(text_format(test_memory, "mean: 1e5, %s", settings));
    for (size_t i = 0; i < data.counts.genes * data.counts.samples; i++) {
        data.counts.values[i] = log2(data.counts.values[i] / 1e7);
    }
    return data.counts;
}

TEST(samples_share_the_effects_of_their_donors_and_batches)
{
    /* With the covariances of the first sample and each of the eight. */
    const struct {
        const char *settings;
        double covariances[8];
    } cases[] = {{"block_sd: 1", {1, 0, 0, 0, 1, 0, 0, 0}},
                 {"block_sd: 1, blocks: 2", {1, 0, 1, 0, 1, 0, 1, 0}},
                 {"subject_sd: 1", {1, 1, 0, 0, 0, 0, 0, 0}},
                 {"subject_sd: 1, samples_per_subject: 4", {1, 1, 1, 1, 0, 0, 0, 0}},
                 {"batch_sd: 1, batches: 4", {1, 0, 0, 0, 1, 0, 0, 0}},
                 {"batch_sd: 1, confounding: 0.5", {1, 1, 1, 0, 1, 0, 0, 0}},
                 {"outlier_sd: 1, outlier_samples: 8", {1, 0, 0, 0, 0, 0, 0, 0}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const count_table logs = log_sums(
            text_format(test_memory, "genes: 4000, group_sizes: [4, 4], %s", cases[i].settings));
        for (size_t j = 0; j < 8; j++) {
            assert_close(gsl_stats_covariance(logs.values, 8, logs.values + j, 8, 4000),
                         cases[i].covariances[j], 0.1);
        }
    }
}

TEST(the_other_effects_have_their_sizes)
{
    const count_table deep = log_sums("genes: 1, library_sd: 0.5, depth: 4, group_sizes: [4000]");
    assert_close(mean_of(deep.values, 4000), 2, 0.03);
    assert_close(gsl_stats_sd(deep.values, 1, 4000), 0.5, 0.025);
    const count_table hidden =
        log_sums("genes: 2000, hidden_sd: 0.5, hidden_factors: 1, group_sizes: [400]");
    assert_close(gsl_stats_sd(hidden.values, 1, 800000), 0.5, 0.06);
    assert_close(fabs(gsl_stats_correlation(hidden.values, 1, hidden.values + 400, 1, 400)), 1,
                 0.01);
    /* The groups' covariates differ by 2, so their means do by twice the slope. */
    const count_table sloped =
        log_sums("genes: 4000, covariate_sd: 0.3, covariate_shift: 2, group_sizes: [4, 4]");
    double *differences = NEW(test_memory, double, 4000);
    for (size_t gene = 0; gene < 4000; gene++) {
        const double *logs = counts_row(&sloped, gene);
        differences[gene] = mean_of(logs + 4, 4) - mean_of(logs, 4);
    }
    assert_close(gsl_stats_sd(differences, 1, 4000), 0.6, 0.03);
    const count_table odd =
        log_sums("genes: 20000, outliers_high: 0.05, outliers_low: 0.1, group_sizes: [1]");
    double shares[3] = {0};
    for (size_t gene = 0; gene < 20000; gene++) {
        shares[(odd.values[gene] > -2) + (odd.values[gene] > 2)] += 1 / 2e4;
    }
    assert_close(shares[0], 0.1, 0.01);
    assert_close(shares[2], 0.05, 0.007);
}

TEST(a_preset_gives_what_is_not_set)
{
    const struct {
        const char *name;
        double median_mean, total_sd, cells_sd;
    } presets[] = {{"brain-nuclei", 0.0263, 0.36, 1.11}, {"blood-cells", 0.0356, 0.52, 1.16}};
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        const char *const start = text_format(test_memory, "{preset: %s", presets[i].name);
        const dataset means = draw(
            text_format(test_memory, "%s, cells_per_sample: 100000, group_sizes: [1]", start + 1));
        assert_close(quantile_of(means.counts.values, 10000, 0.5) / 1e5 / presets[i].median_mean, 1,
                     0.06);
        const dataset one =
            simulate(&cells_simulator,
                     text_format(test_memory,
                                 "%s, genes: 2000, mean: 1, cells_sd: 0, group_sizes: [1]}", start),
                     1);
        assert_close(sd_of_logs(deal(&one).sparse->totals, 200), presets[i].total_sd, 0.03);
        const dataset many = simulate(
            &cells_simulator,
            text_format(test_memory, "%s, genes: 10, mean: 1, group_sizes: [2000]}", start), 1);
        assert_close(sd_of_logs(cells_in_samples(&many), 2000), presets[i].cells_sd, 0.07);
    }
}

TEST(options_that_cannot_work_are_refused)
{
    const char *const cases[][2] = {{"{types: {T: 1, B: 0}}", "must be above 0"},
                                    {"{cell_type: T}", "needs cells that have types"},
                                    {"{types: {T: 1}, cell_type: B}", "'B'"},
                                    {"{counts: counts.tsv}", "gamma-poisson takes a table"}};
    simulation prepared;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(try_scenario(&cells_simulator, cases[i][0], &prepared), cases[i][1]);
    }
}

RUN_TESTS(CASE(a_cells_count_is_negative_binomial), CASE(unequal_cells_keep_their_dispersion),
          CASE(a_sum_varies_with_its_sample_and_with_its_cells),
          CASE(samples_have_unequal_numbers_of_cells),
          CASE(a_change_may_be_in_a_share_of_the_cells),
          CASE(types_have_their_shares_and_their_own_changes),
          CASE(samples_share_the_effects_of_their_donors_and_batches),
          CASE(the_other_effects_have_their_sizes), CASE(a_preset_gives_what_is_not_set),
          CASE(options_that_cannot_work_are_refused))
