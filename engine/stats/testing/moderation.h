/* Empirical Bayes for genewise variances, under a scaled inverse chi-square prior that is fitted by
 * the moments of their logs (Smyth 2004). */
#ifndef DEBENCH_STATS_TESTING_MODERATION_H
#define DEBENCH_STATS_TESTING_MODERATION_H

#include "base/arena.h"

typedef struct {
    double prior_df;       /* may be 0 or infinite */
    double prior_variance; /* NaN if it follows a covariate */
    double *posterior;
} moderated_variances;

/* A gene with no degrees of freedom adds nothing to the prior, and gets the prior's variance. With
 * a `covariate`, that variance follows a spline in it. */
moderated_variances moderate_variances(arena *memory, const double *variances, const double *df,
                                       const double *covariate, size_t genes);

#endif
