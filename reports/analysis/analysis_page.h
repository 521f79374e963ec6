/* The page of one analysis of a table: its finding, the checks on it, genes and plots. */
#ifndef DEBENCH_REPORTS_ANALYSIS_ANALYSIS_PAGE_H
#define DEBENCH_REPORTS_ANALYSIS_ANALYSIS_PAGE_H

#include "reports/analysis/page_input.h"

/* A page with its heading, and all that follows that but its end. */
text analysis_page_start(arena *memory, const analysis_page_input *input);
MUST_CHECK status analysis_page_add(text *page, const analysis_page_input *input, problem *why);

/* One self-contained file. */
MUST_CHECK status analysis_page_write(arena *memory, const analysis_page_input *input,
                                      const char *path, problem *why);

#endif
