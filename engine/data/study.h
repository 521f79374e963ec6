/* A count table together with its sample sheet. */
#ifndef DEBENCH_DATA_STUDY_H
#define DEBENCH_DATA_STUDY_H

#include "data/counts.h"
#include "data/sheet.h"

/* Row i of the sheet describes column i of the counts. */
typedef struct {
    count_table counts;
    sheet samples;
    const double *library_sizes; /* NULL unless they were given, and are not the counts' sums */
} study;

/* A copy with only these samples, in this order. */
study study_select(arena *memory, const study *whole, const size_t *samples, size_t count);

#endif
