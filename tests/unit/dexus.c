#include "support/fixture.h"

#include "methods/dexus/kmeans.h"
#include "methods/dexus/nb_mixture.h"
#include "methods/registry.h"
#include "numeric/distributions/special.h"

#include <gsl/gsl_statistics_double.h>

static double share_near(const gene_results *results, const char *column, double tolerance)
{
    const double *expected = fixture_column("dexus", column, NULL);
    double near = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        near +=
            fabs((results->status[gene] ? 0 : results->score[gene]) - expected[gene]) <= tolerance;
    }
    return near / (double)results->genes;
}

TEST(values_match_the_package)
{
    const gene_results two = run_method(&dexus_method, "{}", fixture_workspace("~ 1"));
    assert_close(share_near(&two, "ini", 1e-3), 1, 0.02);
    /* With three clusters, the package's random k-means often misses the best start. */
    const gene_results three =
        run_method(&dexus_method, "{conditions: 3, G: 2, theta: 1}", fixture_workspace("~ 1"));
    assert_close(share_near(&three, "ini_three", 5e-3), 1, 0.15);
    const gene_results known = run_method(&dexus_known_method, "{}", fixture_workspace("~ group"));
    assert_close(
        share_agreeing(known.pvalue, fixture_column("dexus", "known", NULL), known.genes, 1e-3), 1,
        0.005);
}

TEST(the_design_makes_no_difference)
{
    const gene_results blind = run_method(&dexus_method, "{}", fixture_workspace("~ 1"));
    const gene_results told = run_method(&dexus_method, "{}", fixture_workspace("~ group"));
    assert_memory_equal(blind.score, told.score, blind.genes * sizeof(double));
    /* The second gene has reads in group b alone, which is the smaller. */
    assert_close(extra_column(&blind, "condition_s01")[1], 1, 0);
    assert_close(extra_column(&blind, "condition_s02")[1], 2, 0);
    assert_close(extra_column(&blind, "posterior_s02")[1], 1, 1e-3);
    assert_close(extra_column(&blind, "weight_2")[1], 5. / 12 / 1.5, 1e-3);
    assert_close(extra_column(&blind, "call")[1], 1, 0);
}

TEST(degenerate_genes_and_too_many_conditions)
{
    workspace *shared =
        workspace_from_text("gene,a,b,c\nsteady,7,7,7\nnone,0,0,0\nfaint,0.5,0,0\n", NULL, "~ 1");
    gene_results results =
        run_method(&dexus_method, "{normalization: none, conditions: 3}", shared);
    assert_close(results.score[0], 0, 1e-12);
    assert_string_equal(results.status[1], "all-zero");
    assert_string_equal(results.status[2], "low-counts");
    assert_refused(try_method(&dexus_method, "{conditions: 4}", shared, &results),
                   "4 conditions in 3 samples");
}

TEST(several_known_groups_get_a_likelihood_ratio)
{
    workspace *shared = fixture_workspace("~ arm");
    const gene_results results = run_method(&dexus_known_method, "{normalization: none}", shared);
    for (size_t gene = 3; gene < 60; gene++) {
        double x[12];
        for (size_t i = 0; i < 12; i++) {
            x[i] = fmax(counts_row(&shared->counts, gene)[i], 0.5);
        }
        assert_null(results.status[gene]);
        const double size = 1 / extra_column(&results, "dispersion")[gene];
        const double overall = gsl_stats_mean(x, 1, 12);
        double ratio = 0;
        for (size_t i = 0; i < 12; i++) {
            const double own = gsl_stats_mean(x + i % 3, 3, 4);
            ratio += 2 * (x[i] * log(own / overall) -
                          (x[i] + size) * log((own + size) / (overall + size)));
        }
        assert_close(results.pvalue[gene], exp(-ratio / 2), 1e-9);
    }
}

TEST(the_size_solves_its_equation_at_every_level)
{
    double values[] = {0.5, 3.2, 0.5, 41, 7.7, 19, 2.1};
    double posteriors[] = {1, 0.2, 0.9, 1, 0.5, 1, 0.7};
    for (simd_level level = SIMD_LEVEL_PORTABLE; level <= simd_widest(); level++) {
        nb_component part = {0};
        KERNEL_FOR(nb_mixture, level)
        (&(mixture_settings){.samples = 7, .conditions = 1, .theta = 2.5},
         &(mixture_gene){values, posteriors, &part}, 1);
        double score = -2.5 / (1 + gsl_stats_mean(values, 1, 7));
        for (size_t i = 0; i < 7; i++) {
            score += posteriors[i] * (log_gamma_slope(values[i] + part.size) -
                                      log_gamma_slope(part.size) - log1p(part.mean / part.size));
        }
        assert_close(part.mean, gsl_stats_wmean(posteriors, 1, values, 1, 7), 1e-12);
        assert_close(score, 0, 1e-5);
    }
}

