/* A table of results that the user gives, as any tool wrote it. */
#ifndef DEBENCH_ANALYSIS_ENRICHMENT_RESULT_TABLE_H
#define DEBENCH_ANALYSIS_ENRICHMENT_RESULT_TABLE_H

#include "data/sheet.h"
#include "io/rows.h"

/* Finds the column that names the genes. A list of two columns needs no header. Refuses a table
 * that has several comparisons, one under another. */
MUST_CHECK status result_table_from_rows(arena *memory, const row_list *rows, sheet *table,
                                         problem *why);

#endif
