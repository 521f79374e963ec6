/* What must hold for every method on any counts and any design that it accepts. */
#include "support/fixture.h"

#include "base/stream.h"
#include "methods/registry.h"
#include "numeric/distributions/draw.h"

#include <gsl/gsl_randist.h>
#include <string.h>

enum {
    TRIALS = 600
};

static sheet random_sheet(gsl_rng *random, size_t samples)
{
    sheet table = sheet_new(test_memory, samples,
                            (const char *const[]){"sample", "group", "batch", "arm", "dose"}, 5);
    const double dose_scale = pow(10, gsl_ran_flat(random, -3, 4));
    for (size_t i = 0; i < samples; i++) {
        const char **fields = table.fields + 5 * i;
        fields[0] = text_format(test_memory, "s%zu", i);
        fields[1] = (i < 4 ? i % 2 : gsl_rng_uniform_int(random, 2)) ? "b" : "a";
        fields[2] = text_format(test_memory, "b%zu", i / 2 % (samples / 4 + 1));
        fields[3] = text_format(test_memory, "arm%zu", i < 3 ? i : gsl_rng_uniform_int(random, 3));
        fields[4] = text_format(test_memory, "%g", dose_scale * gsl_ran_lognormal(random, 0, 1));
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
                                 (kind == 2 && *sheet_field(&made.samples, i, 1) == 'a') ||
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

/* Beside every method's defaults. */
static const variant other_settings[] = {
    {&edger_lrt_method, "{trend: bins, prior_df: 1}"},
    {&edger_lrt_method, "{dispersion: common, estimator: pearson, normalization: none}"},
    {&edger_lrt_method, "{dispersion: common, estimator: deviance, normalization: rle}"},
    {&edger_lrt_method, "{dispersion_from: group=a, trend: none, normalization: total}"},
    {&deseq_method, "{pooling: per-condition, sharing: gene-est-only}"},
    {&deseq_method, "{fit: local, sharing: fit-only}"},
    {&limma_method, "{normalization: tmm, trend: true}"},
    {&dexus_method, "{conditions: 3, theta: 0}"},
    {&deseq2_method, "{fit: local, outliers: false}"},
    {&deseq2_method, "{test: lrt}"},
    {&edger4_ql_method, "{robust: true}"},
    {&voom_lmfit_method, "{robust: true}"},
    {&voom_lmfit_method, "{sample_weights: each}"},
    {&voom_lmfit_method, "{sample_weights: group, robust: true}"}};

/* The defaults, but for counts and with few draws. */
static const char *quick_settings(const method *chosen)
{
    static const char *const few_draws[][2] = {
        {"permutations", "10"}, {"resamples", "2"}, {"prior_samples", "30"}};
    text settings = text_start(test_memory);
    text_add(&settings, chosen->takes_logs ? "{normalization: tmm, " : "{");
    for (size_t i = 0; i < COUNT_OF(few_draws); i++) {
        if (option_table_has(chosen->options, few_draws[i][0])) {
            text_add_format(&settings, "%s: %s, ", few_draws[i][0], few_draws[i][1]);
        }
    }
    text_add(&settings, "}");
    return settings.chars;
}

static const variant *all_variants(size_t *count)
{
    variant *variants = NULL;
    *count = 0;
    for (const method *const *entry = all_methods; *entry; entry++) {
        if (!(*entry)->takes_cells) {
            APPEND(test_memory, variant, variants, *count,
                   ((variant){*entry, quick_settings(*entry)}));
        }
    }
    for (size_t i = 0; i < COUNT_OF(other_settings); i++) {
        APPEND(test_memory, variant, variants, *count, other_settings[i]);
    }
    return variants;
}

static const char *const formulas[] = {"~ group",
                                       "~ batch + group",
                                       "~ group",
                                       "~ numeric(dose) + arm",
                                       "~ arm * group",
                                       "~ group * numeric(dose)",
                                       "~ batch + arm + numeric(dose)",
                                       "~ arm",
                                       "~ group + (1 | batch)",
                                       "~ arm + (1 | batch)",
                                       "~ group + ns(dose, 3)",
                                       "~ poly(dose, 2) + group",
                                       "~ arm + log(dose)",
                                       "~ 0 + arm:group",
                                       "~ group + group:batch + arm"};

/* Under a curve, a gene of nothing but zeros and counts of 1e10 has no finite fit, and its climb
 * may not end. Returns the number of genes that say so. */
static size_t assert_sound(const gene_results *results, const variant *tried, uint64_t trial)
{
    const char *written = formulas[trial % COUNT_OF(formulas)];
    const bool has_curve = strstr(written, "ns(") || strstr(written, "poly(");
    size_t unfitted = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        const char *outcome = results->status[gene] ? results->status[gene] : "ok";
        if (has_curve && text_equal(outcome, GENE_NO_FIT)) {
            unfitted++;
            continue;
        }
        const bool is_sound =
            results->status[gene]
                ? text_equal(outcome, GENE_ALL_ZERO) || text_equal(outcome, GENE_CONSTANT) ||
                      text_equal(outcome, "no-residual-df") || text_equal(outcome, "low-counts") ||
                      text_equal(outcome, "count-outlier") ||
                      text_equal(outcome, GENE_ZERO_WHERE_COMPARED)
                : (results->cutoffs ||
                   (results->has_own_fdr && results->padj[gene] >= 0 && results->padj[gene] <= 1) ||
                   (results->pvalue[gene] >= 0 && results->pvalue[gene] <= 1)) &&
                      isfinite(results->score[gene]) &&
                      (tried->chosen->only_describes || isfinite(results->log2fc[gene]));
        if (!is_sound) {
            fail_msg("%s %s, trial %ju, gene %zu: %s, p %g, log2fc %g", tried->chosen->name,
                     tried->settings, (uintmax_t)trial, gene, outcome, results->pvalue[gene],
                     results->log2fc[gene]);
        }
    }
    return unfitted;
}

static bool claims_to_take(const method *chosen, const design *model)
{
    return design_residual_df(model) > 0 && (!model->subjects || chosen->takes_subjects) &&
           (chosen->designs != TAKES_TWO_GROUPS || model->groups == 2) &&
           (chosen->designs != TAKES_GROUPS || model->groups >= 2);
}

typedef struct {
    size_t offered;
    size_t answered;
    size_t unfitted;

} gene_tally;

/* Soundness is no merit in a method that refuses the tables, or sets their genes aside. */
static void assert_mostly_answered(gene_tally genes, const variant *tried)
{
    if (genes.offered == 0 || 3 * genes.answered < 2 * genes.offered) {
        fail_msg("%s %s answered for only %zu of %zu genes", tried->chosen->name, tried->settings,
                 genes.answered, genes.offered);
    }
}

TEST(every_method_answers_and_no_pvalue_leaves_its_range)
{
    size_t count = 0;
    const variant *variants = all_variants(&count);
    gene_tally *tallies = NEW(test_memory, gene_tally, count);
    size_t fitted[COUNT_OF(formulas)] = {0};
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
        fitted[trial % COUNT_OF(formulas)]++;
        workspace *shared = workspace_of(&made, request);
        for (size_t i = 0; i < count; i++) {
            const variant *tried = &variants[i];
            if (!claims_to_take(tried->chosen, &model)) {
                continue;
            }
            tallies[i].offered += genes;
            gene_results results;
            const status outcome = try_method(tried->chosen, tried->settings, shared, &results);
            if (outcome == STATUS_BAD_INPUT) {
                continue;
            }
            assert_ok(outcome);
            tallies[i].unfitted += assert_sound(&results, tried, trial);
            for (size_t gene = 0; gene < genes; gene++) {
                tallies[i].answered += !results.status[gene];
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        assert_mostly_answered(tallies[i], &variants[i]);
        assert_true(tallies[i].unfitted <= tallies[i].offered / 5000);
    }
    for (size_t i = 0; i < COUNT_OF(formulas); i++) {
        if (fitted[i] < 10) {
            fail_msg("%s could be built on only %zu sheets", formulas[i], fitted[i]);
        }
    }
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

static bool nearly_equal(double first, double second)
{
    return isnan(first) ? isnan(second) : fabs(first - second) <= 1e-6 * (1 + fabs(first));
}

/* Gene i of `reordered` is gene genes[i] of `original`; `genes` is NULL if they are in one order.
 */
static void assert_same_results(const variant *tried, const study *original, const study *reordered,
                                const size_t *genes)
{
    const design_request request = {
        .formula = test_scalar(tried->chosen->designs == TAKES_ANY_DESIGN ? "~ batch + group"
                                                                          : "~ group")};
    const gene_results before =
        run_method(tried->chosen, tried->settings, workspace_of(original, request));
    const gene_results after =
        run_method(tried->chosen, tried->settings, workspace_of(reordered, request));
    gene_tally tally = {.offered = after.genes};
    for (size_t i = 0; i < after.genes; i++) {
        const size_t gene = genes ? genes[i] : i;
        if (!nearly_equal(before.score[gene], after.score[i]) ||
            !nearly_equal(before.padj[gene], after.padj[i]) ||
            !nearly_equal(before.log2fc[gene], after.log2fc[i])) {
            fail_msg("%s %s, gene %zu: score %g became %g, padj %g became %g", tried->chosen->name,
                     tried->settings, gene, before.score[gene], after.score[i], before.padj[gene],
                     after.padj[i]);
        }
        tally.answered += !after.status[i];
    }
    assert_mostly_answered(tally, tried);
}

/* The fixture's samples drawn down to one total, so that they tie for the smallest library. */
static study rarefied_fixture(gsl_rng *random)
{
    study rarefied = *fixture_study();
    const count_table *counts = &rarefied.counts;
    double *shares = NEW(test_memory, double, counts->genes);
    unsigned *drawn = NEW(test_memory, unsigned, counts->genes);
    for (size_t i = 0; i < counts->samples; i++) {
        for (size_t gene = 0; gene < counts->genes; gene++) {
            shares[gene] = counts_row(counts, gene)[i];
        }
        gsl_ran_multinomial(random, counts->genes, 20000, shares, drawn);
        for (size_t gene = 0; gene < counts->genes; gene++) {
            counts_row(counts, gene)[i] = drawn[gene];
        }
    }
    return rarefied;
}

TEST(the_order_of_the_samples_changes_nothing)
{
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "order", 0);
    size_t count = 0;
    const variant *variants = all_variants(&count);
    /* Nine samples in a group have more pairs than noiseq takes. */
    study lopsided = *fixture_study();
    for (size_t i = 0; i < lopsided.samples.rows; i++) {
        lopsided.samples
            .fields[i * lopsided.samples.columns + sheet_column(&lopsided.samples, "group")] =
            i % 4 ? "a" : "b";
    }
    const study studies[] = {*fixture_study(), rarefied_fixture(random), lopsided};
    for (const study *original = studies; original < studies + COUNT_OF(studies); original++) {
        const size_t samples = original->counts.samples;
        const size_t *order = shuffled(random, samples);
        const study reordered = {
            .counts = counts_select_samples(test_memory, &original->counts, order, samples),
            .samples = sheet_select(test_memory, &original->samples, order, samples)};
        for (size_t i = 0; i < count; i++) {
            assert_same_results(&variants[i], original, &reordered, NULL);
        }
    }
}

TEST(the_order_of_the_genes_changes_only_random_draws)
{
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "order", 1);
    size_t count = 0;
    const variant *variants = all_variants(&count);
    const study *original = fixture_study();
    const size_t *order = shuffled(random, original->counts.genes);
    const study reordered = {.counts = counts_select_genes(test_memory, &original->counts, order,
                                                           original->counts.genes),
                             .samples = original->samples};
    for (size_t i = 0; i < count; i++) {
        /* limma's sample weights are updated gene by gene, and so are ours. */
        if (!variants[i].chosen->draws_at_random &&
            !strstr(variants[i].settings, "sample_weights")) {
            assert_same_results(&variants[i], original, &reordered, order);
        }
    }
}

RUN_TESTS(CASE(every_method_answers_and_no_pvalue_leaves_its_range),
          CASE(the_order_of_the_samples_changes_nothing),
          CASE(the_order_of_the_genes_changes_only_random_draws))
