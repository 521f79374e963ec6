/* Finds what names the rows of a table in memory. A first column with no name has the labels of its
 * rows, as R and pandas keep them. Labels that are numbers may be only what is left of positions.
 */
#ifndef DEBENCH_IO_HELD_LABELS_H
#define DEBENCH_IO_HELD_LABELS_H

#include "data/table.h"

/* NULL if it has none. */
const debench_column *table_labels(const debench_table *table);

/* A copy that starts with a column of these names, unless they are NULL, and has no labels. */
debench_table table_named_by(arena *memory, const debench_table *table, const char *heading,
                             const char *const *names);

/* Labels of text become the column "gene", unless there is one. Any others are left out. */
debench_table labels_as_genes(arena *memory, const debench_table *table);

/* Gives counts a first column "gene" of text. */
debench_table labels_of_counts(arena *memory, const debench_table *counts);

/* Gives what a function returned for `genes` a column "gene": its labels, a column of any heading
 * that has some of them, or else the genes by position. */
MUST_CHECK status labels_of_answer(arena *memory, const char *const *genes, size_t count,
                                   debench_table *answer, problem *why);

#endif
