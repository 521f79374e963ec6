/* Fits with the blocks eliminated, against dense algebra on the model matrix itself. */
#include "support/fixture.h"

#include "base/stream.h"
#include "methods/registry.h"
#include "numeric/distributions/draw.h"
#include "numeric/distributions/special.h"
#include "numeric/fitting/cholesky.h"
#include "stats/dispersion/dispersion_mode.h"
#include "stats/glm/glm.h"
#include "stats/glm/linear_model.h"

#include <gsl/gsl_randist.h>

enum {
    SAMPLES = 41,
    GENES = 19,
    FIRST_WITH_ZEROS = 10,
    CROSSED = SAMPLES /* so many slopes that they are fitted as sparse columns */
};

/* Unbalanced, with singletons among them. Subject s has the samples from starts[s]. */
static const size_t starts[] = {0, 2, 3, 8, 10, 11, 15, 18, 24, 26, 28, 35, 37, SAMPLES};

typedef struct {
    const char *formula, *test, *contrast;
    size_t slopes; /* that are left beside the blocks */
} model_case;

static const model_case cases[] = {
    {"~ subject + group", NULL, NULL, 1},
    {"~ group + numeric(age) + subject", NULL, NULL, 2},
    {"~ subject + group + numeric(age)", "group + age", NULL, 2},
    {"~ subject", NULL, NULL, 0},
    {"~ arm * group", NULL, NULL, 1},
    {"~ subject + group", NULL, "subject[s05] - subject[s07]", 1},
    {"~ subject + group", NULL, "subject[s02] - (subject[s05] + subject[s10])/2", 3},
    {"~ subject + batch + group", NULL, NULL, CROSSED},
    {"~ numeric(age) + subject + group + batch", NULL, NULL, 10},
    {"~ batch + group + subject", NULL, "subject[s05] - subject[s07]", CROSSED}};

/* The later genes have empty subjects, an empty group, and scattered zeros. */
static double draw_count(gsl_rng *random, size_t gene, size_t subject, size_t sample)
{
    const bool is_empty = gene >= FIRST_WITH_ZEROS &&
                          ((gene + subject) % 4 == 0 || (gene % 3 == 0 && sample % 2 == 0));
    const double mean =
        exp((double)(gene % 5) + sin((double)(gene * subject)) + (double)(sample % 2));
    return is_empty ? 0 : draw_gamma_poisson(random, mean, 0.2 * mean) + (gene < FIRST_WITH_ZEROS);
}

static workspace *study_under(const model_case *chosen)
{
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "blocks", 0);
    study *made = NEW(test_memory, study, 1);
    made->samples =
        sheet_new(test_memory, SAMPLES,
                  (const char *const[]){"sample", "subject", "group", "arm", "age", "batch"}, 6);
    const char **names = NEW(test_memory, const char *, SAMPLES);
    made->counts = counts_like(test_memory, &(count_table){GENES, SAMPLES, names, names, NULL});
    for (size_t place = 0, subject = 0; place < SAMPLES; place++) {
        /* A subject's samples are not next to each other. */
        const size_t i = place * 7 % SAMPLES;
        const char **fields = made->samples.fields + 6 * i;
        subject += place == starts[subject + 1];
        fields[0] = names[i] = text_format(test_memory, "x%zu", i);
        fields[1] = text_format(test_memory, "s%02zu", subject);
        fields[2] = place % 2 ? "b" : "a";
        fields[3] = text_format(test_memory, "arm%zu", subject % 3);
        fields[4] = text_format(test_memory, "%.0f", gsl_ran_flat(random, 20, 70));
        fields[5] = text_format(test_memory, "b%zu", place * 4 % 9);
        for (size_t gene = 0; gene < GENES; gene++) {
            counts_row(&made->counts, gene)[i] = draw_count(random, gene, subject, place);
        }
    }
    return workspace_of(
        made,
        (design_request){.formula = test_scalar(chosen->formula),
                         .test = chosen->test ? test_scalar(chosen->test) : NULL,
                         .contrast = chosen->contrast ? test_scalar(chosen->contrast) : NULL});
}

