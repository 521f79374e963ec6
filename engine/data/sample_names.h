/* Which column of the counts each sample of a sheet means. Private to engine/data. */
#ifndef DEBENCH_DATA_SAMPLE_NAMES_H
#define DEBENCH_DATA_SAMPLE_NAMES_H

#include "data/count_file.h"

/* The file's name without what tools add to it, or its folder's name if nothing else is left. */
const char *sample_name_of_path(arena *memory, const char *path);

/* Sets each column's row in the sheet, or the number of rows if it has none. A sample means the
 * column of its name; or else the one whose file, or BAM path, the sheet's file column gives; or
 * else the one whose path has that bare name, or whose name differs only in letter case. Refuses a
 * sample that fits none, or several. */
MUST_CHECK status samples_match(arena *memory, const sheet *listed, const count_column *columns,
                                size_t count, const char *source, size_t *row_of, problem *why);

#endif
