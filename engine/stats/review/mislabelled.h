/* Samples that look as if they had another label, wholly or in part. */
#ifndef DEBENCH_STATS_REVIEW_MISLABELLED_H
#define DEBENCH_STATS_REVIEW_MISLABELLED_H

#include "design/exchange.h"
#include "stats/review/sample_fault.h"
#include "stats/workspace.h"

typedef struct {
    /* Per sample, one of its block whose label it seems to have; itself if nothing is amiss. */
    size_t *resembles;
    /* Whether some labels differ so clearly that a sample with the wrong one would stand out. */
    bool can_tell;
    bool was_checked; /* it takes up to 12 labels, with at least two samples each */
} label_review;

/* `model` is a design on the workspace's samples, and `rule` is that of its test. A sample beyond
 * 2/3 of the way to another label is mislabelled if, once it has that label, it and nine in ten
 * samples of the two lie within 1/3 of their own, and no hidden factor is likely to have done that.
 */
label_review review_labels(arena *memory, const workspace *shared, const count_table *logs,
                           const design *model, const exchange *rule, bool seeks_mixtures,
                           fault_list *faults);

#endif
