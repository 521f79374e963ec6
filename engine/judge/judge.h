/* This layer alone says what results mean: verdicts, rankings, sample sizes and the choice of a
 * method. It keeps them in the store as facts, which the terminal, the page and the hosts all show.
 */
#ifndef DEBENCH_JUDGE_JUDGE_H
#define DEBENCH_JUDGE_JUDGE_H

#include "store/store.h"

/* Summarises the tasks, and brings the views outcomes, power_curves and sample_sizes up to date. */
MUST_CHECK status judge_refresh(store *results, problem *why);

/* The figures, claims and verdict limit of the stored experiment. The database then judges by that
 * limit, and has the temporary view `standings`. */
MUST_CHECK status judge_prepare(arena *memory, database *db, presentation *shown, problem *why);

/* The rows of queries/league.sql. `scope` is "judged", "single" for lone datasets, or "any". */
sql_table judge_league(arena *memory, database *db, const char *measure, const char *scope);

/* The rows of queries/checks_overall.sql. */
sql_table judge_checks(arena *memory, database *db);

#endif
