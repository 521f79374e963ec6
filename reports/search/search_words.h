/* What a search found, in sentences. */
#ifndef DEBENCH_REPORTS_SEARCH_SEARCH_WORDS_H
#define DEBENCH_REPORTS_SEARCH_SEARCH_WORDS_H

#include "reports/experiment/facts.h"

/* Each failure, then what was searched. None if the store has no search. */
word_list search_answers(arena *memory, database *db);

/* Why a search that found nothing does not clear its methods. */
word_list search_doubts(arena *memory, database *db);

/* `failure` is one row of queries/search_failures.sql. */
const char *failure_in_words(arena *memory, database *db, const sql_table *failure);

/* Its rows of queries/search_onsets.sql. */
sql_table failure_onsets(arena *memory, database *db, const sql_table *failure);

#endif
