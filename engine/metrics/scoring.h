/* From a method's results and the truth to every metric. */
#ifndef DEBENCH_METRICS_SCORING_H
#define DEBENCH_METRICS_SCORING_H

#include "base/hash.h"
#include "data/results.h"
#include "data/truth.h"
#include "metrics/measurements.h"

/* Raise it when a metric's values change, so that stored results are scored again. A metric that
 * is added to the table needs no new revision. */
enum {
    METRICS_REVISION = 3
};

/* The standard levels at which genes are called, and those that an experiment asks for. */
threshold_list scoring_levels(arena *memory, threshold_list asked);

/* Everything besides the results and the truth that the scores at these levels depend on. */
digest scoring_identity(threshold_list levels);

/* Every metric that the truth allows. `levels` are those at which genes are called. */
measurements measure_all(arena *memory, const gene_truth *truth, const gene_results *results,
                         threshold_list levels);

#endif
