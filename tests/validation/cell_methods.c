/* The methods that take cells, against slow oracles and the model that they assume. */
#include "base/stream.h"
#include "base/text.h"
#include "numeric/distributions/draw.h"
#include "numeric/order.h"
#include "support/check.h"

#include <debench.h>
#include <gsl/gsl_randist.h>

#define OPTIONS(...) ((const debench_option[]){__VA_ARGS__, {0}})

typedef struct {
    size_t genes;
    size_t subjects; /* the odd ones are cases */
    size_t cells_each;
    double mean;       /* of a cell of middling depth */
    double log2fc;     /* of the even genes; the odd ones change the other way */
    double depth_sd;   /* of the cells' log totals */
    double cell_slope; /* of the even genes' logs on the cells' covariate */
} cell_model;

static const double subject_variance = 0.2;
static const double cell_dispersion = 0.5;

static debench_table *describe_cells(cell_model model, const double *covariates)
{
    const size_t cells = model.subjects * model.cells_each;
    double *subjects = NEW(test_memory, double, cells);
    const char **groups = NEW(test_memory, const char *, cells);
    for (size_t i = 0; i < cells; i++) {
        const size_t subject = i / model.cells_each;
        subjects[i] = (double)subject;
        groups[i] = subject % 2 ? "b" : "a";
    }
    /* `idle` varies in one cell only, so it moves no fit by more than that cell would. */
    double *idle = NEW(test_memory, double, cells);
    idle[0] = 1;
    const debench_column columns[] = {{"subject", .numbers = subjects},
                                      {"group", .texts = groups},
                                      {"x", .numbers = covariates},
                                      {"idle", .numbers = idle}};
    const debench_table table = {NULL, cells, COUNT_OF(columns),
                                 COPY(test_memory, debench_column, columns, COUNT_OF(columns))};
    return COPY(test_memory, debench_table, &table, 1);
}

/* Gene by gene, with its zeros stored. A last gene holds nearly all of each cell's reads. */
static debench_cells draw_cells(cell_model model)
{
    const size_t cells = model.subjects * model.cells_each;
    const size_t genes = model.genes + 1;
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "cells", 1);
    double *depths = NEW(test_memory, double, cells);
    double *covariates = NEW(test_memory, double, cells);
    for (size_t i = 0; i < cells; i++) {
        depths[i] = gsl_ran_lognormal(random, 0, model.depth_sd);
        covariates[i] = gsl_ran_ugaussian(random) + (double)(i / model.cells_each % 2);
    }
    int64_t *starts = NEW(test_memory, int64_t, genes + 1);
    int32_t *positions = NEW(test_memory, int32_t, genes * cells);
    double *values = NEW(test_memory, double, genes *cells);
    const char **names = NEW(test_memory, const char *, genes);
    for (size_t gene = 0; gene < genes; gene++) {
        double effect = 0;
        for (size_t i = 0; i < cells; i++) {
            if (i % model.cells_each == 0) {
                const double change = i / model.cells_each % 2 ? model.log2fc : 0;
                effect = gsl_ran_gamma(random, 1 / subject_variance, subject_variance) *
                         exp2(gene % 2 ? -change : change);
            }
            const double mean = model.mean * depths[i] * effect *
                                exp(gene % 2 ? 0 : model.cell_slope * covariates[i]);
            positions[gene * cells + i] = (int32_t)i;
            values[gene * cells + i] =
                gene == model.genes ? round(1e6 * depths[i])
                                    : draw_gamma_poisson(random, mean, mean * cell_dispersion);
        }
        starts[gene + 1] = (int64_t)((gene + 1) * cells);
        names[gene] = text_format(test_memory, "g%zu", gene);
    }
    return (debench_cells){genes,
                           cells,
                           genes * cells,
                           true,
                           starts,
                           positions,
                           values,
                           .gene_names = names,
                           .annotation = describe_cells(model, covariates)};
}

static void release_result(void *held)
{
    debench_free(*(const debench_result **)held);
}

static const debench_table *analyze(const debench_cells *cells, const char *name,
                                    const char *formula)
{
    const debench_result **result = GUARDED(test_memory, const debench_result *, release_result);
    const debench_status outcome = debench_analyze(
        NULL, &(debench_data){.cells = cells},
        OPTIONS({"sample-column", "subject"}, {"method", name}, {"design", formula}), result);
    if (outcome != DEBENCH_OK) {
        test_fail(__FILE__, __LINE__, "%s", (*result)->message);
    }
    return debench_find_table(*result, "genes");
}

static const double *numbers_of(const debench_table *genes, const char *name)
{
    return debench_find_column(genes, name)->numbers;
}

