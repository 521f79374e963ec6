/* Where a study's counts and sheet come from, and how to take them. */
#ifndef DEBENCH_IO_STUDY_SOURCE_H
#define DEBENCH_IO_STUDY_SOURCE_H

#include "data/counts.h"
#include "data/table.h"

typedef struct {
    const char *const *counts; /* one table, or files or folders with the same genes */
    size_t count_files;
    const char *strand;   /* of STAR's or GDC's files: one of strand_names, or NULL */
    const char *samples;  /* NULL takes every column that is not annotation */
    bool log_scale;       /* values may be negative */
    bool ignores_lengths; /* the counts are not to be scaled by effective lengths */

    const debench_table *sheet;         /* if not NULL, it stands for the sheet's file */
    const count_table *table;           /* likewise for the files of counts */
    const debench_table *count_columns; /* study_read sets it to the table that `counts` names */
    const double *lengths;              /* of counts in memory, gene by gene; may be NULL */
    const double *library_sizes;        /* of their samples; may be NULL */
} study_files;

#endif
