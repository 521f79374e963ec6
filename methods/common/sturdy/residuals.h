/* voom's weighted fit, with what its residuals show of each tested gene. */
#ifndef DEBENCH_METHODS_COMMON_STURDY_RESIDUALS_H
#define DEBENCH_METHODS_COMMON_STURDY_RESIDUALS_H

#include "methods/common/sturdy/abundance_bins.h"
#include "methods/common/sturdy/parts.h"
#include "methods/common/variance_trend.h"

typedef struct {
    const residual_split *split;
    const abundance_bins *bins;
    bool has_weights;
    double *squares; /* by gene of the bins, then by part */
    double typical;  /* of the pooled variances */

    /* These are by row of the counts. */
    double *unit_squares; /* then by unit */
    double *scatter;      /* then by level: its values' variance, whatever else the design has */
    double *unweighted;   /* what turns a weighted variance into that of a value */
    double *unevenness;   /* the weights' squared coefficient of variation within the levels */
    double *pooled, *pooled_df; /* voom's moderated variance */
} gene_residuals;

/* Sets `fits`, and moderates them as voom does. */
gene_residuals residuals_of_fit(arena *memory, const voom_data *data, weighting weights,
                                gene_results *results, linear_fits *fits);

#endif
