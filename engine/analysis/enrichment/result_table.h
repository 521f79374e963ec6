/* A table of results that the user gives, as any tool wrote it. */
#ifndef DEBENCH_ANALYSIS_ENRICHMENT_RESULT_TABLE_H
#define DEBENCH_ANALYSIS_ENRICHMENT_RESULT_TABLE_H

#include "data/sheet.h"
#include "io/rows.h"

/* One table for each cell type, or one whose type is NULL. */
typedef struct {
    size_t count;
    sheet *tables;
    const char **types;
} result_tables;

/* Finds the column that names the genes. A list of two columns needs no header. Refuses a table
 * that has several comparisons, one under another, unless its column cell_type tells them apart. */
MUST_CHECK status result_tables_from_rows(arena *memory, const row_list *rows, result_tables *read,
                                          problem *why);

#endif
