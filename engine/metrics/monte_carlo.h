/* Means over replicates, their errors, and what they say about a nominal rate. */
#ifndef DEBENCH_METRICS_MONTE_CARLO_H
#define DEBENCH_METRICS_MONTE_CARLO_H

#include "numeric/running_mean.h"

typedef struct {
    double mean;
    double mcse;
    double replicates;
} estimate;

/* With no values, the mean is NaN. With fewer than two, so is its error. */
estimate running_mean_estimate(const running_mean *so_far);

/* Of first - second, over the replicates where neither is NaN. With none, the mean is NaN. */
estimate paired_difference(const double *first, const double *second, size_t replicates);

typedef struct {
    double low;
    double high;
} interval;

/* A two-sided interval for the mean of a metric that lies in [0, 1]. It is Clopper and Pearson's at
 * the effective number of trials (Korn and Graubard 1998): exact for yes-or-no metrics, the t
 * interval for tight ones, and never a single point because no event was seen. It reaches
 * further on the side where a skewed metric has its long tail. */
interval share_interval(estimate share, double confidence);

typedef enum {
    VERDICT_NONE,
    VERDICT_HELD,
    VERDICT_UNCLEAR,
    VERDICT_EXCEEDED
} verdict;

/* Held if the rate's 95% interval lies wholly under `limit`, and exceeded if wholly over it. With
 * one limit for both, more replicates at the same mean and spread never reverse a verdict. */
verdict judge_rate(estimate rate, double limit);

/* Such as "held"; "" for none. */
const char *verdict_word(verdict judged);

#endif
