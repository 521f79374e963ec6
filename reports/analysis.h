/* The page of one analysis of a table: diagnostic plots and the top genes. */
#ifndef DEBENCH_REPORTS_ANALYSIS_H
#define DEBENCH_REPORTS_ANALYSIS_H

#include "plugin/method.h"

typedef struct {
    const char *source; /* the table's name */
    const method *chosen;
    const options *given;
    const char *notes;
    workspace *shared;             /* the kept genes */
    const char *const *gene_names; /* of all genes, as are */
    const gene_results *results;
} analysis;

/* How many genes are called, and by what rule. */
char *analysis_outcome(arena *memory, const method *chosen, const gene_results *results);

/* One self-contained file. */
MUST_CHECK status analysis_report_write(arena *memory, const analysis *done, const char *path,
                                        problem *why);

#endif
