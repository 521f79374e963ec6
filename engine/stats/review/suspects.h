/* All that the samples, and the sheet's other columns, show to be amiss in a study. */
#ifndef DEBENCH_STATS_REVIEW_SUSPECTS_H
#define DEBENCH_STATS_REVIEW_SUSPECTS_H

#include "stats/review/mislabelled.h"
#include "stats/review/other_columns.h"

/* A sample with more than the first scatter is noisy, as a few are in many sound studies. One with
 * more than the second is an outlier. */
#define NOISY_SCATTER 2.0
#define OUTLYING_SCATTER 4.0

typedef struct {
    fault_list faults;
    column_review columns;
    const double *reads; /* of each sample; NULL for a table of logs */
    label_review labels; /* of the tested term */
    /* Per sample: the median size of its residuals in the 2,000 most abundant genes, allowing for
     * its leverage, over that of the median sample. It is taken with the labels put right, and is
     * NaN where the other samples cannot tell. */
    double *scatter;
} sample_review;

/* Only what takes no time: failed libraries, and columns that coincide with the tested term. It
 * sets the first three fields. */
sample_review review_at_a_glance(arena *memory, workspace *shared, const exchange *rule);

MUST_CHECK status review_samples(arena *memory, workspace *shared, const exchange *rule,
                                 sample_review *review, problem *why);

#endif
