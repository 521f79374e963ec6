/* What an experiment found, in the sentences that the terminal, the page and the hosts all show. */
#ifndef DEBENCH_REPORTS_EXPERIMENT_FINDING_H
#define DEBENCH_REPORTS_EXPERIMENT_FINDING_H

#include "store/database.h"

/* Fills the table `finding` from what engine/judge made of the results, the checks and the claims.
 * It leaves the temporary tables that every other part of a report reads, so call it first. */
MUST_CHECK status finding_record(database *db, problem *why);

/* The texts on a topic, which is tasks, checks, search, search doubts, plan, claims or methods.
 * They are in the column `text`. */
sql_table finding_rows(arena *memory, database *db, const char *topic);

/* The first of them, or "". */
const char *finding_on(arena *memory, database *db, const char *topic);

#endif
