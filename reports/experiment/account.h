/* The simulation in sentences, for the methods section of a paper. */
#ifndef DEBENCH_REPORTS_EXPERIMENT_ACCOUNT_H
#define DEBENCH_REPORTS_EXPERIMENT_ACCOUNT_H

#include "store/database.h"

/* Adds nothing if no scenario is simulated. `measures` is the row of queries/measures.sql. */
void account_add_html(text *page, database *db, const sql_table *measures);

/* Which of one scenario's genes change, and by how much; "" if its simulator does not say. */
const char *account_of_changes(arena *memory, database *db, const sql_value *scenario_id);

#endif
