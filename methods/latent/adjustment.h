/* What the strata change in voom's fits. */
#ifndef DEBENCH_METHODS_LATENT_ADJUSTMENT_H
#define DEBENCH_METHODS_LATENT_ADJUSTMENT_H

#include "methods/latent/null_model.h"
#include "stats/glm/linear_model.h"

/* Replaces the fits of a stratum's genes by moderated ones of b - Wx, the tested coordinates less
 * what the hidden factors predict of them. Sets those genes' `numerator_df`. */
void adjust_fits(const design *model, const stratum *layer, const hidden_factors *factors,
                 const null_model *fitted, const linear_fits *fits, double *numerator_df);

#endif
