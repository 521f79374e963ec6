/* Seeded chi-square tests of each sampler against its distribution. */
#include "support/check.h"

#include "base/stream.h"
#include "numeric/distributions/draw.h"
#include "numeric/distributions/kolmogorov.h"
#include "numeric/distributions/special.h"
#include "numeric/order.h"
#include "simulators/common/distribution.h"
#include "support/pt_oracle.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

enum {
    DRAWS = 200000,
    LAST = 1500
};

/* About 100 tests are made, so a right sampler fails one under 1% of seeds. */
static const double least_pvalue = 1e-4;

/* Pools counts into bins that expect at least 50 draws; the last bin is the whole upper tail. */
static double goodness_of_draws(double (*draw)(gsl_rng *, pt_law), pt_law drawn_from,
                                const double *log_p, uint64_t seed)
{
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "samplers", seed);
    double *seen = NEW(test_memory, double, LAST + 2);
    for (size_t i = 0; i < DRAWS; i++) {
        seen[(size_t)fmin(draw(random, drawn_from), LAST + 1)]++;
    }
    double statistic = 0;
    double bins = 0;
    double expected_left = DRAWS;
    double seen_left = DRAWS;
    double expected = 0;
    double observed = 0;
    for (size_t k = 0; k <= LAST; k++) {
        expected += (double)DRAWS * exp(log_p[k]);
        observed += seen[k];
        if (expected >= 50 && expected_left - expected >= 50) {
            statistic += (observed - expected) * (observed - expected) / expected;
            bins++;
            expected_left -= expected;
            seen_left -= observed;
            expected = observed = 0;
        }
    }
    return chi_square_upper(statistic + (seen_left - expected_left) * (seen_left - expected_left) /
                                            expected_left,
                            bins);
}

static double goodness_of_fit(pt_law drawn_from, const double *log_p, uint64_t seed)
{
    return goodness_of_draws(draw_poisson_tweedie, drawn_from, log_p, seed);
}

static double draw_sparse(gsl_rng *random, pt_law law)
{
    return draw_sparse_gamma_poisson(random, law.mean, law.scale);
}

static double draw_whole_part(gsl_rng *random, pt_law law)
{
    double drawn[3];
    draw_untied_poissons(random, law.mean, COUNT_OF(drawn), drawn);
    return floor(drawn[2]);
}

TEST(poisson_tweedie_over_the_whole_shape_range)
{
    const double shapes[] = {-50, -4, -1, -1e-4, 0, 1e-6, 0.02, 0.3, 0.5, 0.8, 0.97, 0.999};
    const double laws[][2] = {{0.4, 1.5}, {3, 9}, {12, 3}, {60, 200}, {90, 12}, {700, 4}};
    for (size_t i = 0; i < COUNT_OF(shapes) * COUNT_OF(laws); i++) {
        const double shape = shapes[i / COUNT_OF(laws)];
        const double *law = laws[i % COUNT_OF(laws)];
        const double pvalue =
            goodness_of_fit(pt_law_from_dispersion(law[0], law[1], shape),
                            pt_oracle(test_memory, law[0], law[1], shape, LAST), i);
        if (!(pvalue > least_pvalue)) {
            fail_msg("p = %g for mean %g, dispersion %g, shape %g", pvalue, law[0], law[1], shape);
        }
    }
}

TEST(the_test_notices_a_slightly_wrong_shape)
{
    assert_true(goodness_of_fit(pt_law_from_dispersion(12, 9, 0.55),
                                pt_oracle(test_memory, 12, 9, 0.5, LAST), 0) < least_pvalue);
}