/* The normal equations of a design's first columns, in the columns as they are named. */
typedef struct {
    size_t columns;
    size_t rank;
    double *rows;
    double *factor;
} dense_system;

static dense_system dense_factor(const design *model, size_t columns, const double *weights)
{
    dense_system dense = {columns, 0, NEW(test_memory, double, (SAMPLES * columns)),
                          NEW(test_memory, double, (columns * columns))};
    for (size_t j = 0; j < columns; j++) {
        const sparse_column *column = &model->matrix.columns[j];
        for (size_t k = 0; k < column->count; k++) {
            dense.rows[column->samples[k] * columns + j] = column->values[k];
        }
    }
    gram_matrix(dense.rows, weights, SAMPLES, columns, dense.factor);
    for (size_t j = 0; j < columns; j++) {
        /* So that rounding keeps no column that depends on others. */
        dense.factor[j * columns + j] *= 1 - 1e-12;
    }
    dense.rank = cholesky_factor(dense.factor, columns);
    return dense;
}

/* x' (X' W X)^-1 x, for a sample's row or for the unit vector of a column. */
static double dense_reach(const dense_system *dense, const double *row, size_t column)
{
    double *x = row ? COPY(test_memory, double, row, dense->columns)
                    : NEW(test_memory, double, dense->columns);
    x[column] += !row;
    cholesky_forward(dense->factor, dense->columns, x);
    return dot(x, x, dense->columns);
}

static double dense_log_determinant(const dense_system *dense)
{
    double sum = 0;
    for (size_t j = 0; j < dense->columns; j++) {
        const double pivot = dense->factor[j * dense->columns + j];
        sum += pivot > 0 ? 2 * log(pivot) : 0;
    }
    return sum;
}

typedef struct {
    dense_system system;
    double *coefficients;
    double fitted[SAMPLES];
    double residual;
} dense_fit;

static dense_fit dense_regress(const design *model, size_t columns, const double *y,
                               const double *weights)
{
    dense_fit fit = {.system = dense_factor(model, columns, weights),
                     .coefficients = NEW(test_memory, double, columns)};
    double weighted[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        weighted[i] = weights[i] * y[i];
    }
    transpose_times(fit.system.rows, weighted, SAMPLES, columns, fit.coefficients);
    cholesky_solve(fit.system.factor, columns, fit.coefficients);
    for (size_t i = 0; i < SAMPLES; i++) {
        fit.fitted[i] = dot(fit.system.rows + i * columns, fit.coefficients, columns);
        fit.residual += weights[i] * pow(y[i] - fit.fitted[i], 2);
    }
    return fit;
}

static double *information(const double *means, double dispersion)
{
    double *weights = NEW(test_memory, double, SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        weights[i] = means[i] / (1 + dispersion * means[i]);
    }
    return weights;
}

static double cox_reid(const design *model, const double *y, const double *means, double dispersion)
{
    double sum = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const double size = 1 / dispersion;
        sum += log_gamma(y[i] + size) - log_gamma(size) - size * log1p(dispersion * means[i]);
        sum -= y[i] > 0 ? y[i] * log1p(size / means[i]) : 0;
    }
    const dense_system dense = dense_factor(model, model->columns, information(means, dispersion));
    return sum - dense_log_determinant(&dense) / 2;
}

TEST(the_factor_of_most_levels_becomes_the_blocks_and_the_basis_stays_exact)
{
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        const design *model = study_under(&cases[c])->model;
        const size_t columns = model->columns;
        assert_int_equal(model->blocked.crossed ? CROSSED : model->blocked.slopes, cases[c].slopes);
        const dense_system dense = dense_factor(model, columns, NULL);
        const design null = design_under_null(test_memory, model);
        const size_t first = columns - model->tested;
        for (size_t j = 0; j < model->tested; j++) {
            const double *own = design_tested_vector(model, j);
            for (size_t k = 0; k <= j; k++) {
                assert_close(dot(own, design_tested_vector(model, k), SAMPLES), j == k, 1e-14);
                assert_close(model->triangle[k * model->tested + j],
                             dense.factor[(first + j) * columns + first + k], 1e-7);
            }
            assert_close(blocked_fitted_squares(&model->blocked, own), 1, 1e-12);
            assert_close(blocked_fitted_squares(&null.blocked, own), 0, 1e-24);
        }
    }
}

