/* What each metric is like, for those who must check its name or bound its mean. */
#ifndef DEBENCH_METRICS_KINDS_H
#define DEBENCH_METRICS_KINDS_H

#include "base/value.h"

typedef enum {
    SCALE_YES_OR_NO,
    SCALE_SHARE,
    SCALE_UNBOUNDED
} metric_scale;

typedef enum {
    THRESHOLD_NONE,
    THRESHOLD_LEVEL, /* one at which genes are called */
    THRESHOLD_OWN    /* a stratum, or a place on a curve */
} threshold_kind;

typedef struct {
    const char *name;
    metric_scale scale;
    threshold_kind thresholds;
} metric_kind;

/* Refuses an unknown name, suggesting the nearest. */
MUST_CHECK status metric_kind_find(arena *memory, const value *name, const metric_kind **found,
                                   problem *why);

/* Whether a metric has a value at this level without the experiment's asking for it. */
bool metric_has_level(const metric_kind *metric, double level);

#endif
