/* Counts that alone would decide their gene's test, in a sample that the design leans on. */
#ifndef DEBENCH_METHODS_COMMON_STURDY_LONE_OUTLIERS_H
#define DEBENCH_METHODS_COMMON_STURDY_LONE_OUTLIERS_H

#include "methods/common/sturdy/residuals.h"

/* Adds to the variance of each such gene's estimate the square of what that count moves it by.
 * Returns the number of counts. */
size_t lone_outliers_allow(arena *memory, const gene_residuals *genes, const linear_fits *fits);

#endif