TEST(rare_levels_of_another_factor_do_not_break_up_the_blocks)
{
    sheet samples =
        sheet_new(test_memory, 120, (const char *const[]){"sample", "batch", "drug"}, 3);
    for (size_t i = 0; i < samples.rows; i++) {
        const size_t batch = i / 6;
        samples.fields[3 * i] = text_format(test_memory, "x%zu", i);
        samples.fields[3 * i + 1] = text_format(test_memory, "b%02zu", batch);
        samples.fields[3 * i + 2] = text_format(test_memory, "d%zu", i % 6 ? 0 : 1 + batch / 5);
    }
    design model;
    assert_ok(design_build(test_memory, &samples,
                           (design_request){.formula = test_scalar("~ batch + drug")}, &model,
                           test_why));
    assert_int_equal(model.blocked.blocks, 20);
}

static glm_job job_with_outputs(workspace *shared, const double *dispersion)
{
    const design *model = shared->model;
    glm_data data = {.counts = &shared->counts, .model = model};
    assert_ok(scaling_of(shared, NORMALIZATION_TOTAL, &data.scaled, test_why));
    glm_job job = glm_job_for(&data, NULL);
    job.factors = dispersion;
    job.means = NEW(test_memory, double, (size_t)GENES *SAMPLES);
    job.rates = NEW(test_memory, double, (GENES * model->blocked.patterns));
    job.reaches = NEW(test_memory, double, (GENES * model->blocked.patterns));
    job.coefficients = NEW(test_memory, double, (GENES * model->tested));
    job.variance = NEW(test_memory, double, GENES);
    job.residual_df = NEW(test_memory, double, GENES);
    job.converged = NEW(test_memory, bool, GENES);
    return job;
}

/* One more step of dense Fisher scoring must leave the fit where it is. */
static void check_glm(const design *model, const glm_job *job, size_t gene)
{
    const double *y = job->rows.counts + gene * SAMPLES;
    double means[SAMPLES], working[SAMPLES];
    size_t live = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        means[i] = fmax(job->means[gene * SAMPLES + i], job->mean_floor);
        working[i] = means[i] > 0 ? log(means[i] / job->rows.sizes[i]) + y[i] / means[i] - 1 : 0;
        live += means[i] > 0;
        assert_true(means[i] > 0 || y[i] == 0);
    }
    const double *weights = information(means, *job->factors);
    const dense_fit dense = dense_regress(model, model->columns, working, weights);
    assert_true(job->converged[gene]);
    assert_close(job->residual_df[gene], (double)(live - dense.system.rank), 0);
    for (size_t i = 0; i < SAMPLES; i++) {
        const double mean = job->means[gene * SAMPLES + i];
        const double reach =
            job->reaches[gene * model->blocked.patterns + model->blocked.pattern_of[i]];
        const double *row = dense.system.rows + i * model->columns;
        assert_close(mean > 0 ? log(mean / job->rows.sizes[i]) - dense.fitted[i] : 0, 0, 1e-4);
        assert_close(weights[i] * reach, weights[i] * dense_reach(&dense.system, row, 0), 1e-6);
    }
    if (live == SAMPLES) {
        for (size_t j = 0; j < model->tested; j++) {
            assert_close(job->coefficients[gene * model->tested + j],
                         dense.coefficients[model->columns - model->tested + j], 1e-4);
        }
        assert_close(job->variance[gene] / dense_reach(&dense.system, NULL, model->columns - 1), 1,
                     1e-6);
    }
}

TEST(glms_are_the_dense_ones_with_a_floor_and_without)
{
    for (size_t c = 0; c < 2 * COUNT_OF(cases); c++) {
        workspace *shared = study_under(&cases[c / 2]);
        glm_job job = job_with_outputs(shared, (const double[]){0.3});
        job.mean_floor = c % 2 ? 0.5 : 0;
        for (simd_level level = SIMD_LEVEL_PORTABLE; level <= simd_widest(); level++) {
            KERNEL_FOR(nb_glm, level)(&job, 0, job.rows.count);
            for (size_t gene = 0; gene < GENES; gene++) {
                check_glm(shared->model, &job, gene);
            }
        }
    }
}

