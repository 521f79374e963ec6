/* The standard errors and intervals of the count models: against the textbook formulas, and by how
 * often they hold the true fold change. */
#include "support/fixture.h"

#include "base/stream.h"
#include "methods/registry.h"
#include "numeric/distributions/draw.h"
#include "numeric/distributions/special.h"

#include <gsl/gsl_linalg.h>
#include <gsl/gsl_randist.h>

enum {
    GENES = 10000
};

/* Two groups of equal depth. A tenth of the genes change, as many up as down. */
static workspace *simulate(size_t group_size, double *true_log2fc)
{
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "count intervals", group_size);
    const size_t samples = 2 * group_size;
    study *made = NEW(test_memory, study, 1);
    made->samples = sheet_new(test_memory, samples, (const char *const[]){"sample", "group"}, 2);
    const char **sample_names = NEW(test_memory, const char *, samples);
    const char **gene_names = NEW(test_memory, const char *, GENES);
    for (size_t i = 0; i < samples; i++) {
        sample_names[i] = made->samples.fields[2 * i] = text_format(test_memory, "s%zu", i);
        made->samples.fields[2 * i + 1] = i < group_size ? "a" : "b";
    }
    made->counts =
        counts_like(test_memory, &(count_table){GENES, samples, gene_names, sample_names, NULL});
    for (size_t gene = 0; gene < GENES; gene++) {
        gene_names[gene] = text_format(test_memory, "g%zu", gene);
        true_log2fc[gene] = gene % 20 == 0 ? 1 : gene % 20 == 1 ? -1 : 0;
        const double middle = exp(gsl_ran_flat(random, 2.5, 6));
        const double dispersion = 0.1 * 20 / gsl_ran_chisq(random, 20);
        for (size_t i = 0; i < samples; i++) {
            const double mean = middle * exp2((i < group_size ? -0.5 : 0.5) * true_log2fc[gene]);
            counts_row(&made->counts, gene)[i] =
                draw_gamma_poisson(random, mean, dispersion * mean);
        }
    }
    return workspace_of(made, (design_request){.formula = test_scalar("~ group")});
}

static double coverage_of(const method *chosen, workspace *shared, const double *truth)
{
    const gene_results results = run_method(chosen, "{}", shared);
    double given = 0, covered = 0;
    for (size_t gene = 0; gene < GENES; gene++) {
        given += !isnan(results.ci_low[gene]);
        covered += results.ci_low[gene] <= truth[gene] && truth[gene] <= results.ci_high[gene];
    }
    assert_true(given > 0.99 * (double)GENES);
    return covered / given;
}

static double three_errors(double share)
{
    return 3 * sqrt(share * (1 - share) / (double)GENES);
}

/* A report lets an error rate be a fifth over its nominal 5%, so an interval should hold the truth
 * for 94% to 96% of the genes, give or take three binomial errors. Where a method does not, the
 * table has the coverage that its page states, and a change either way fails. */
TEST(intervals_hold_the_truth_95_times_in_100_or_fall_short_as_documented)
{
    static const size_t group_sizes[] = {3, 5, 10};
    const struct {
        const method *chosen;
        double shortfalls[COUNT_OF(group_sizes)]; /* 0 where there is none */
    } cases[] = {
        {&edger4_ql_method, {0}},
        {&edger_ql_method, {0}},
        {&edger_lrt_method, {0}},
        {&edger_exact_method, {0}},
        {&deseq2_method, {0}},
        {&deseq_method, {0.97, 0, 0.97}}, /* too wide */
        {&dss_method, {0.86, 0.89, 0.92}},
        {&pt_method, {0.86, 0.90, 0}},
    };
    double *truth = NEW(test_memory, double, GENES);
    size_t surprises = 0;
    for (size_t size = 0; size < COUNT_OF(group_sizes); size++) {
        workspace *shared = simulate(group_sizes[size], truth);
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            const double coverage = coverage_of(cases[i].chosen, shared, truth);
            const double known = cases[i].shortfalls[size];
            const bool holds = is_close(coverage, 0.95, 0.01 + three_errors(0.95));
            const bool is_expected =
                known == 0 ? holds : !holds && is_close(coverage, known, three_errors(known));
            print_message("%s, %zu a group: %.3f%s\n", cases[i].chosen->name, group_sizes[size],
                          coverage, is_expected ? "" : ", which is not as expected");
            surprises += !is_expected;
        }
    }
    assert_int_equal(surprises, 0);
}

enum {
    SAMPLES = 12,
    COLUMNS = 3
};

/* Fisher scoring on the plain model matrix of "~ group + numeric(age)", with an eighth of a read
 * added. Returns the standard error of age's coefficient, in log2 units. */
