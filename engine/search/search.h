/* Looks for the scenarios in which methods break their checks. docs/search.md gives the method. */
#ifndef DEBENCH_SEARCH_SEARCH_H
#define DEBENCH_SEARCH_SEARCH_H

#include "run/runner.h"

#define FAILURES_FILE "failures.yaml"

/* Fills the search_ tables of a store that has this plan. Each shard explores points of its own,
 * with its part of the budget. If the host cancels, the same call resumes. */
MUST_CHECK status search_run(plan *experiment, store *results, run_share share, problem *why);

/* Writes the stored failures, if there are any, beside the store as an experiment with checks. */
MUST_CHECK status search_write_failures(store *results, problem *why);

#endif
