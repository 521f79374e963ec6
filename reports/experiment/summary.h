/* The table of every method's error rates and power, on every scenario. */
#ifndef DEBENCH_REPORTS_EXPERIMENT_SUMMARY_H
#define DEBENCH_REPORTS_EXPERIMENT_SUMMARY_H

#include "store/database.h"

#include <stdio.h>

/* `colours` are the methods', by position. Of thousands of rows, the page has only those of the
 * scenarios that are drawn. */
void summary_add_html(text *page, database *db, const sql_table *measures,
                      const char *const *colours);

/* Scenarios go by their names in the store, which is how other commands take them. */
void summary_print(arena *memory, database *db, const sql_table *measures, FILE *file);

#endif
