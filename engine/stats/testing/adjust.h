/* Multiple-testing adjustment. A NaN p-value is an untested gene: it stays NaN and does not count.
 */
#ifndef DEBENCH_STATS_TESTING_ADJUST_H
#define DEBENCH_STATS_TESTING_ADJUST_H

#include "base/arena.h"

/* Benjamini and Hochberg (1995). Storey's q-value is this times pi0. */
void adjust_benjamini_hochberg(const double *pvalues, size_t count, double *adjusted);

/* The same over the genes whose mean reaches a threshold, which is chosen to give about the most
 * calls at `level` (Bourgon, Gentleman and Huber 2010). The others get NaN. */
void adjust_after_filtering(const double *pvalues, const double *means, size_t count, double level,
                            double *adjusted);

/* The share of true nulls, by the smoother of Storey and Tibshirani (2003); at most 1. NaN if
 * there are no p-values, or too few large ones for a positive estimate. */
double storey_pi0(const double *pvalues, size_t count);

/* Benjamini and Hochberg's, over the genes of several cell types. A gene that has no adjusted
 * p-value `within` its own type is left out of this one too. */
void adjust_over_types(const double *pvalues, const double *within, size_t count, double *adjusted);

#endif
