/* The options of scenarios in plain words. The store keeps 5x5, and a reader sees "5 v 5". */
#ifndef DEBENCH_REPORTS_EXPERIMENT_LABELS_H
#define DEBENCH_REPORTS_EXPERIMENT_LABELS_H

#include "store/database.h"

/* Makes the temporary tables of queries/tables/value_words.sql and scenario_labels.sql. */
void labels_prepare(arena *memory, database *db);

/* An option's stored value as it reads in a label. */
const char *value_in_words(arena *memory, const char *option, const char *stored);

/* An option's stored value as it reads in a sentence, such as "0.4 in group A and 0.1 in group B"
 * or "drawn from gamma(2, 1)". */
const char *value_in_prose(arena *memory, const char *option, const char *stored);

#endif