TEST(cell_wilcoxon_counts_the_pairs_of_cells)
{
    /* Equal depths and low counts make many ties, also of a low count with a high one. */
    const cell_model model = {
        .genes = 20, .subjects = 5, .cells_each = 30, .mean = 2.5, .log2fc = 1};
    const debench_cells cells = draw_cells(model);
    const debench_table *found = analyze(&cells, "cell-wilcoxon", "~ group");
    double *totals = NEW(test_memory, double, cells.cells);
    for (size_t i = 0; i < cells.stored; i++) {
        totals[cells.positions[i]] += cells.values[i];
    }
    const double size = 150;
    const double pairs = 90 * 60;
    for (size_t gene = 0; gene < model.genes; gene++) {
        const double *counts = cells.values + gene * cells.cells;
        double u = 0;
        double ties = 0;
        for (size_t i = 0; i < cells.cells; i++) {
            double equals = 0;
            for (size_t j = 0; j < cells.cells; j++) {
                const double gap = counts[i] * totals[j] - counts[j] * totals[i];
                const bool is_pair = i / 30 % 2 == 1 && j / 30 % 2 == 0;
                u += is_pair * (gap > 0 ? 1 : gap == 0 ? 0.5 : 0);
                equals += gap == 0;
            }
            ties += equals * equals - 1;
        }
        const double variance = pairs / 12 * (size + 1 - ties / (size * (size - 1)));
        const double expected = erfc(fmax(fabs(u - pairs / 2) - 0.5, 0) / sqrt(2 * variance));
        assert_close(numbers_of(found, "statistic")[gene], u, 0);
        assert_close(numbers_of(found, "auc")[gene], u / pairs, 1e-15);
        assert_close(numbers_of(found, "pvalue")[gene] / expected, 1, 1e-9);
    }
}

static double share_covered(const debench_table *found, cell_model model)
{
    double covered = 0;
    for (size_t gene = 0; gene < model.genes; gene++) {
        const double truth = gene % 2 ? -model.log2fc : model.log2fc;
        covered += numbers_of(found, "ci_low")[gene] <= truth &&
                   truth <= numbers_of(found, "ci_high")[gene];
    }
    return covered / (double)model.genes;
}

TEST(nebula_recovers_its_model_from_many_subjects)
{
    const cell_model model = {600, 80, 25, .mean = 2, .log2fc = 0.5, .depth_sd = 0.5};
    const debench_cells cells = draw_cells(model);
    const debench_table *found = analyze(&cells, "nebula", "~ group");
    /* Three standard errors of a share of 600. */
    assert_close(share_covered(found, model), 0.95, 0.027);
    assert_close(mean_of(numbers_of(found, "cell_dispersion"), model.genes) / cell_dispersion, 1,
                 0.03);
    assert_close(mean_of(numbers_of(found, "subject_dispersion"), model.genes) /
                     log1p(subject_variance),
                 1, 0.06);
}

TEST(nebula_adjusts_for_a_number_that_varies_among_the_cells)
{
    const cell_model model = {200, 60, 15, .mean = 2, .depth_sd = 0.5, .cell_slope = 0.5};
    const debench_cells cells = draw_cells(model);
    assert_close(share_covered(analyze(&cells, "nebula", "~ numeric(x) + group"), model), 0.95,
                 0.046);
    assert_true(share_covered(analyze(&cells, "nebula", "~ group"), model) < 0.6);
}

/* With a covariate of the cells it visits each of them, and needs no nodes. */
TEST(nebulas_nodes_stand_for_cells_of_any_depths)
{
    const cell_model model = {30, 10, 400, .mean = 1, .log2fc = 1, .depth_sd = 1.5};
    const debench_cells cells = draw_cells(model);
    const debench_table *fast = analyze(&cells, "nebula", "~ group");
    const debench_table *slow = analyze(&cells, "nebula", "~ numeric(idle) + group");
    for (size_t gene = 0; gene < model.genes; gene++) {
        const double error = numbers_of(slow, "se")[gene];
        assert_close(numbers_of(fast, "log2fc")[gene], numbers_of(slow, "log2fc")[gene],
                     0.02 * error);
        assert_close(numbers_of(fast, "se")[gene] / error, 1, 0.02);
        assert_close(numbers_of(fast, "cell_dispersion")[gene] /
                         numbers_of(slow, "cell_dispersion")[gene],
                     1, 0.02);
    }
}

TEST(a_damaged_matrix_in_memory_is_refused)
{
    const debench_cells sound = draw_cells((cell_model){2, 4, 3, .mean = 2});
    int32_t *outside = COPY(test_memory, int32_t, sound.positions, sound.stored);
    double *fraction = COPY(test_memory, double, sound.values, sound.stored);
    outside[5] = -1;
    fraction[5] = 0.5;
    debench_cells damaged[] = {sound, sound, sound, sound};
    damaged[0].positions = outside;
    damaged[1].values = fraction;
    damaged[2].stored--;
    damaged[3].gene_names = NULL;
    const char *const causes[] = {"*outside*", "*0.5 in cell 6*", "*do not rise*",
                                  "*lacks its name*"};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        const debench_result **result =
            GUARDED(test_memory, const debench_result *, release_result);
        assert_int_equal(
            debench_pseudobulk(NULL, &(debench_data){.cells = &damaged[i]},
                               OPTIONS({"sample-column", "subject"}, {"min-cells", "1"}), result),
            DEBENCH_BAD_INPUT);
        assert_true(text_matches_any((*result)->message, &causes[i], 1));
    }
}

RUN_TESTS(CASE(cell_wilcoxon_counts_the_pairs_of_cells),
          CASE(nebula_recovers_its_model_from_many_subjects),
          CASE(nebula_adjusts_for_a_number_that_varies_among_the_cells),
          CASE(nebulas_nodes_stand_for_cells_of_any_depths),
          CASE(a_damaged_matrix_in_memory_is_refused))
