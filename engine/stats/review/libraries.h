/* Libraries that failed. */
#ifndef DEBENCH_STATS_REVIEW_LIBRARIES_H
#define DEBENCH_STATS_REVIEW_LIBRARIES_H

#include "data/counts.h"
#include "stats/review/sample_fault.h"

/* Adds those with under a twentieth of the median sample's reads. */
void find_failed_libraries(const double *reads, size_t samples, fault_list *faults);

#endif