/* Threads split the genes anywhere, so a gene must not feel those in the other lanes. */
TEST(a_gene_alone_gets_the_same_bits)
{
    for (size_t c = 0; c < 2 * COUNT_OF(cases); c++) {
        workspace *shared = study_under(&cases[c / 2]);
        double together[GENES], alone = 0;
        glm_job job = job_with_outputs(shared, (const double[]){0.3});
        job.mean_floor = c % 2 ? 0.5 : 0;
        job.adjusted_likelihood = together;
        glm_run(&job);
        job.adjusted_likelihood = &alone;
        job.rows.count = 1;
        for (size_t gene = 0; gene < GENES; gene++) {
            job.rows.genes = (const size_t[]){gene};
            glm_run(&job);
            assert_close(alone, together[gene], 0);
        }
    }
}

TEST(the_cox_reid_likelihood_has_the_dense_determinant)
{
    const double dispersions[] = {0.02, 0.7};
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        workspace *shared = study_under(&cases[c]);
        for (simd_level level = SIMD_LEVEL_PORTABLE; level <= simd_widest(); level++) {
            double gaps[2][GENES];
            for (size_t point = 0; point < 2; point++) {
                glm_job job = job_with_outputs(shared, &dispersions[point]);
                job.adjusted_likelihood = gaps[point];
                KERNEL_FOR(nb_glm, level)(&job, 0, job.rows.count);
                for (size_t gene = 0; gene < GENES; gene++) {
                    gaps[point][gene] -= cox_reid(shared->model, counts_row(&shared->counts, gene),
                                                  job.means + gene * SAMPLES, dispersions[point]);
                }
            }
            /* It is defined up to a constant of the gene. */
            for (size_t gene = 0; gene < GENES; gene++) {
                assert_close(gaps[0][gene], gaps[1][gene], 1e-6);
            }
        }
    }
}

TEST(dispersion_modes_are_the_peaks_of_the_dense_posterior)
{
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        workspace *shared = study_under(&cases[c]);
        const glm_job job = job_with_outputs(shared, (const double[]){0.3});
        glm_run(&job);
        double centres[GENES], modes[GENES];
        for (simd_level level = SIMD_LEVEL_PORTABLE; level <= simd_widest(); level++) {
            for (size_t gene = 0; gene < GENES; gene++) {
                centres[gene] = 0.1;
                modes[gene] = gene % 2 ? 5 : 1e-3;
            }
            const dispersion_posteriors posteriors = {
                job.model, job.rows, 0, job.rates, 0.5, true, centres, 2, 1e-8, 10, modes};
            KERNEL_FOR(dispersion_mode, level)(&posteriors, 0, GENES);
            for (size_t gene = 0; gene < GENES; gene++) {
                double means[SAMPLES], heights[3];
                for (size_t i = 0; i < SAMPLES; i++) {
                    means[i] = fmax(job.means[gene * SAMPLES + i], 0.5);
                }
                for (int side = 0; side < 3; side++) {
                    const double at = modes[gene] * exp(5e-4 * (side - 1));
                    heights[side] =
                        cox_reid(shared->model, counts_row(&shared->counts, gene), means, at) -
                        pow(log(at / 0.1), 2);
                }
                assert_true(heights[1] > heights[0] && heights[1] > heights[2]);
            }
        }
    }
}

