/* The files that describe one dataset to another program. */
#ifndef DEBENCH_DATA_STUDY_FILES_H
#define DEBENCH_DATA_STUDY_FILES_H

#include "data/counts.h"
#include "data/design.h"

#define COUNTS_FILE "counts.tsv"
#define SAMPLES_FILE "samples.tsv"
#define MATRIX_FILE "matrix.tsv"

/* Writes all three into an existing folder. The samples take their names from the counts. */
MUST_CHECK status study_files_write(arena *memory, const char *folder, const count_table *counts,
                                    const sheet *samples, const design *model, problem *why);

#endif
