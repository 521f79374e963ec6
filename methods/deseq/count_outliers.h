/* Counts that sway their gene's fit, by Cook's distance (Love, Huber and Anders 2014). */
#ifndef DEBENCH_METHODS_DESEQ_COUNT_OUTLIERS_H
#define DEBENCH_METHODS_DESEQ_COUNT_OUTLIERS_H

#include "methods/deseq/floored_fits.h"

/* Whether some pattern has the three samples that it takes. */
bool outliers_can_be_judged(const design *model);

/* For one thread. */
typedef struct {
    const design *model;
    grouping patterns;
    double cutoff;
    double *distances, *values, *squares; /* by sample */
} outlier_finder;

outlier_finder outlier_finder_new(arena *memory, const design *model);

/* Returns whether the gene at a position of the fits has an outlier, and if so sets `distances`. */
bool outliers_measure(const outlier_finder *finder, const floored_fits *fits, size_t position,
                      const double *counts, const double *size_factors);

/* Puts the gene's trimmed mean in place of the outliers in patterns of seven or more samples.
 * Returns whether there were any. */
bool outliers_replace(const outlier_finder *finder, const double *size_factors, double *counts);

/* Whether a pattern of three to six samples has an outlier. Of
 * two groups, a count is no outlier if three others are higher. */
bool outliers_remain(const outlier_finder *finder, const double *counts);

#endif
