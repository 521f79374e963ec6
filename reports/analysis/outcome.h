/* The calls of one analysis, in words. */
#ifndef DEBENCH_REPORTS_ANALYSIS_OUTCOME_H
#define DEBENCH_REPORTS_ANALYSIS_OUTCOME_H

#include "plugin/method.h"

/* `name` is one of the templates "call rule", "genes called" and "analysis finding". */
const char *say_of_calls(arena *memory, const char *name, const method *chosen, const design *model,
                         const gene_results *results);

#endif
