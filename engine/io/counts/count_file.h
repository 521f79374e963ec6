/* Reads one file of counts. Private to engine/io. */
#ifndef DEBENCH_IO_COUNTS_COUNT_FILE_H
#define DEBENCH_IO_COUNTS_COUNT_FILE_H

#include "data/sheet.h"
#include "io/counts/count_columns.h"
#include "io/study_source.h"

/* `listed`, the sheet, may be NULL; it helps to find the header and the genes. */
MUST_CHECK status count_file_read(arena *memory, const char *path, const study_files *request,
                                  const sheet *listed, count_file *file, problem *why);

/* Leaves out a last row that is the total of the others, under any name. `tallies` may be NULL. */
void count_file_drop_total(count_file *file, const column_tally *tallies, size_t last_line);

#endif
