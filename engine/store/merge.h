/* Joins the stores of one experiment, such as those of its shards. */
#ifndef DEBENCH_STORE_MERGE_H
#define DEBENCH_STORE_MERGE_H

#include "store/store.h"

/* Everything that two stores must share to be of one experiment, a line for each method on each
 * scenario. It is empty for a new store. */
sql_table merge_signature(arena *memory, const store *results);

/* Refuses signatures that differ, saying where. */
MUST_CHECK status merge_check(const sql_table *first, const char *first_folder,
                              const sql_table *second, const char *second_folder, problem *why);

/* The `pair` and the `record` of each line of the signature. */
sql_table merge_records(arena *memory, const store *results);

/* Makes the part's plan the one that the views of `merged` show. */
MUST_CHECK status merge_plan(store *merged, const store *part, problem *why);

/* Adds the tasks that `merged` lacks or that failed there, except those that wait to be confirmed.
 * The two must have passed merge_check and agree in their versions. One transaction. */
MUST_CHECK status merge_store(store *merged, const store *part, problem *why);

/* The tasks that the plan has and the store lacks, in words; NULL if there are none. */
const char *merge_describe_missing(arena *memory, const store *merged);

#endif
