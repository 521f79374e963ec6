#include "stats/testing/moderation.h"

#include "numeric/distributions/special.h"
#include "numeric/order.h"
#include "numeric/smoothing/natural_spline.h"

/* Up to four degrees of freedom, as the number of genes allows, with knots at quantiles. */
static natural_spline spline_for(arena *memory, const double *covariate, size_t count, bool is_flat)
{
    static const size_t genes_for_another_knot[] = {3, 6, 30};
    size_t size = 1;
    for (size_t i = 0; i < COUNT_OF(genes_for_another_knot); i++) {
        if (!is_flat && count >= genes_for_another_knot[i]) {
            size++;
        }
    }
    double *sorted = COPY(memory, double, covariate, count);
    sort_numbers(sorted, count);
    double knots[4] = {sorted[0]};
    for (size_t i = 1; i < size; i++) {
        knots[i] = quantile_of_sorted(sorted, count, (double)i / (double)(size - 1));
    }
    return natural_spline_on(knots, size);
}

typedef struct {
    double df;
    natural_spline log_scale;
} variance_prior;

/* `variances` and `df` are those of the genes that have any; they are overwritten. */
static variance_prior fit_prior(arena *memory, double *variances, const double *df,
                                const double *covariate, size_t count, bool is_flat)
{
    /* A variance of 0 has no log, and is raised to a speck of the typical one. */
    const double typical = quantile_of(COPY(memory, double, variances, count), count, 0.5);
    const double least = 1e-5 * (typical > 0 ? typical : 1);
    double *logs = NEW(memory, double, count);
    double sampling_spread = 0;
    double bias = 0;
    double spread = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || df[i] != df[i - 1]) {
            bias = log_gamma_slope(df[i] / 2) - log(df[i] / 2);
            spread = log_gamma_curvature(df[i] / 2);
        }
        variances[i] = fmax(variances[i], least);
        logs[i] = log(variances[i]) - bias;
        sampling_spread += spread / (double)count;
    }
    variance_prior prior = {.log_scale = spline_for(memory, covariate, count, is_flat)};
    const size_t rank = natural_spline_fit(&prior.log_scale, covariate, logs, count);
    if (rank >= count) {
        return prior;
    }
    double excess = -sampling_spread;
    for (size_t i = 0; i < count; i++) {
        const double residual = logs[i] - natural_spline_at(&prior.log_scale, covariate[i]);
        excess += residual * residual / (double)(count - rank);
    }
    prior.df = excess > 0 ? 2 * log_gamma_curvature_inverse(excess) : HUGE_VAL;
    if (excess > 0) {
        prior.log_scale.coefficients[0] += log_gamma_slope(prior.df / 2) - log(prior.df / 2);
    } else if (prior.log_scale.size == 1) {
        prior.log_scale.coefficients[0] = log(mean_of(variances, count));
    }
    return prior;
}

moderated_variances moderate_variances(arena *memory, const double *variances, const double *df,
                                       const double *covariate, size_t genes)
{
    arena scratch = {0};
    double *used_variances = NEW(&scratch, double, genes);
    double *used_df = NEW(&scratch, double, genes);
    double *used_covariate = NEW(&scratch, double, genes);
    size_t count = 0;
    for (size_t gene = 0; gene < genes; gene++) {
        if (df[gene] > 0) {
            used_variances[count] = variances[gene];
            used_df[count] = df[gene];
            used_covariate[count] = covariate ? covariate[gene] : 0;
            count++;
        }
    }
    const variance_prior prior =
        count > 0 ? fit_prior(&scratch, used_variances, used_df, used_covariate, count, !covariate)
                  : (variance_prior){.log_scale.size = 1};
    moderated_variances moderated = {.prior_df = prior.df, .posterior = NEW(memory, double, genes)};
    for (size_t gene = 0; gene < genes; gene++) {
        const double scale =
            exp(natural_spline_at(&prior.log_scale, covariate ? covariate[gene] : 0));
        moderated.prior_variance = covariate ? NOT_AVAILABLE : scale;
        const double own_share = df[gene] > 0 ? df[gene] / (df[gene] + prior.df) : 0;
        moderated.posterior[gene] =
            own_share > 0 ? own_share * variances[gene] + (1 - own_share) * scale : scale;
    }
    arena_free(&scratch);
    return moderated;
}
