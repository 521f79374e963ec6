/* The page of an analysis of single cells: an overview of the types, and then each one's own. */
#ifndef DEBENCH_REPORTS_ANALYSIS_TYPES_PAGE_H
#define DEBENCH_REPORTS_ANALYSIS_TYPES_PAGE_H

#include "data/cells.h"
#include "reports/analysis/page_input.h"

typedef struct {
    const cell_type *type;
    const char *refusal;                 /* why it has no analysis, or NULL */
    const analysis_page_input *analysis; /* otherwise */
    size_t called_over_types;
} type_outcome;

/* A row a type: cell_type, cells, samples, samples_left_out, tested, called, called_all_types and
 * status, which is "ok" or the refusal. */
sql_table types_overview(arena *memory, const type_outcome *types, size_t count);

/* One self-contained file. Some type must have an analysis. */
MUST_CHECK status types_page_write(arena *memory, const type_outcome *types, size_t count,
                                   const char *path, problem *why);

#endif
