/* A dataset's truth.tsv, which holds all that the metrics use, to the last bit. */
#ifndef DEBENCH_SIMULATORS_OUTSIDE_TRUTH_TABLE_H
#define DEBENCH_SIMULATORS_OUTSIDE_TRUTH_TABLE_H

#include "data/truth.h"

#include <stdio.h>

void truth_table_write(const gene_truth *truth, const count_table *counts, FILE *file);

/* As truth_read, but it needs the columns `gene` and `de`, and a row for every gene. Refuses counts
 * that stop before the truth does. */
MUST_CHECK status truth_table_read(arena *memory, const char *path, const count_table *counts,
                                   gene_truth *truth, problem *why);

#endif
