/* Where each sample lies between its own label and each other, on the 50 genes that best separate
 * the two without it. */
#ifndef DEBENCH_STATS_REVIEW_PLACING_H
#define DEBENCH_STATS_REVIEW_PLACING_H

#include "data/counts.h"
#include "design/exchange.h"

enum {
    MOST_LABELS = 12
};

typedef struct {
    double position; /* 0 at its own label and 1 at the other; NaN if it cannot be placed */
    double gain;     /* in fit, if it had the other label */
    size_t example;  /* of that label in its block */
    /* The share of the other label's reads that would explain the genes that are higher there, and
     * those that are lower. In a mixture the two agree, as they do not in a partial response. */
    double share_by_higher, share_by_lower;
} placing;

/* Samples x labels. Sample i has the place that sample `rows[i]` has in the design. */
placing *place_all(arena *memory, const count_table *logs, const design *model,
                   const exchange *rule, const size_t *rows);

#endif
