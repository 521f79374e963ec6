/* One method on one table, in the steps that `analyze` and `enrich` share. */
#ifndef DEBENCH_API_TABLE_ANALYSIS_H
#define DEBENCH_API_TABLE_ANALYSIS_H

#include "analysis/trust.h"
#include "api/tables.h"

/* Each step below fills more of it. It must not move meanwhile. */
typedef struct {
    configured_method used;
    loaded_table loaded;
    pipeline_output done;
} table_analysis;

MUST_CHECK status analysis_choose_method(const request *call, const method *otherwise,
                                         configured_method *used, problem *why);

/* Refuses the options that would have no effect on the method. */
MUST_CHECK status analysis_check_options(const request *call, const method *chosen,
                                         bool shuffles_labels, problem *why);

/* Refuses samples that look like repeats of one subject, unless the design allows for that. */
MUST_CHECK status analysis_load(const request *call, table_analysis *analysis, problem *why);

MUST_CHECK static inline status analysis_run(const request *call, table_analysis *analysis,
                                             problem *why)
{
    return table_apply(call, &analysis->loaded, analysis->used.chosen, &analysis->used.given,
                       &analysis->done, why);
}

#endif