TEST(poisson_and_negative_binomial)
{
    const double means[] = {0.05, 3, 9.99, 10, 47, 1200, 19.9, 20};
    double log_p[LAST + 1];
    for (size_t i = 0; i < 2 * COUNT_OF(means); i++) {
        const double mean = means[i / 2];
        const double scale = i % 2 ? 2.5 : 0;
        for (unsigned k = 0; k <= LAST; k++) {
            log_p[k] =
                log(scale > 0 ? gsl_ran_negative_binomial_pdf(k, 1 / (1 + scale), mean / scale)
                              : gsl_ran_poisson_pdf(k, mean));
        }
        const pt_law law = {mean, scale, 0};
        assert_true(goodness_of_fit(law, log_p, 100 + i) > least_pvalue);
        assert_true(goodness_of_draws(draw_sparse, law, log_p, 200 + i) > least_pvalue);
        assert_true(scale > 0 ||
                    goodness_of_draws(draw_whole_part, law, log_p, 300 + i) > least_pvalue);
    }
}

static void assert_uniform(double *values, size_t count)
{
    sort_numbers(values, count);
    assert_true(ks_uniform(values, count).pvalue > least_pvalue);
}

TEST(huge_means_do_not_wrap)
{
    const double mean = 3e12;
    const double shapes[] = {-3, 0, 0.6};
    double *levels = NEW(test_memory, double, DRAWS);
    for (size_t law = 0; law < COUNT_OF(shapes); law++) {
        stream source;
        gsl_rng *random = stream_open(&source, (digest){0}, "huge", law);
        for (size_t i = 0; i < DRAWS; i++) {
            const double count =
                draw_poisson_tweedie(random, pt_law_from_dispersion(mean, 2, shapes[law]));
            levels[i] = gsl_cdf_gaussian_P(count - mean, sqrt(2 * mean));
        }
        assert_uniform(levels, DRAWS);
    }
}

TEST(parameter_distributions)
{
    const char *const written[] = {"lognormal(2.5, 2)", "1 + gamma(2, 0.7)",
                                   "0.5 + 3 * uniform(1, 2)", "loguniform(1, 100)",
                                   "inverse-chi-square(20, 0.16)"};
    double *levels = NEW(test_memory, double, DRAWS);
    for (size_t law = 0; law < COUNT_OF(written); law++) {
        distribution parsed;
        assert_ok(distribution_parse(test_memory, test_scalar(written[law]),
                                     (parameter_range){"x", 0, HUGE_VAL}, &parsed, test_why));
        stream source;
        gsl_rng *random = stream_open(&source, (digest){0}, "parameters", law);
        for (size_t i = 0; i < DRAWS; i++) {
            const double x = distribution_draw(&parsed, random);
            levels[i] = law == 0   ? gsl_cdf_ugaussian_P((log(x) - 2.5) / 2)
                        : law == 1 ? 1 - exp(-0.7 * (x - 1)) * (1 + 0.7 * (x - 1))
                        : law == 2 ? (x - 3.5) / 3
                        : law == 3 ? log10(x) / 2
                                   : chi_square_upper(20 * 0.16 / x, 20);
        }
        assert_uniform(levels, DRAWS);
    }
}

TEST(every_ordered_pair_is_equally_likely)
{
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "pairs", 0);
    double seen[4][4] = {{0}};
    for (size_t i = 0; i < DRAWS; i++) {
        size_t items[] = {0, 1, 2, 3};
        draw_without_replacement(random, items, 4, 2);
        seen[items[0]][items[1]]++;
    }
    double statistic = 0;
    for (size_t i = 0; i < 16; i++) {
        statistic += i / 4 == i % 4
                         ? 0
                         : pow(seen[i / 4][i % 4] - (double)DRAWS / 12., 2) / ((double)DRAWS / 12.);
    }
    assert_true(chi_square_upper(statistic, 11) > least_pvalue);
}

RUN_TESTS(CASE(poisson_tweedie_over_the_whole_shape_range),
          CASE(the_test_notices_a_slightly_wrong_shape), CASE(poisson_and_negative_binomial),
          CASE(huge_means_do_not_wrap), CASE(parameter_distributions),
          CASE(every_ordered_pair_is_equally_likely))
