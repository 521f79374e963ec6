/* voom's fits, without its assumptions of equal variances, balanced change and independent samples.
 * docs/methods/sturdy-voom.md gives the mathematics. */
#ifndef DEBENCH_METHODS_COMMON_STURDY_STURDY_FIT_H
#define DEBENCH_METHODS_COMMON_STURDY_STURDY_FIT_H

#include "methods/common/variance_trend.h"

typedef struct {
    linear_fits fits;
    double *numerator_df; /* by gene */
} moderated_fits;

/* All up to the test, with a note of each correction. With none, the fits are exactly voom's. */
moderated_fits sturdy_fit(const method_call *call, const scaling *scaled, gene_results *results);

#endif