enum {
    MIXED_SAMPLES = 23,
    MIXED_GENES = 11
};

/* One cycle of EM for the weights and means, straight from its equations. */
static void check_cycle(const double *values, const nb_component before[2],
                        const mixture_gene *after)
{
    double members = 0;
    double total = 0;
    for (size_t i = 0; i < MIXED_SAMPLES; i++) {
        const double x = values[i];
        double densities[2];
        for (size_t k = 0; k < 2; k++) {
            const double r = before[k].size;
            const double mean = before[k].mean;
            const double log_density = log_gamma(x + r) - log_gamma(r) - log_gamma(x + 1) -
                                       r * log1p(mean / r) - x * log1p(r / mean);
            densities[k] = fmax(before[k].weight * exp(log_density), 1e-12);
        }
        const double posterior = densities[1] / (densities[0] + densities[1]);
        assert_close(after->posteriors[MIXED_SAMPLES + i], posterior, 1e-6);
        members += posterior;
        total += posterior * x;
    }
    assert_close(after->components[1].weight, members / (double)MIXED_SAMPLES, 1e-6);
    assert_close(after->components[1].mean * members / total, 1, 1e-6);
}

/* Genes from floored to large, and more of them than a vector holds. */
static mixture_gene *fit_mixed_genes(simd_level level, size_t cycles)
{
    mixture_gene *genes = NEW(test_memory, mixture_gene, MIXED_GENES);
    for (size_t gene = 0; gene < MIXED_GENES; gene++) {
        const double unit = 3 * pow(2, (double)gene);
        double *values = NEW(test_memory, double, MIXED_SAMPLES);
        for (size_t i = 0; i < MIXED_SAMPLES; i++) {
            values[i] = fmax(unit * exp(3 * sin((double)(i * i + gene))), NB_MIXTURE_FLOOR);
        }
        const nb_component start[] = {{0.5, unit, 1}, {0.5, 10 * unit, 2}};
        genes[gene] = (mixture_gene){values, NEW(test_memory, double, 2 * (size_t)MIXED_SAMPLES),
                                     COPY(test_memory, nb_component, start, 2)};
    }
    const mixture_settings settings = {
        .samples = MIXED_SAMPLES, .conditions = 2, .theta = 2.5, .cycles = cycles};
    KERNEL_FOR(nb_mixture, level)(&settings, genes, MIXED_GENES);
    return genes;
}

TEST(a_late_cycle_follows_the_equations_at_every_level)
{
    for (simd_level level = SIMD_LEVEL_PORTABLE; level <= simd_widest(); level++) {
        const mixture_gene *before = fit_mixed_genes(level, 5);
        const mixture_gene *after = fit_mixed_genes(level, 6);
        size_t checked = 0;
        for (size_t gene = 0; gene < MIXED_GENES; gene++) {
            const nb_component *parts = before[gene].components;
            /* A size at the cap is not the one that the next cycle uses. */
            if (fmax(parts[0].size, parts[1].size) < NB_MIXTURE_MOST_SIZE) {
                check_cycle(before[gene].values, parts, &after[gene]);
                checked++;
            }
        }
        assert_true(checked > MIXED_GENES / 2);
    }
}

TEST(kmeans_finds_the_best_of_all_cuts)
{
    enum {
        COUNT = 14
    };
    double sorted[COUNT] = {0};
    for (size_t i = 1; i < COUNT; i++) {
        sorted[i] = sorted[i - 1] + pow(sin((double)(i * i)), 4);
    }
    size_t best[2] = {0};
    double least = HUGE_VAL;
    for (size_t a = 1; a < COUNT; a++) {
        for (size_t b = a + 1; b < COUNT; b++) {
            const double spread = gsl_stats_tss(sorted, 1, a) +
                                  gsl_stats_tss(sorted + a, 1, b - a) +
                                  gsl_stats_tss(sorted + b, 1, COUNT - b);
            if (spread < least) {
                least = spread;
                best[0] = a;
                best[1] = b;
            }
        }
    }
    size_t ends[3];
    const kmeans_solver solver = kmeans_new(test_memory, COUNT, 3);
    kmeans_solve(&solver, sorted, ends);
    assert_memory_equal(ends, best, sizeof best);
}

RUN_TESTS(CASE(values_match_the_package), CASE(the_design_makes_no_difference),
          CASE(degenerate_genes_and_too_many_conditions),
          CASE(several_known_groups_get_a_likelihood_ratio),
          CASE(the_size_solves_its_equation_at_every_level),
          CASE(a_late_cycle_follows_the_equations_at_every_level),
          CASE(kmeans_finds_the_best_of_all_cuts))
