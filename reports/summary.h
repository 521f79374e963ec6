/* The table that a report opens with: which methods held their error rate, and what they found. */
#ifndef DEBENCH_REPORTS_SUMMARY_H
#define DEBENCH_REPORTS_SUMMARY_H

#include "store/database.h"

#include <stdio.h>

void summary_add_html(database *db, bool may_fold, text *page);
void summary_print(arena *memory, database *db, FILE *file);

#endif
