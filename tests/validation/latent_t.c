/* latent-t on counts whose hidden factor is known, against a fit that is told the factor. */
#include "methods/registry.h"
#include "support/fixture.h"

#include "base/stream.h"
#include "numeric/order.h"

#include <gsl/gsl_randist.h>

enum {
    GENES = 1200,
    DE_GENES = 120, /* the first */
    MOST = 60
};

#define NOISE 0.2
#define LOADING 0.4

typedef struct {
    size_t genes;
    size_t samples;
    size_t size_of_a;  /* the first samples; the rest are b */
    double noise_of_a; /* as a multiple of NOISE */
    double factor_gap; /* between the groups, in the factor's standard deviations */
    double every_gene; /* the spread of further effects, in all genes */
    bool has_no_factor;
    bool is_wild;     /* with lone reads, huge counts, constant genes and a copied sample */
    bool is_reversed; /* the order of the genes and of the samples */
} recipe;

static const recipe usual = {.genes = GENES, .samples = 16, .size_of_a = 8, .noise_of_a = 1};

static double effect_of(size_t gene)
{
    const double sign = gene % 2 ? 1 : -1;
    return gene < DE_GENES ? sign : 0;
}

/* Has a mean of 0 in each group, before the gap is added. */
static double factor_of(const recipe *made, size_t sample)
{
    return (sample % 2 ? 1 : -1) + (sample < made->size_of_a ? 0 : made->factor_gap);
}

static void draw_gene(const recipe *made, size_t gene, double *counts)
{
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "latent", gene);
    const double level = gsl_ran_flat(random, 10, 14);
    const double loading = gsl_ran_gaussian(random, made->has_no_factor ? 0 : LOADING);
    const double effect = effect_of(gene) + made->every_gene * gsl_ran_ugaussian(random);
    for (size_t i = 0; i < made->samples; i++) {
        const bool is_a = i < made->size_of_a;
        const double noise = gsl_ran_gaussian(random, is_a ? NOISE * made->noise_of_a : NOISE);
        counts[i] = round(exp2(level + loading * factor_of(made, i) + (is_a ? 0 : effect) + noise));
        if (made->is_wild && gene % 10 < 4) {
            const double lone = i == gene % made->samples;
            const double wild[] = {lone, lone * 1e10, 7, is_a ? 0 : counts[i]};
            counts[i] = wild[gene % 10];
        }
    }
    counts[1] = made->is_wild ? counts[0] : counts[1];
}

static workspace *workspace_for(recipe made, const char *formula)
{
    text counts = text_start(test_memory);
    text samples = text_start(test_memory);
    text_add_format(&counts, "gene");
    text_add_format(&samples, "sample,group,arm,factor\n");
    for (size_t place = 0; place < made.samples; place++) {
        const size_t i = made.is_reversed ? made.samples - 1 - place : place;
        text_add_format(&counts, ",s%zu", i);
        text_add_format(&samples, "s%zu,%s,arm%zu,%g\n", i, i < made.size_of_a ? "a" : "b",
                        i < made.size_of_a ? 0 : 1 + i / 2 % 2, factor_of(&made, i));
    }
    for (size_t place = 0; place < made.genes; place++) {
        const size_t gene = made.is_reversed ? made.genes - 1 - place : place;
        double row[MOST] = {0};
        draw_gene(&made, gene, row);
        text_add_format(&counts, "\ng%zu", gene);
        for (size_t i = 0; i < made.samples; i++) {
            text_add_format(&counts, ",%.0f", row[made.is_reversed ? made.samples - 1 - i : i]);
        }
    }
    text_add_format(&counts, "\n");
    return workspace_from_text(counts.chars, samples.chars, formula);
}

static gene_results latent_t(recipe made, const char *formula)
{
    return run_method(&latent_t_method, "{}", workspace_for(made, formula));
}

