/* One table of methods by scenarios, with the verdict and the power in each box. */
#ifndef DEBENCH_REPORTS_EXPERIMENT_OPENING_OVERVIEW_H
#define DEBENCH_REPORTS_EXPERIMENT_OPENING_OVERVIEW_H

#include "store/database.h"

/* Of a large experiment, a box sums up many scenarios. `colours` are the methods', by position.
 * Adds nothing if there are no outcomes. */
void overview_add_html(text *page, database *db, const sql_table *measures,
                       const char *const *colours);

#endif
