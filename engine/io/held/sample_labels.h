/* Samples match by name. This gives names to counts and sheets in memory that keep them in labels,
 * or have none. Only where one side has no names at all do they go by position. */
#ifndef DEBENCH_IO_HELD_SAMPLE_LABELS_H
#define DEBENCH_IO_HELD_SAMPLE_LABELS_H

#include "data/table.h"

/* `counts` are as labels_of_counts gives them. Either table may be NULL, if it is not in memory.
 * Sets `remark` if anything went by position. A second call changes nothing. */
MUST_CHECK status sample_labels_match(arena *memory, debench_table *counts, debench_table *samples,
                                      const char **remark, problem *why);

#endif
