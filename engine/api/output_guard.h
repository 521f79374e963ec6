/* Keeps an output from replacing what the user would miss. */
#ifndef DEBENCH_API_OUTPUT_GUARD_H
#define DEBENCH_API_OUTPUT_GUARD_H

#include "api/request.h"

/* Refuses a path that is one of the call's inputs, or a store's. NULL passes. */
MUST_CHECK status table_check_output(const request *call, const char *path, problem *why);

/* The same for the options "output" and "report", which must also differ. */
MUST_CHECK status table_check_outputs(const request *call, problem *why);

#endif
