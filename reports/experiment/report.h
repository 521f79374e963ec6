/* From a store to something to read. The store is all that is needed, after finding_record. */
#ifndef DEBENCH_REPORTS_EXPERIMENT_REPORT_H
#define DEBENCH_REPORTS_EXPERIMENT_REPORT_H

#include "reports/plot/studio.h"
#include "store/store.h"

/* Writes report.html and figures/ beside the store. If a figure cannot be drawn, the page is still
 * written, and the failure is returned. */
MUST_CHECK status report_write(store *results, figure_formats formats, problem *why);

/* The summary table, for a terminal. */
MUST_CHECK status report_print_summary(store *results, FILE *file, problem *why);

#endif
