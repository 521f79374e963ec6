/* The gene sets of a call, and their test on an analysis. */
#ifndef DEBENCH_API_GENE_SETS_H
#define DEBENCH_API_GENE_SETS_H

#include "analysis/enrichment/enrichment.h"
#include "api/table_analysis.h"

typedef struct {
    enrichment_settings settings;
    set_files files;
} set_request;

/* Reads the options, the sets and the map. */
MUST_CHECK status set_request_read(const request *call, set_source source, set_request *asked,
                                   problem *why);

/* Refuses a method or a design, once it is loaded, that the test cannot take. */
MUST_CHECK status set_request_check(const request *call, const set_request *asked,
                                    const table_analysis *analysis, problem *why);

/* The analysis must have run. */
MUST_CHECK status set_request_answer(const request *call, const set_request *asked,
                                     table_analysis *analysis, enrichment *found, problem *why);

#endif
