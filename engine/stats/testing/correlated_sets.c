#include "stats/testing/correlated_sets.h"

#include "numeric/distributions/f_tails.h"
#include "numeric/distributions/special.h"
#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"
#include "stats/testing/moderation.h"

#include <float.h>
#include <string.h>

static double *residual_variances(arena *memory, const fit_effects *effects)
{
    double *variances = NEW(memory, double, effects->genes);
    for (size_t gene = 0; gene < effects->genes; gene++) {
        const double *residuals = fit_effects_row(effects, gene) + 1;
        variances[gene] = dot(residuals, residuals, effects->df) / (double)effects->df;
    }
    return variances;
}

static moderated_variances moderate(arena *memory, const fit_effects *effects,
                                    const double *variances)
{
    return moderate_variances(memory, variances,
                              repeated(memory, (double)effects->df, effects->genes), NULL,
                              effects->genes);
}

static scaled_effects scaled_new(arena *memory, const fit_effects *effects)
{
    return (scaled_effects){effects, NEW(memory, double, effects->genes),
                            NEW(memory, double, effects->genes)};
}

/* The mean of the largest of so many squared standard normals, as the integral of its tail. */
static double mean_largest_square(size_t count)
{
    const double step = 0.002;
    double sum = 0;
    for (int i = 1; i < 5000; i++) {
        const double z = i * step;
        sum += 2 * z * (1 - pow(erf(z * M_SQRT1_2), (double)count));
    }
    return sum * step;
}

/* A scale that treats all of a gene's effects alike leaves them exchangeable under the null
 * hypothesis. Leaving out the largest keeps a real change from hiding itself. */
scaled_effects fry_scale(arena *memory, const fit_effects *effects)
{
    const size_t width = 1 + effects->df;
    const moderated_variances moderated =
        moderate(memory, effects, residual_variances(memory, effects));
    const double divisor = (double)width - mean_largest_square(width);
    const double own_df = 0.92 * (double)effects->df;
    const double own_share = own_df / (own_df + moderated.prior_df);
    const scaled_effects scaled = scaled_new(memory, effects);
    for (size_t gene = 0; gene < effects->genes; gene++) {
        const double *row = fit_effects_row(effects, gene);
        double largest = 0;
        for (size_t k = 0; k < width; k++) {
            largest = fmax(largest, row[k] * row[k]);
        }
        const double own = (dot(row, row, width) - largest) / divisor;
        const double variance = own_share * own + (1 - own_share) * moderated.prior_variance;
        scaled.scales[gene] = variance > 0 ? 1 / sqrt(variance) : 0;
        scaled.scores[gene] = row[0] * scaled.scales[gene];
    }
    return scaled;
}

double set_noise(const scaled_effects *scaled, set_members set, double *sums)
{
    const size_t df = scaled->effects->df;
    memset(sums, 0, df * sizeof *sums);
    for (size_t i = 0; i < set.count; i++) {
        const size_t gene = set.genes[i];
        add_multiple(scaled->scales[gene], fit_effects_row(scaled->effects, gene) + 1, df, sums);
    }
    return sqrt(dot(sums, sums, df) / (double)df) / (double)set.count;
}

/* The scores are the normal deviates of the moderated t statistics. */
scaled_effects camera_scale(arena *memory, const fit_effects *effects)
{
    const size_t genes = effects->genes;
    const double *variances = residual_variances(memory, effects);
    const moderated_variances moderated = moderate(memory, effects, variances);
    const double df = fmin((double)effects->df + moderated.prior_df, (double)(genes * effects->df));
    const scaled_effects scaled = scaled_new(memory, effects);
    double *ratios = NEW(memory, double, genes);
    for (size_t gene = 0; gene < genes; gene++) {
        const double effect = fit_effects_row(effects, gene)[0];
        ratios[gene] = effect * effect / fmax(moderated.posterior[gene], DBL_MIN);
        scaled.scales[gene] = 1 / sqrt(fmax(variances[gene], 1e-8));
    }
    f_tails(&(f_ratios){genes, ratios, {.all = 1}, {.all = df}}, scaled.scores);
    for (size_t gene = 0; gene < genes; gene++) {
        const double deviate = normal_quantile(fmax(scaled.scores[gene] / 2, 1e-300));
        scaled.scores[gene] = copysign(deviate, fit_effects_row(effects, gene)[0]);
    }
    return scaled;
}

double camera_correlation(double noise, size_t size)
{
    const double genes = (double)size;
    return size > 1 ? (genes * noise * noise - 1) / (genes - 1) : NOT_AVAILABLE;
}

double camera_t(const gene_marks *scores, double set_mean, size_t size, double correlation)
{
    const double all = (double)scores->genes;
    const double inside = (double)size;
    const double outside = all - inside;
    if (outside == 0 || all < 3) {
        return 0;
    }
    const double inflation = 1 + (inside - 1) * fmax(correlation, 0);
    const double difference = (set_mean - scores->total / all) * all / outside;
    const double within = scores->squares - difference * difference * inside * outside / all;
    const double variance = within / (all - 2) * (inflation / inside + 1 / outside);
    return variance > 0 ? difference / sqrt(variance) : 0;
}
