/* The variance of each gene's estimate, where its parts of the residuals are not alike. */
#ifndef DEBENCH_METHODS_COMMON_STURDY_SPREAD_H
#define DEBENCH_METHODS_COMMON_STURDY_SPREAD_H

#include "methods/common/sturdy/part_trends.h"

/* Replaces the pooled variances by ones that suit the tested estimates, with their df. */
void spread_by_parts(arena *memory, const gene_residuals *genes, const part_trends *trends,
                     const linear_fits *fits);

/* Widens the variances if the samples' weights differ greatly, and returns whether they do. */
bool spread_by_weights(const gene_residuals *genes, const linear_fits *fits);

/* Several tested columns count as fewer if their noise differs. */
double spread_numerator_df(arena *memory, const residual_split *split, const part_trends *trends);

#endif
