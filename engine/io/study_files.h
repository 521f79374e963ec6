/* The files that describe one dataset to another program. */
#ifndef DEBENCH_IO_STUDY_FILES_H
#define DEBENCH_IO_STUDY_FILES_H

#include "base/system/output_folder.h"
#include "data/counts.h"
#include "design/design.h"

#define COUNTS_FILE "counts.tsv"
#define SAMPLES_FILE "samples.tsv"
#define MATRIX_FILE "matrix.tsv"
#define TRUTH_FILE "truth.tsv"

/* Writes the counts and the sheet as they are. `prefix` is "", or a subfolder and its slash. */
MUST_CHECK status study_files_write_tables(output_folder *folder, const char *prefix,
                                           const count_table *counts, const sheet *samples,
                                           problem *why);

/* Writes all three. The samples take their names from the counts. */
MUST_CHECK status study_files_write(output_folder *folder, const count_table *counts,
                                    const sheet *samples, const design *model, problem *why);

#endif
