#include "simulators/learned/real_effects.h"

#include "numeric/distributions/special.h"
#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"
#include "stats/describe/log_values.h"
#include "stats/glm/linear_model.h"
#include "stats/testing/moderation.h"

#include <gsl/gsl_randist.h>

static const double spreads[EFFECT_SPREADS] = {0, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 6.4};

/* Genes with a lower mean count seldom pass a filter, and their logs hide their changes. */
#define LEAST_MEAN 5.0
/* So many genes' worth of belief that nothing changes, where the data cannot tell. */
#define NULL_WEIGHT 10.0

enum {
    ROUNDS = 200
};

static void find_likelihoods(const real_effects *fitted, size_t gene, double *likelihoods)
{
    for (size_t k = 0; k < EFFECT_SPREADS; k++) {
        const double spread = hypot(spreads[k] * fitted->scales[gene], fitted->errors[gene]);
        likelihoods[k] = exp(-0.5 * pow(fitted->estimates[gene] / spread, 2)) / spread + 1e-300;
    }
}

static void fit_shares(arena *scratch, size_t first, size_t end, real_effects *fitted)
{
    double *likelihoods = NEW(scratch, double, end *EFFECT_SPREADS);
    for (size_t gene = first; gene < end; gene++) {
        find_likelihoods(fitted, gene, likelihoods + gene * EFFECT_SPREADS);
    }
    for (size_t k = 0; k < EFFECT_SPREADS; k++) {
        fitted->shares[k] = k == 0 ? 0.65 : 0.05;
    }
    for (int round = 0; round < ROUNDS; round++) {
        double sums[EFFECT_SPREADS] = {0};
        for (const double *own = likelihoods + first * EFFECT_SPREADS;
             own < likelihoods + end * EFFECT_SPREADS; own += EFFECT_SPREADS) {
            add_multiple(1 / dot(own, fitted->shares, EFFECT_SPREADS), own, EFFECT_SPREADS, sums);
        }
        for (size_t k = 0; k < EFFECT_SPREADS; k++) {
            fitted->shares[k] = (fitted->shares[k] * sums[k] + (k == 0) * NULL_WEIGHT) /
                                ((double)(end - first) + NULL_WEIGHT);
        }
    }
}

/* Counting adds to the variance of a log where the expected count is low. */
static void weigh_by_count(const void *context, size_t gene, const double *fitted, double *weights)
{
    const double typical_phi = 0.05;
    const real_genes *genes = context;
    (void)gene;
    for (size_t i = 0; i < genes->samples; i++) {
        weights[i] = 1 / (typical_phi + 1 / (exp2(fitted[i]) * genes->size_factors[i] + 1));
    }
}

real_effects real_effects_fit(arena *memory, const count_table *counts, const real_genes *genes,
                              const design *model)
{
    arena scratch = {0};
    const count_table logs = counts_select_genes(&scratch, counts, genes->rows, genes->count);
    for (size_t i = 0; i < logs.genes * logs.samples; i++) {
        logs.values[i] = log2(logs.values[i] / genes->size_factors[i % logs.samples] + 0.5);
    }
    const weighting weights = {.weigh = weigh_by_count,
                               .context = genes,
                               .coordinates =
                                   linear_model_fit(&scratch, &logs, model, NULL).coordinates};
    const linear_fits fits = linear_model_fit(&scratch, &logs, model, &weights);
    const size_t first = count_below(genes->means, genes->count, LEAST_MEAN);
    const moderated_variances moderated =
        moderate_variances(&scratch, fits.variance + first, fits.df + first,
                           gene_means(&scratch, &logs) + first, genes->count - first);
    /* The genes before `first` get what the prior gives. */
    real_effects fitted = {NEW(memory, double, genes->count),
                           repeated(memory, 100, genes->count),
                           repeated(memory, 1, genes->count),
                           {0}};
    for (size_t gene = first; gene < genes->count; gene++) {
        const double error =
            fits.unit_error[gene] * sqrt(fmax(moderated.posterior[gene - first], 1e-8));
        const double t = fmax(fabs(fits.coefficients[gene]) / error, 1e-3);
        /* The normal error that gives the p-value of the moderated t. */
        const double z =
            -normal_quantile(fmax(student_upper(t, fits.df[gene] + moderated.prior_df), 1e-300));
        fitted.estimates[gene] = fits.coefficients[gene];
        fitted.errors[gene] = error * t / z;
        fitted.scales[gene] = error;
    }
    const double typical = first < genes->count
                               ? order_statistic(fitted.scales + first, genes->count - first,
                                                 (genes->count - first) / 2)
                               : 1;
    for (size_t gene = first; gene < genes->count; gene++) {
        fitted.scales[gene] /= typical;
    }
    fit_shares(&scratch, first, genes->count, &fitted);
    arena_free(&scratch);
    return fitted;
}

double real_effects_draw(const real_effects *fitted, size_t gene, gsl_rng *random)
{
    double likelihoods[EFFECT_SPREADS];
    find_likelihoods(fitted, gene, likelihoods);
    double left = gsl_rng_uniform(random) * dot(likelihoods, fitted->shares, EFFECT_SPREADS);
    size_t chosen = 0;
    while (chosen + 1 < EFFECT_SPREADS &&
           (left -= likelihoods[chosen] * fitted->shares[chosen]) > 0) {
        chosen++;
    }
    const double error = fitted->errors[gene];
    const double spread = spreads[chosen] * fitted->scales[gene];
    const double trust = pow(spread / hypot(spread, error), 2);
    return trust * fitted->estimates[gene] +
           sqrt(trust) * error * gsl_ran_gaussian_ziggurat(random, 1);
}
