/* A small table of text with named columns: a sample sheet, or a gene annotation. */
#ifndef DEBENCH_DATA_SHEET_H
#define DEBENCH_DATA_SHEET_H

#include "base/text.h"
#include "data/field.h"
#include "data/name_index.h"

/* A column that its source declares to be a factor. */
typedef struct {
    const char *column;
    const char *const *levels; /* in their order; ends with NULL */
} sheet_factor;

typedef struct {
    const char *path; /* NULL if it was not read from a file */
    size_t rows;
    size_t columns;
    const char **column_names;
    const char **fields; /* row by row */
    size_t *lines;       /* of each row in the file */
    size_t key;          /* the column that names the rows */
    bool decimal_commas;
    const char **faults;  /* by column, why it must not be used, or NULL; may itself be NULL */
    const char *left_out; /* words for the file's rows that are not here; NULL if there are none */
    const sheet_factor *factors;
    size_t factor_count;
    const typed_number *numbers; /* of a table in memory, wherever its fields have since moved */
    size_t number_count;
} sheet;

/* A sheet of empty fields whose first column is the key. */
sheet sheet_new(arena *memory, size_t rows, const char *const *column_names, size_t columns);

/* Returns the empty fields of the new last column, which are `columns` apart. Copies of the sheet
 * stay as they were. */
const char **sheet_add_column(arena *memory, sheet *table, const char *name);

/* A copy with only these rows, in this order. */
sheet sheet_select(arena *memory, const sheet *table, const size_t *rows, size_t count);

/* A copy whose key is headed "sample" and holds these names, as a resampled dataset names its
 * samples anew in each replicate. */
sheet sheet_named_as(arena *memory, const sheet *samples, const char *const *names);

/* The column of that name in any letter case, or the number of columns. */
size_t sheet_column(const sheet *table, const char *name);

/* The same, refusing a name that is not there and a column with a fault. `at` is where the user
 * named it. */
MUST_CHECK status sheet_find_column(arena *memory, const sheet *table, const char *name, origin at,
                                    size_t *column, problem *why);

/* The levels that are declared for a column, ending with NULL; or NULL. */
const char *const *sheet_levels(const sheet *table, size_t column);

/* Reads one of the sheet's fields as a finite number. */
MUST_CHECK bool sheet_number(const sheet *table, const char *field, double *number);

/* Finds rows by their field in a column. */
name_index sheet_index(arena *memory, const sheet *table, size_t column);

/* Refuses a column with a fault. */
MUST_CHECK status sheet_check_column(const sheet *table, size_t column, problem *why);

/* Names the rows that were left out in a notice, if there are any. */
void sheet_tell_left_out(const sheet *table);

static inline const char *sheet_field(const sheet *table, size_t position, size_t column)
{
    return table->fields[position * table->columns + column];
}

static inline const char *sheet_name(const sheet *table, size_t position)
{
    return sheet_field(table, position, table->key);
}

static inline origin sheet_origin(const sheet *table, size_t position)
{
    return (origin){.file = table->path, .line = table->lines[position]};
}

#endif
