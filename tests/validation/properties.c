/* What must hold for every method on any counts and any design that it accepts. */
#include "support/fixture.h"

#include "base/stream.h"
#include "methods/registry.h"
#include "numeric/draw.h"

#include <gsl/gsl_randist.h>

enum {
    TRIALS = 400
};

static sheet random_sheet(gsl_rng *random, size_t samples)
{
    sheet table = sheet_new(test_memory, samples,
                            (const char *const[]){"sample", "group", "batch", "arm", "dose"}, 5);
    const double dose_scale = pow(10, gsl_ran_flat(random, -3, 4));
    for (size_t i = 0; i < samples; i++) {
        const char **cells = table.cells + 5 * i;
        cells[0] = text_format(test_memory, "s%zu", i);
        cells[1] = (i < 4 ? i % 2 : gsl_rng_uniform_int(random, 2)) ? "b" : "a";
        cells[2] = text_format(test_memory, "%zu", i / 2 % (samples / 4 + 1));
        cells[3] = text_format(test_memory, "%zu", i < 3 ? i : gsl_rng_uniform_int(random, 3));
        cells[4] = text_format(test_memory, "%g", dose_scale * gsl_ran_lognormal(random, 0, 1));
    }
    return table;
}

/* Means from 0.03 to 1e10, with scattered zeros, empty groups, outliers and lone counts. */
static study random_study(gsl_rng *random, size_t genes, size_t samples)
{
    study made = {.samples = random_sheet(random, samples)};
    const char **gene_names = NEW(test_memory, const char *, genes);
    const char **sample_names = NEW(test_memory, const char *, samples);
    double *depths = NEW(test_memory, double, samples);
    for (size_t i = 0; i < samples; i++) {
        sample_names[i] = sheet_name(&made.samples, i);
        depths[i] = gsl_ran_lognormal(random, 0, 0.7);
    }
    made.counts =
        counts_like(test_memory, &(count_table){genes, samples, gene_names, sample_names, NULL});
    const double top = gsl_ran_flat(random, 2, 10);
    for (size_t gene = 0; gene < genes; gene++) {
        gene_names[gene] = text_format(test_memory, "g%zu", gene);
        const double mean = gene == 0 ? 200 : pow(10, gsl_ran_flat(random, -1.5, top));
        const double phi = gene == 0 ? 0.01 : pow(10, gsl_ran_flat(random, -5, 1));
        const unsigned long kind = gene == 0 ? 0 : gsl_rng_uniform_int(random, 8);
        for (size_t i = 0; i < samples; i++) {
            const double fate = gsl_rng_uniform(random);
            const bool is_zero = (kind == 1 && fate < 0.4) ||
                                 (kind == 2 && *sheet_cell(&made.samples, i, 1) == 'a') ||
                                 (kind == 3 && i != gene % samples);
            const double count =
                draw_gamma_poisson(random, mean * depths[i], phi * mean * depths[i]);
            counts_row(&made.counts, gene)[i] = is_zero                    ? 0
                                                : kind == 4 && fate < 0.15 ? 1e10
                                                                           : fmin(count, 1e10);
        }
    }
    return made;
}

typedef struct {
    const method *chosen;
    const char *settings;
} variant;

static const variant variants[] = {
    {&edger_lrt_method, "{}"},
    {&edger_lrt_method, "{trend: bins, prior_df: 1}"},
    {&edger_lrt_method, "{dispersion: common, estimator: pearson, normalization: none}"},
    {&edger_lrt_method, "{dispersion: common, estimator: deviance, normalization: rle}"},
    {&edger_lrt_method, "{dispersion_from: group=a, trend: none, normalization: total}"},
    {&edger_ql_method, "{}"},
    {&edger_exact_method, "{}"},
    {&deseq_method, "{}"},
    {&deseq_method, "{pooling: per-condition, sharing: gene-est-only}"},
    {&deseq_method, "{fit: local, sharing: fit-only}"},
    {&voom_method, "{}"},
    {&limma_method, "{normalization: tmm, trend: true}"},
    {&wilcoxon_method, "{}"},
    {&dexus_method, "{}"},
    {&dexus_method, "{conditions: 3, theta: 0}"},
    {&dexus_known_method, "{}"},
    {&deseq2_method, "{}"},
    {&deseq2_method, "{fit: local, outliers: false}"},
    {&degseq_method, "{}"},
    {&pt_method, "{}"}};

/* What these draw depends on the order of the genes or samples. */
static const variant random_variants[] = {{&dss_method, "{}"},
                                          {&bayseq_method, "{prior_samples: 30}"},
                                          {&noiseq_method, "{}"},
                                          {&poissonseq_method, "{permutations: 10}"},
                                          {&samseq_method, "{permutations: 10, resamples: 2}"}};

