/* What the functions that take a table, and give one, have in common. */
#ifndef DEBENCH_API_TABLES_H
#define DEBENCH_API_TABLES_H

#include "analysis/pipeline.h"
#include "api/request.h"
#include "data/study.h"

typedef struct {
    study whole;
    gene_annotation annotation;
    design model;
    pipeline table;
} loaded_table;

typedef struct {
    bool has_design;
    const char *default_filter;
    bool log_scale;
    bool uses_cqn;
} table_needs;

/* The option that names the tested term. In enrich, "test" names the test of the sets. */
static inline const char *table_term_option(const request *call)
{
    return call->command == &enrich_command ? "term" : "test";
}

static inline bool table_has_samples(const request *call)
{
    return call->data.samples || request_text(call, "samples", NULL);
}

/* The options of the design. With no formula, one is guessed from the sheet. */
MUST_CHECK status table_design_request(const request *call, const sheet *samples, bool has_design,
                                       design_request *asked, problem *why);

/* Takes the counts and the sheet, builds the design and filters. Refuses an output that would
 * replace an input. `loaded` must not move afterwards. */
MUST_CHECK status table_load(const request *call, table_needs needs, loaded_table *loaded,
                             problem *why);

/* The key of the random numbers that the option "seed" asks for. */
MUST_CHECK status table_stream_key(const request *call, digest *key, problem *why);

/* Runs a method, with the seed of the option "seed", and tells the user its model and its notes. */
MUST_CHECK status table_apply(const request *call, loaded_table *loaded, const method *chosen,
                              const options *given, pipeline_output *done, problem *why);

/* Each gene's status, with `tested` for those that have none. */
const char **table_statuses(arena *memory, const gene_results *results, const char *tested);

#endif
