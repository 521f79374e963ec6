/* A count table together with its sample sheet. */
#ifndef DEBENCH_DATA_STUDY_H
#define DEBENCH_DATA_STUDY_H

#include "data/counts.h"
#include "data/sheet.h"

#include <stdint.h>

#define NO_COLUMN SIZE_MAX

/* The single cells that a study's counts are the sums of. Arrays go by the type's own sums. */
typedef struct {
    const struct cell_type *type; /* NULL if the counts are of no cells */
    const size_t *column_of;      /* the study's column that holds each, or NO_COLUMN */
    size_t sums;
    const double *all_cells; /* in each one's sample, of any type */
    double usual_cells;      /* their mean over the samples of all types, to two digits */
    double cell_reads;       /* in a cell of any type, on average */
} study_cells;

/* Row i of the sheet describes column i of the counts. */
typedef struct {
    count_table counts;
    sheet samples;
    const double *library_sizes; /* NULL unless they were given, and are not the counts' sums */
    study_cells cells;
} study;

/* A copy in which the sums of column i are in column moved_to[i], which may be NO_COLUMN. */
study_cells study_cells_move(arena *memory, study_cells cells, const size_t *moved_to);

/* A copy with only these samples, each once, in this order. */
study study_select(arena *memory, const study *whole, const size_t *samples, size_t count);

#endif
