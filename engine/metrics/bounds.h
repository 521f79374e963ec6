/* Whether a metric's true mean lies within limits, given its Monte Carlo error. */
#ifndef DEBENCH_METRICS_BOUNDS_H
#define DEBENCH_METRICS_BOUNDS_H

#include "metrics/kinds.h"
#include "metrics/monte_carlo.h"

typedef enum {
    GATE_PASS,
    GATE_INCONCLUSIVE,
    GATE_FAIL
} gate_verdict;

/* Two-sided. It is share_interval for shares, and otherwise the t interval; but values that never
 * varied may yet do so, as often as no events in that many trials allow. */
interval metric_interval(estimate found, metric_scale scale, double confidence);

/* The t interval; unbounded for one replicate. */
interval student_interval(estimate found, double confidence);

gate_verdict judge_interval(interval plausible, interval limits);

/* The replicates at which this mean and spread would give a verdict; infinite if over a million. */
double replicates_to_settle(estimate found, metric_scale scale, double confidence, interval limits);

/* Of the genes that pass the filter, the share that a method leaves untested. No check passes if
 * it is over MOST_NEGLECTED. */
#define MOST_NEGLECTED 0.5
static inline double neglected_share(double untested, double filtered)
{
    return (untested - filtered) / (1 - filtered);
}

/* The replicates that give this Monte Carlo error, by an upper bound on a pilot's spread. */
double replicates_for_precision(estimate pilot, metric_scale scale, double mcse);

#endif
