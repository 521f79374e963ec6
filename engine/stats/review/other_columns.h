/* Columns of the sheet that the design leaves out, although they matter. */
#ifndef DEBENCH_STATS_REVIEW_OTHER_COLUMNS_H
#define DEBENCH_STATS_REVIEW_OTHER_COLUMNS_H

#include "design/exchange.h"
#include "stats/workspace.h"

typedef struct {
    const char *name;
    bool is_measurement;
    bool coincides;   /* with what is tested, so that the two cannot be told apart */
    double explained; /* otherwise, the share of the residual variance that it explains */
} column_fault;

typedef struct {
    column_fault *faults;
    size_t count;
    size_t examined; /* columns */
} column_review;

/* Finds those that coincide with the tested term and, unless `logs` is NULL, those that explain
 * the samples better than it does. A column that only restates the labels is neither. */
column_review review_columns(arena *memory, const workspace *shared, const exchange *rule,
                             const count_table *logs);

/* Whether a column that the design leaves out sorts the samples just as `label_of` does. */
bool some_column_matches(const workspace *shared, const exchange *rule, const size_t *label_of);

#endif
