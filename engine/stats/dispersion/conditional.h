/* Negative binomial dispersions of a one-way layout, by the likelihood conditional on each group's
 * total, after quantile adjustment (Robinson and Smyth 2007, 2008). */
#ifndef DEBENCH_STATS_DISPERSION_CONDITIONAL_H
#define DEBENCH_STATS_DISPERSION_CONDITIONAL_H

#include "stats/normalize/equalize.h"
#include "stats/normalize/scaling.h"

/* From counts that are already at one library size and in group order. `is_used` is per gene, or
 * NULL for all. The rows of the used genes move to the top. */
double conditional_dispersion_of_equalized(double *equalized, size_t genes, const grouping *layout,
                                           const bool *is_used);

/* Both need more samples than groups. */
double conditional_common_dispersion(const one_way_data *data);
double *conditional_gene_dispersions(arena *memory, const one_way_data *data, double common,
                                     double prior_df);

/* Whole counts at one library size, adjusted as one group with genewise dispersions of prior df 8.
 * Under `none` they are only rounded, and under `cqn-unequal` they are the normalised shares of
 * each sample's own total. Computed once per workspace. */
MUST_CHECK status adjusted_counts_of(workspace *shared, normalization kind,
                                     const count_table **adjusted, problem *why);

#endif