static double error_of(const gene_results *results)
{
    double squares = 0;
    for (size_t gene = 0; gene < GENES; gene++) {
        squares += pow(results->log2fc[gene] - effect_of(gene), 2);
    }
    return sqrt(squares / (double)GENES);
}

static double share_under(const double *pvalues, size_t begin, size_t end, double level)
{
    double count = 0;
    for (size_t gene = begin; gene < end; gene++) {
        count += pvalues[gene] <= level;
    }
    return count / (double)(end - begin);
}

/* The binomial error is 0.007. */
static void assert_calibrated(const gene_results *results)
{
    assert_true(fabs(share_under(results->pvalue, DE_GENES, GENES, 0.05) - 0.05) < 0.025);
}

TEST(a_chance_imbalance_is_taken_out_as_if_the_factor_were_known)
{
    /* With 60 samples, only the leading directions are fitted. */
    for (size_t samples = 16; samples <= MOST; samples += MOST - 16) {
        recipe made = usual;
        made.samples = samples;
        made.size_of_a = samples / 2;
        made.factor_gap = 3 / sqrt((double)samples); /* 1.5 standard errors */
        const gene_results ours = latent_t(made, "~ group");
        const gene_results told =
            run_method(&voom_method, "{}", workspace_for(made, "~ numeric(factor) + group"));
        const gene_results blind = run_method(&voom_method, "{}", workspace_for(made, "~ group"));
        assert_true(error_of(&ours) < 1.1 * error_of(&told));
        assert_true(error_of(&blind) > 2 * error_of(&told));
        assert_true(fabs(mean_of(ours.se, GENES) / error_of(&ours) - 1) < 0.15);
        assert_calibrated(&ours);
    }
}

TEST(a_term_of_three_levels_is_tested_with_more_power_than_by_voom)
{
    recipe made = usual;
    made.factor_gap = 0.5;
    const gene_results ours = latent_t(made, "~ arm");
    const gene_results voom = run_method(&voom_method, "{}", workspace_for(made, "~ arm"));
    assert_calibrated(&ours);
    assert_true(share_under(ours.pvalue, 0, DE_GENES, 1e-4) > 0.9);
    assert_true(share_under(voom.pvalue, 0, DE_GENES, 1e-4) < 0.7);
    const double *first = extra_column(&ours, ours.extras[0].name);
    for (size_t gene = 0; gene < DE_GENES; gene++) {
        assert_true(fabs(first[gene] - effect_of(gene)) < 0.6); /* 4.5 standard errors */
    }
}

TEST(a_small_noisy_group_gets_its_own_variance)
{
    recipe made = {
        .genes = GENES, .samples = 24, .size_of_a = 6, .noise_of_a = 3, .has_no_factor = true};
    const gene_results ours = latent_t(made, "~ group");
    const double true_error = NOISE * sqrt(9.0 / 6 + 1.0 / 18);
    assert_true(fabs(mean_of(ours.se, GENES) / true_error - 1) < 0.1);
    assert_calibrated(&ours);

    /* A strong factor hides how unequal the rest of the noise is. It is then left in, and counts in
     * each group's variance. */
    made.has_no_factor = false;
    const gene_results with_factor = latent_t(made, "~ group");
    const double plain_error = hypot(true_error, LOADING * sqrt(1.0 / 5 + 1.0 / 17));
    assert_true(fabs(mean_of(with_factor.se, GENES) / plain_error - 1) < 0.1);
}

TEST(real_differences_in_a_factor_or_in_every_gene_are_left_in)
{
    recipe cases[] = {usual, usual, usual};
    cases[0].factor_gap = 4;
    cases[1].every_gene = 0.5;
    /* Chance could give this one, but taking it out would lose most of a change in many genes. */
    cases[2].samples = 12;
    cases[2].size_of_a = 6;
    cases[2].factor_gap = 2.2;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workspace *shared = workspace_for(cases[i], "~ group");
        const gene_results ours = run_method(&latent_t_method, "{}", shared);
        const gene_results plain = run_method(&sturdy_voom_method, "{}", shared);
        assert_memory_equal(ours.pvalue, plain.pvalue, GENES * sizeof(double));
    }
}

