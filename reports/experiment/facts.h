/* Small things that several parts of a report ask the store, or put into words. */
#ifndef DEBENCH_REPORTS_EXPERIMENT_FACTS_H
#define DEBENCH_REPORTS_EXPERIMENT_FACTS_H

#include "reports/plot/figure.h"
#include "store/database.h"

typedef struct {
    const char **words;
    size_t count;
} word_list;

/* The text in one column of a query's rows. */
word_list column_words(arena *memory, const sql_table *rows, const char *column);

/* Such as "a, b or c". */
const char *list_in_words(arena *memory, word_list list, const char *conjunction);

bool list_has(word_list list, const char *word);

/* In the experiment's order. */
known_series methods_as_series(arena *memory, database *db);

#endif
