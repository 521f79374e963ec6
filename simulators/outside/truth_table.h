/* A dataset's truth.tsv, which holds all that the metrics use, to the last bit. */
#ifndef DEBENCH_SIMULATORS_OUTSIDE_TRUTH_TABLE_H
#define DEBENCH_SIMULATORS_OUTSIDE_TRUTH_TABLE_H

#include "plugin/dataset.h"

#include <stdio.h>

/* Of all its cell types. */
void truth_table_write(const dataset *data, FILE *file);

/* Sets the truth of this one type, as truth_read does. But it needs the columns `gene` and `de`,
 * a row for every gene, and beside other types `cell_type`. Refuses counts that stop before the
 * truth does. */
MUST_CHECK status truth_table_read(arena *memory, const char *path, bool has_other_types,
                                   dataset *data, problem *why);

#endif
