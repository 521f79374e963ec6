/* Reads which genes of a real table are truly DE. */
#ifndef DEBENCH_IO_TRUTH_FILE_H
#define DEBENCH_IO_TRUTH_FILE_H

#include "data/sheet.h"
#include "data/truth.h"

/* The file lists the DE genes, or is a truth table: genes, a column of 0 and 1 or of TRUE and
 * FALSE, and perhaps log2fc under any of its names. Genes that it does not name are null, and those
 * whose `de` is NA are unknown. If all that it names are, there is no `is_de`. A table that could
 * be either is refused.
 */
MUST_CHECK status truth_read(arena *memory, const char *path, const count_table *counts,
                             const char *cell_type_name, gene_truth *truth, problem *why);

/* Leaves only that type's rows, if a name is given and the table has a column of cell types. */
MUST_CHECK status truth_keep_type(arena *memory, const char *cell_type_name, sheet *table,
                                  problem *why);

#endif
