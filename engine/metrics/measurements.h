/* The scores of one method on one dataset. */
#ifndef DEBENCH_METRICS_MEASUREMENTS_H
#define DEBENCH_METRICS_MEASUREMENTS_H

#include "metrics/kinds.h"

typedef struct {
    const metric_kind *metric;
    double threshold; /* NaN if the metric has none */
    double value;
} measurement;

typedef struct {
    arena *memory;
    measurement *items;
    size_t count;
} measurements;

/* Leaves out a number that is NaN or infinite: a metric that cannot be averaged has no row. */
void measurements_add(measurements *scores, metric_id metric, double threshold, double number);

/* The same for a metric that may be the user's own. */
void measurements_add_kind(measurements *scores, const metric_kind *metric, double threshold,
                           double number);

/* The value of a metric, or NaN if it has none. */
double measurements_get(const measurements *scores, metric_id metric, double threshold);
double measurements_get_kind(const measurements *scores, const metric_kind *metric,
                             double threshold);

#endif
