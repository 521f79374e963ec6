/* The table task_genes, and its views gene_results and gene_details. It has a column for each of
 * the standard columns, and "slots" d1, d2, ... for a method's own, whose names are in
 * task_details. It grows as either is needed, with no new format. */
#ifndef DEBENCH_STORE_GENE_TABLE_H
#define DEBENCH_STORE_GENE_TABLE_H

#include "data/results.h"
#include "plugin/dataset.h"
#include "store/database.h"

bool gene_table_is_current(database *db);

/* Adds the standard columns that it lacks, and slots up to this number. The views follow. Call it
 * within a transaction. */
void gene_table_grow(database *db, size_t slots);

void gene_table_make_views(arena *memory, database *db);

size_t gene_table_slots(database *db);

/* The names of the columns but `task`, with this many slots, as a list for SQL. */
const char *gene_table_columns(arena *memory, size_t slots);

void gene_table_add(database *db, int64_t task, const scored_genes *scored,
                    const gene_results *genes);

typedef struct {
    const char *scenario;
    size_t replicate;
    const char *method;
    const scored_genes *genes;
    const gene_results *results;
} scored_task;

/* In an empty database, makes `genes`: what gene_results would show of this one task. */
void gene_table_of_one_task(arena *memory, database *db, scored_task task);

#endif
