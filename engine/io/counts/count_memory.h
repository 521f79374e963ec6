/* A table that a host program holds, taken as a file of counts would be. */
#ifndef DEBENCH_IO_COUNTS_COUNT_MEMORY_H
#define DEBENCH_IO_COUNTS_COUNT_MEMORY_H

#include "io/counts/count_grid.h"
#include "io/study_source.h"

/* Copies the request's table with any lengths, and leaves out a counting tool's summary rows. */
MUST_CHECK status count_file_of_table(arena *memory, const study_files *request, count_file *file,
                                      problem *why);

#endif
