/* Samples that differ by little more than counting does, where the others differ by far more. */
#ifndef DEBENCH_STATS_REVIEW_NEAR_DUPLICATES_H
#define DEBENCH_STATS_REVIEW_NEAR_DUPLICATES_H

#include "stats/review/sample_fault.h"
#include "stats/workspace.h"

/* `logs` are the log values of all the workspace's genes. Both samples of a pair are added. */
void find_near_duplicates(const workspace *shared, const count_table *logs, fault_list *faults);

#endif
