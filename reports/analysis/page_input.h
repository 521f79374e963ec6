/* What the page of one analysis shows. */
#ifndef DEBENCH_REPORTS_ANALYSIS_PAGE_INPUT_H
#define DEBENCH_REPORTS_ANALYSIS_PAGE_INPUT_H

#include "analysis/enrichment/enrichment.h"
#include "analysis/trust.h"
#include "store/database.h"

typedef struct {
    const char *source; /* the table's name */
    const method *chosen;
    const options *given;
    const char *notes;             /* "" if there are none */
    workspace *shared;             /* the kept genes */
    const char *const *gene_names; /* of all genes, kept or not */
    const gene_results *results;   /* likewise of all genes */
    const trust_evidence *trust;   /* NULL if the analysis compares no labels */
    sql_table checks;              /* by trust_in_words, if there is evidence */
    const enrichment *sets;        /* by the default test; may be NULL */
} analysis_page_input;

#endif
