/* Tables of typed columns, as the public header has them: how hosts and workers hold their data.
 * Tables made here copy as little as they can, so they last only as long as their source. */
#ifndef DEBENCH_DATA_TABLE_H
#define DEBENCH_DATA_TABLE_H

#include "base/text.h"

#include <debench.h>

/* Starts as {.memory = ..., .table = {.name = ..., .rows = ...}}. */
typedef struct {
    arena *memory;
    debench_table table;
    debench_column *columns;
} frame;

void frame_add(frame *built, debench_column column);
void frame_add_numbers(frame *built, const char *name, const double *numbers);
void frame_add_texts(frame *built, const char *name, const char *const *texts);

/* The column of exactly that name, or NULL. */
const debench_column *table_column(const debench_table *table, const char *name);

/* The tables one under another, with every column that any has. Where one lacks it, it is missing,
 * or "NA" if it is text. Levels are kept if all agree. A table with no rows stands for none. */
frame tables_stack(arena *memory, const debench_table *tables, size_t count);

/* The table of this call that stands for the file of that name, or NULL. `path` may be NULL. */
const debench_table *table_held(const char *path);

/* Refuses what a host cannot have meant. All other functions take only tables that pass. */
MUST_CHECK status table_check(const debench_table *table, problem *why);

/* Its name, or "" if it has none. */
static inline const char *column_heading(const debench_column *column)
{
    return column->name ? column->name : "";
}

/* Its values as names, with "" for a missing one. */
const char **column_names(arena *memory, const debench_column *column, size_t rows);

/* 0 if it has no levels. */
size_t column_level_count(const debench_column *column);

#endif