static void check_linear_fit(const design *model, const double *y, const weighting *weights,
                             const linear_fits *fits, size_t gene)
{
    const size_t first = model->columns - model->tested;
    const double *uneven = weights->sample_weights;
    const dense_fit full = dense_regress(model, model->columns, y, uneven);
    const dense_system even = dense_factor(model, model->columns, NULL);
    double effects[SAMPLES] = {0}, ones[SAMPLES], kept[SAMPLES];
    for (size_t j = first; j < model->columns; j++) {
        assert_close(fits->coefficients[gene * model->tested + j - first], full.coefficients[j],
                     1e-6);
        const double scale = sqrt(dense_reach(&even, NULL, j) / dense_reach(&full.system, NULL, j));
        for (size_t i = 0; i < SAMPLES; i++) {
            effects[i] += scale * full.coefficients[j] * even.rows[i * model->columns + j];
        }
    }
    size_t observed = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        ones[i] = 1;
        kept[i] = weights->uninformative[gene][i] ? 0 : uneven[i];
        observed += kept[i] > 0;
    }
    const double explained = weights->as_limma
                                 ? dense_regress(model, first, effects, ones).residual
                                 : dense_regress(model, first, y, uneven).residual - full.residual;
    assert_close(fits->explained[gene], explained, 1e-6 * (1 + explained));
    assert_close(pow(fits->unit_error[gene], 2),
                 dense_reach(&full.system, NULL, model->columns - 1), 1e-8);
    const dense_fit informative = dense_regress(model, model->columns, y, kept);
    assert_close(fits->df[gene], (double)(observed - informative.system.rank), 0);
    assert_close(fits->variance[gene] * fits->df[gene], informative.residual,
                 1e-6 * (1 + informative.residual));
}

TEST(linear_models_are_the_dense_ones)
{
    for (size_t c = 0; c < 2 * COUNT_OF(cases); c++) {
        const workspace *shared = study_under(&cases[c / 2]);
        double uneven[SAMPLES];
        bool is_zero[GENES][SAMPLES];
        const bool *flags[GENES];
        for (size_t k = 0; k < (size_t)GENES * SAMPLES; k++) {
            uneven[k % SAMPLES] = exp(2 * sin((double)k));
            is_zero[k / SAMPLES][k % SAMPLES] = shared->counts.values[k] == 0;
            flags[k / SAMPLES] = is_zero[k / SAMPLES];
        }
        const weighting weights = {
            .sample_weights = uneven, .uninformative = flags, .as_limma = c % 2};
        const linear_fits fits =
            linear_model_fit(test_memory, &shared->counts, shared->model, &weights);
        for (size_t gene = 0; gene < GENES; gene++) {
            check_linear_fit(shared->model, counts_row(&shared->counts, gene), &weights, &fits,
                             gene);
        }
    }
}

/* With one block, every column but the intercept is a slope, and the algebra is dense. */
TEST(methods_give_what_they_do_with_nothing_eliminated)
{
    const method *const methods[] = {&edger_lrt_method, &edger_ql_method, &edger4_ql_method,
                                     &deseq2_method,    &voom_method,     &voom_lmfit_method};
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        workspace *blocked = study_under(&cases[c]);
        workspace *dense = study_under(&cases[c]);
        design *model = COPY(test_memory, design, dense->model, 1);
        model->blocked = blocked_model_new(test_memory, model->matrix, model->tested, false);
        dense->model = model;
        assert_int_equal(model->blocked.blocks, 1);
        for (size_t m = 0; m < COUNT_OF(methods); m++) {
            const gene_results ours = run_method(methods[m], "{}", blocked);
            const gene_results expected = run_method(methods[m], "{}", dense);
            for (size_t gene = 0; gene < GENES; gene++) {
                assert_as_recorded(log(ours.pvalue[gene]), log(expected.pvalue[gene]),
                                   1e-3 * (1 - log(expected.pvalue[gene])));
                assert_as_recorded(ours.log2fc[gene], expected.log2fc[gene], 1e-3);
                assert_as_recorded(ours.se[gene], expected.se[gene], 1e-3);
            }
        }
    }
}

RUN_TESTS(CASE(the_factor_of_most_levels_becomes_the_blocks_and_the_basis_stays_exact),
          CASE(rare_levels_of_another_factor_do_not_break_up_the_blocks),
          CASE(glms_are_the_dense_ones_with_a_floor_and_without),
          CASE(a_gene_alone_gets_the_same_bits),
          CASE(the_cox_reid_likelihood_has_the_dense_determinant),
          CASE(dispersion_modes_are_the_peaks_of_the_dense_posterior),
          CASE(linear_models_are_the_dense_ones),
          CASE(methods_give_what_they_do_with_nothing_eliminated))