static double error_by_scoring(const double *x, const double *counts, const double *sizes,
                               double dispersion)
{
    double all_sizes = 0, total = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        all_sizes += sizes[i];
        total += counts[i];
    }
    const double added_rate = 0.125 * (double)SAMPLES / all_sizes;
    double beta[COLUMNS] = {log(total / all_sizes)};
    double inverse[COLUMNS * COLUMNS];
    for (int steps = 0; steps < 300; steps++) {
        double score[COLUMNS] = {0};
        gsl_matrix_view matrix = gsl_matrix_view_array(inverse, COLUMNS, COLUMNS);
        gsl_matrix_set_zero(&matrix.matrix);
        for (size_t i = 0; i < SAMPLES; i++) {
            const double *row = x + i * COLUMNS;
            const double mean = sizes[i] * (1 + 2 * added_rate) *
                                exp(row[0] * beta[0] + row[1] * beta[1] + row[2] * beta[2]);
            for (size_t j = 0; j < COLUMNS; j++) {
                score[j] +=
                    row[j] * (counts[i] + added_rate * sizes[i] - mean) / (1 + dispersion * mean);
                for (size_t k = 0; k < COLUMNS; k++) {
                    inverse[j * COLUMNS + k] += row[j] * row[k] * mean / (1 + dispersion * mean);
                }
            }
        }
        gsl_linalg_cholesky_decomp1(&matrix.matrix);
        gsl_linalg_cholesky_invert(&matrix.matrix);
        for (size_t j = 0; j < (size_t)COLUMNS * COLUMNS; j++) {
            beta[j / COLUMNS] += 0.25 * inverse[j] * score[j % COLUMNS];
        }
    }
    return sqrt(inverse[COLUMNS * COLUMNS - 1]) / M_LN2;
}

TEST(glm_errors_come_from_the_inverse_information)
{
    const method *const methods[] = {&edger_lrt_method, &edger_ql_method, &edger4_ql_method};
    const double *ages = fixture_column("samples", "age", NULL);
    const size_t *groups = fixture_workspace("~ group")->model->group_of;
    double x[SAMPLES * COLUMNS];
    for (size_t i = 0; i < SAMPLES; i++) {
        x[i * COLUMNS] = 1;
        x[i * COLUMNS + 1] = (double)groups[i];
        x[i * COLUMNS + 2] = ages[i];
    }
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        workspace *shared = fixture_workspace("~ group + numeric(age)");
        const gene_results results = run_method(methods[i], "{normalization: none}", shared);
        const double *quasi = results_column(&results, "quasi_dispersion");
        for (size_t gene = 1; gene < results.genes; gene += 3) {
            if (results.status[gene]) {
                continue;
            }
            const double error =
                sqrt(quasi ? quasi[gene] : 1) *
                error_by_scoring(x, counts_row(&shared->counts, gene), workspace_totals(shared),
                                 extra_column(&results, "dispersion")[gene]);
            const double quantile =
                quasi ? student_quantile(0.975, extra_column(&results, "df")[gene]) : 1.959964;
            assert_close(results.se[gene], error, 1e-4 * error);
            assert_close(results.ci_high[gene], results.log2fc[gene] + quantile * error,
                         1e-3 * error);
        }
    }
}

TEST(pt_on_the_log_scale_tests_log2fc_over_its_error)
{
    const gene_results results =
        run_method(&pt_method, "{scale: log}", fixture_workspace("~ group"));
    assert_nan(results.se[1]); /* zero throughout one group */
    for (size_t gene = 2; gene < results.genes; gene++) {
        if (results.mean[gene] > 5) {
            assert_close(results.log2fc[gene] / results.se[gene], results.statistic[gene], 1e-8);
        }
    }
}

/* With unit size factors, the log of a mean m of n counts has variance (1/m + dispersion)/n. */
TEST(ratios_of_means_have_the_delta_methods_error)
{
    const struct {
        const method *chosen;
        const char *settings, *dispersions[2];
    } cases[] = {{&dss_method, "{normalization: none}", {"dispersion", "dispersion"}},
                 {&deseq_method,
                  "{normalization: none, pooling: per-condition}",
                  {"dispersion_a", "dispersion_b"}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workspace *shared = workspace_from_text(
            "gene\tp\tq\tr\ts\tt\nx\t10\t30\t20\t70\t50\ny\t90\t70\t80\t30\t50\nz\t0\t0\t0\t4\t4\n"
            "w\t4\t4\t4\t0\t0\n",
            "sample\tgroup\np\ta\nq\ta\nr\ta\ns\tb\nt\tb\n", "~ group");
        const gene_results results = run_method(cases[i].chosen, cases[i].settings, shared);
        const double variance = (1.0 / 20 + *extra_column(&results, cases[i].dispersions[0])) / 3 +
                                (1.0 / 60 + *extra_column(&results, cases[i].dispersions[1])) / 2;
        assert_close(results.se[0], sqrt(variance) / M_LN2, 1e-10);
        assert_nan(results.se[2]);
        assert_nan(results.ci_low[3]);
    }
}

TEST(several_coefficients_have_no_one_error)
{
    const method *const methods[] = {&edger_lrt_method, &edger_ql_method, &edger4_ql_method,
                                     &deseq2_method};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        const gene_results results = run_method(methods[i], "{}", fixture_workspace("~ arm"));
        assert_true(all_missing(results.se, results.genes));
        assert_true(all_missing(results.ci_low, results.genes));
    }
}

RUN_TESTS(CASE(intervals_hold_the_truth_95_times_in_100_or_fall_short_as_documented),
          CASE(glm_errors_come_from_the_inverse_information),
          CASE(pt_on_the_log_scale_tests_log2fc_over_its_error),
          CASE(ratios_of_means_have_the_delta_methods_error),
          CASE(several_coefficients_have_no_one_error))
