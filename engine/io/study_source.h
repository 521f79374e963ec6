/* Where a study's counts and sheet come from, and how to take them. */
#ifndef DEBENCH_IO_STUDY_SOURCE_H
#define DEBENCH_IO_STUDY_SOURCE_H

#include "data/counts.h"
#include "io/rows.h"

typedef struct {
    const char *const *counts; /* one table, or files or folders with the same genes */
    size_t count_files;
    const char *strand;   /* of STAR's or GDC's files: one of strand_names, or NULL */
    const char *samples;  /* NULL takes every column that is not annotation */
    bool log_scale;       /* values may be negative */
    bool ignores_lengths; /* the counts are not to be scaled by effective lengths */

    const row_list *sheet_rows;  /* if not NULL, it stands for the sheet's file */
    const count_table *table;    /* likewise for the files of counts */
    const double *lengths;       /* of that table, laid out as its values; may be NULL */
    const double *library_sizes; /* of its samples; may be NULL */
} study_files;

#endif