TEST(a_small_noisy_group_keeps_its_variance_when_nothing_is_adjusted)
{
    const recipe made = {.genes = GENES,
                         .samples = 24,
                         .size_of_a = 6,
                         .noise_of_a = 3,
                         .has_no_factor = true,
                         .every_gene = 1};
    const gene_results ours = latent_t(made, "~ group");
    const double true_error = NOISE * sqrt(9.0 / 6 + 1.0 / 18);
    assert_true(fabs(mean_of(ours.se, GENES) / true_error - 1) < 0.1);
}

/* About one random split in 30 is as uneven. The adjustment then carries much more noise. */
TEST(a_rare_imbalance_is_still_taken_out_and_widens_the_intervals)
{
    const recipe made = {
        .genes = GENES, .samples = 12, .size_of_a = 6, .noise_of_a = 1, .factor_gap = 1.6};
    const gene_results ours = latent_t(made, "~ group");
    const gene_results voom = run_method(&voom_method, "{}", workspace_for(made, "~ group"));
    assert_true(error_of(&ours) < error_of(&voom) / 3);
    assert_true(fabs(mean_of(ours.se, GENES) / error_of(&ours) - 1) < 0.15);
    assert_calibrated(&ours);
}

TEST(too_few_genes_or_samples_give_the_results_of_sturdy_voom)
{
    const recipe cases[] = {{.genes = 999, .samples = 16, .size_of_a = 8, .noise_of_a = 1},
                            {.genes = GENES, .samples = 9, .size_of_a = 4, .noise_of_a = 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workspace *shared = workspace_for(cases[i], "~ group");
        const gene_results ours = run_method(&latent_t_method, "{}", shared);
        const gene_results plain = run_method(&sturdy_voom_method, "{}", shared);
        assert_memory_equal(ours.pvalue, plain.pvalue, cases[i].genes * sizeof(double));
    }
}

TEST(wild_counts_get_answers_that_do_not_depend_on_their_order)
{
    static const char *const formulas[] = {"~ group", "~ arm", "~ group + numeric(factor)"};
    for (size_t i = 0; i < COUNT_OF(formulas); i++) {
        recipe made = {.genes = 3400,
                       .samples = i == 0 ? 26 : 14,
                       .size_of_a = 6,
                       .noise_of_a = 1,
                       .is_wild = true};
        const gene_results forwards = latent_t(made, formulas[i]);
        made.is_reversed = true;
        const gene_results backwards = latent_t(made, formulas[i]);
        size_t answered = 0;
        for (size_t gene = 0; gene < made.genes; gene++) {
            if (!forwards.status[gene]) {
                answered++;
                assert_true(forwards.pvalue[gene] >= 0 && forwards.pvalue[gene] <= 1);
                assert_true(fabs(forwards.pvalue[gene] - backwards.pvalue[made.genes - 1 - gene]) <
                            1e-6);
            }
        }
        assert_true(answered > 3300);
    }
}

RUN_TESTS(CASE(a_chance_imbalance_is_taken_out_as_if_the_factor_were_known),
          CASE(a_term_of_three_levels_is_tested_with_more_power_than_by_voom),
          CASE(a_small_noisy_group_gets_its_own_variance),
          CASE(real_differences_in_a_factor_or_in_every_gene_are_left_in),
          CASE(a_small_noisy_group_keeps_its_variance_when_nothing_is_adjusted),
          CASE(a_rare_imbalance_is_still_taken_out_and_widens_the_intervals),
          CASE(too_few_genes_or_samples_give_the_results_of_sturdy_voom),
          CASE(wild_counts_get_answers_that_do_not_depend_on_their_order))
