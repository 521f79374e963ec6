/* The user's own metrics, which are queries of the table `genes` in a database of its own. */
#ifndef DEBENCH_STORE_OWN_SCORES_H
#define DEBENCH_STORE_OWN_SCORES_H

#include "config/plan.h"
#include "metrics/measurements.h"
#include "store/gene_table.h"

/* Tries each query on an empty table, so that a mistake shows before any work. */
MUST_CHECK status own_scores_check(const plan *experiment, problem *why);

/* Adds those that have a value. Safe on any thread. */
MUST_CHECK status own_scores_add(const plan *experiment, scored_task task, measurements *scores,
                                 problem *why);

#endif
