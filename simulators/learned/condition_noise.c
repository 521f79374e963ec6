#include "simulators/learned/condition_noise.h"

#include "numeric/distributions/special.h"
#include "numeric/order.h"
#include "simulators/learned/pilot_design.h"
#include "stats/describe/residuals.h"

#include <gsl/gsl_statistics_double.h>

/* Between the noisiest condition and the calmest. Less changes a plan by next to nothing. */
#define LEAST_RATIO 1.5

enum {
    FEWEST_GENES = 50
};

/* The dispersion of the gene whose variance is the condition's median. Sets `df`. */
static double typical_phi(arena *memory, const count_table *logs, const double *size_factors,
                          const residual_table *fit, const covariate *conditions, size_t level,
                          double *df)
{
    double *squares = NEW(memory, double, logs->genes);
    double *counting = NEW(memory, double, logs->genes);
    for (size_t i = 0; i < logs->samples; i++) {
        const double freedom = conditions->level_of[i] == level ? residuals_freedom(fit, i) : 0;
        *df += freedom;
        for (size_t gene = 0; freedom > 0 && gene < logs->genes; gene++) {
            squares[gene] += pow(M_LN2 * fit->residuals[i * logs->genes + gene], 2);
            counting[gene] +=
                freedom / (exp2(fit->fitted[i * logs->genes + gene]) * size_factors[i]);
        }
    }
    if (*df < 0.9) {
        return NOT_AVAILABLE;
    }
    const double variance = quantile_of(squares, logs->genes, 0.5) / chi_square_quantile(0.5, *df);
    const double beyond =
        fmax(variance - quantile_of(counting, logs->genes, 0.5) / *df, 0.1 * variance);
    /* The variance of a gamma's log is the curvature of log_gamma at its shape. */
    return beyond > 0 ? 1 / log_gamma_curvature_inverse(beyond) : NOT_AVAILABLE;
}

const double *condition_noise_ratios(arena *memory, const count_table *counts,
                                     const double *size_factors, const design *model)
{
    arena scratch = {0};
    const covariate *conditions = model->tested_factor;
    const count_table logs = well_expressed_logs(&scratch, counts, size_factors);
    const residual_table fit = residuals_of(&scratch, &logs, NULL, model, NULL, logs.samples);
    double *ratios = repeated(memory, 1, conditions->levels);
    double weighted = 0;
    double all_df = 0;
    for (size_t level = 0; logs.genes >= FEWEST_GENES && level < conditions->levels; level++) {
        double df = 0;
        ratios[level] = typical_phi(&scratch, &logs, size_factors, &fit, conditions, level, &df);
        weighted += df * ratios[level];
        all_df += df;
    }
    arena_free(&scratch);
    if (!(weighted > 0) || gsl_stats_max(ratios, 1, conditions->levels) <
                               LEAST_RATIO * gsl_stats_min(ratios, 1, conditions->levels)) {
        return NULL;
    }
    for (size_t level = 0; level < conditions->levels; level++) {
        /* Rounded, so that every processor draws the same counts. */
        ratios[level] = ceil(100 * ratios[level] * all_df / weighted) / 100;
    }
    return ratios;
}
