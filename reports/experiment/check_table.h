/* The verdicts in check_results, for a terminal, a page and a CI server. */
#ifndef DEBENCH_REPORTS_EXPERIMENT_CHECK_TABLE_H
#define DEBENCH_REPORTS_EXPERIMENT_CHECK_TABLE_H

#include "store/database.h"

#include <stdio.h>

/* The rows of queries/checks_table.sql. */
sql_table check_table_of_store(arena *memory, database *db);

void check_table_print(const sql_table *checks, FILE *file);

/* What a check's page opens with: the overall verdict in `words`, and the
 * checks that did not pass, or all if they are few. Adds nothing if there are no checks. */
void check_table_add_verdict(text *page, database *db, const sql_table *checks, const char *words);

/* Every check, folded away, unless the page opened with them all. */
void check_table_add_html(text *page, const sql_table *checks);

/* JUnit XML, in which an inconclusive check is an error. */
text check_table_junit(arena *memory, const char *name, const sql_table *checks);

#endif