static const char *const formulas[] = {"~ group",
                                       "~ batch + group",
                                       "~ group",
                                       "~ numeric(dose) + arm",
                                       "~ arm * group",
                                       "~ group * numeric(dose)",
                                       "~ batch + arm + numeric(dose)",
                                       "~ arm"};

static void assert_sound(const gene_results *results, const variant *tried, uint64_t trial)
{
    for (size_t gene = 0; gene < results->genes; gene++) {
        const char *outcome = results->status[gene] ? results->status[gene] : "ok";
        const bool is_sound =
            results->status[gene]
                ? text_equal(outcome, GENE_ALL_ZERO) || text_equal(outcome, GENE_CONSTANT) ||
                      text_equal(outcome, "no-residual-df") || text_equal(outcome, "low-counts") ||
                      text_equal(outcome, "count-outlier")
                : (results->cutoffs ||
                   (results->has_own_fdr && results->padj[gene] >= 0 && results->padj[gene] <= 1) ||
                   (results->pvalue[gene] >= 0 && results->pvalue[gene] <= 1)) &&
                      isfinite(results->score[gene]) && isfinite(results->log2fc[gene]);
        if (!is_sound) {
            fail_msg("%s %s, trial %ju, gene %zu: %s, p %g, log2fc %g", tried->chosen->name,
                     tried->settings, (uintmax_t)trial, gene, outcome, results->pvalue[gene],
                     results->log2fc[gene]);
        }
    }
}

TEST(no_fit_diverges_and_no_pvalue_leaves_its_range)
{
    size_t analyses = 0;
    for (uint64_t trial = 0; trial < TRIALS; trial++) {
        stream source;
        gsl_rng *random = stream_open(&source, (digest){0}, "properties", trial);
        const size_t genes = trial % 9 == 0 ? 1 + gsl_rng_uniform_int(random, 5)
                                            : 20 + gsl_rng_uniform_int(random, 130);
        const study made = random_study(random, genes, 4 + gsl_rng_uniform_int(random, 17));
        design model;
        const design_request request = {.formula =
                                            test_scalar(formulas[trial % COUNT_OF(formulas)])};
        if (design_build(test_memory, &made.samples, request, &model, test_why) != STATUS_OK) {
            continue;
        }
        workspace *shared = workspace_of(&made, request);
        for (size_t i = 0; i < COUNT_OF(variants) + COUNT_OF(random_variants); i++) {
            const variant *tried =
                i < COUNT_OF(variants) ? &variants[i] : &random_variants[i - COUNT_OF(variants)];
            gene_results results;
            const status outcome = try_method(tried->chosen, tried->settings, shared, &results);
            if (outcome != STATUS_BAD_INPUT) {
                assert_ok(outcome);
                assert_sound(&results, tried, trial);
                analyses++;
            }
        }
    }
    assert_true(analyses > 7 * (size_t)TRIALS);
}

static size_t *shuffled(gsl_rng *random, size_t count)
{
    size_t *order = NEW(test_memory, size_t, count);
    for (size_t i = 0; i < count; i++) {
        order[i] = i;
    }
    draw_without_replacement(random, order, count, count);
    return order;
}

TEST(the_order_of_genes_and_samples_changes_nothing)
{
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "order", 0);
    const study *original = fixture_study();
    const size_t *genes = shuffled(random, original->counts.genes);
    const size_t *samples = shuffled(random, original->counts.samples);
    const count_table by_gene =
        counts_select_genes(test_memory, &original->counts, genes, original->counts.genes);
    const study reordered = {
        counts_select_samples(test_memory, &by_gene, samples, by_gene.samples),
        sheet_select(test_memory, &original->samples, samples, by_gene.samples)};
    for (const variant *tried = variants; tried < variants + COUNT_OF(variants); tried++) {
        const design_request request = {
            .formula = test_scalar(tried->chosen->designs == TAKES_ANY_DESIGN ? "~ batch + group"
                                                                              : "~ group")};
        const gene_results before =
            run_method(tried->chosen, tried->settings, workspace_of(original, request));
        const gene_results after =
            run_method(tried->chosen, tried->settings, workspace_of(&reordered, request));
        for (size_t i = 0; i < after.genes; i++) {
            assert_close(after.score[i], before.score[genes[i]],
                         1e-6 * (1 + before.score[genes[i]]));
            assert_close(after.log2fc[i], before.log2fc[genes[i]], 1e-6);
        }
    }
}

RUN_TESTS(CASE(no_fit_diverges_and_no_pvalue_leaves_its_range),
          CASE(the_order_of_genes_and_samples_changes_nothing))
