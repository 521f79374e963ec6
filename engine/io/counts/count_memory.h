/* A table that a host program holds, taken as a file of counts would be. */
#ifndef DEBENCH_IO_COUNTS_COUNT_MEMORY_H
#define DEBENCH_IO_COUNTS_COUNT_MEMORY_H

#include "io/counts/count_grid.h"
#include "io/study_source.h"

/* Whether the request's counts are in memory, and have no annotation for the reader of files to
 * sort out. Its columns must be as labels_of_counts gives them. */
bool count_table_is_plain(const study_files *request);

/* Copies such counts with any lengths, and leaves out a counting tool's summary rows. */
MUST_CHECK status count_file_of_table(arena *memory, const study_files *request, count_file *file,
                                      problem *why);

#endif
