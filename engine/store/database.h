/* A thin layer over SQLite. Values are always bound, never pasted into SQL. The first failure
 * sticks: later calls do nothing, and database_check reports it. One thread at a time. */
#ifndef DEBENCH_STORE_DATABASE_H
#define DEBENCH_STORE_DATABASE_H

#include "base/text.h"

#include <stdint.h>

typedef enum {
    SQL_NULL,
    SQL_INTEGER,
    SQL_REAL,
    SQL_TEXT,
    SQL_BLOB
} sql_type;

typedef struct {
    sql_type type;
    int64_t integer;
    double real; /* in results: NaN unless a number */
    const char
        *text; /* or a blob's bytes; in results "" for NULL, and in a table numbers as text too */
    size_t bytes;
} sql_value;

/* NaN and a null pointer are bound as NULL. */
sql_value sql_integer(int64_t number);
sql_value sql_size(size_t number);
sql_value sql_real(double number);
sql_value sql_finite(double number); /* an infinite one too */
sql_value sql_text(const char *string);
sql_value sql_blob(const void *bytes, size_t count);

typedef struct {
    const sql_value *values;
    size_t count;
} sql_arguments;

#define BIND(...)                                                                                  \
    ((sql_arguments){(const sql_value[]){__VA_ARGS__},                                             \
                     COUNT_OF(((const sql_value[]){__VA_ARGS__}))})
#define BIND_NOTHING ((sql_arguments){0})

typedef struct {
    size_t rows;
    size_t columns;
    const char **names;
    sql_value *fields; /* row by row */
} sql_table;

static inline const sql_value *sql_row(const sql_table *table, size_t row)
{
    return table->fields + row * table->columns;
}

/* The field in the column of that name, which must exist. */
const sql_value *sql_get(const sql_table *table, size_t row, const char *name);

/* The field in the column of that name, or a NULL if there is no such column. */
const sql_value *sql_field(const sql_table *table, size_t row, const char *name);

/* Some of a table's rows, which are not copied. */
static inline sql_table sql_rows(const sql_table *table, size_t first, size_t count)
{
    return (sql_table){count, table->columns, table->names, table->fields + first * table->columns};
}

/* A table made in C, for figures and pages that have no store. Text is not copied. */
sql_table sql_table_new(arena *memory, const char *const *names, size_t columns);
void sql_table_add(arena *memory, sql_table *table, sql_arguments row);

typedef struct database database;

/* Creates the file if it is missing; with no path, works in memory. Always yields a database, to be
 * checked. The arena must stay in place; freeing it closes the database, and drops what was not
 * committed. */
database *database_open(arena *memory, const char *path);
/* Call before the first write. Until then the file is left exactly as it is. */
void database_prepare_writing(database *db);

/* Whether lock files stand in for the locks that its file system lacks. */
bool database_uses_lock_files(const database *db);
bool database_has_system_locks(const database *db);

/* Lets `db` read the file of `other` under that name, until a DETACH. Meanwhile `other` must be in
 * a transaction or be a private copy, and it is to be checked before what was read is used. */
void database_attach(database *db, const database *other, const char *name);

/* Replaces the contents of `to`, which reports any failure. */
void database_copy(database *from, database *to);

bool database_is_in_transaction(const database *db);

MUST_CHECK status database_check(const database *db, problem *why);

/* The factor on a nominal rate that rate_verdict judges by. Until it is set, that gives NULL. */
void database_set_verdict_limit(database *db, double factor);

/* Several statements, with no values. */
void database_script(database *db, const char *sql);

/* One statement, which is compiled once. Returns the first column of
 * the first row as an integer, or 0 if there is none. */
int64_t database_run(database *db, const char *sql, sql_arguments arguments);

/* The same for an INSERT of one row, whose id it returns. */
int64_t database_insert(database *db, const char *sql, sql_arguments arguments);

/* Every row of one statement; none after a failure. */
sql_table database_query(arena *memory, database *db, const char *sql, sql_arguments arguments);

/* A user's query: one statement that only reads, limited in time and in the size of its result.
 * Its failure is bad input, and does not stick. */
MUST_CHECK status database_ask(arena *memory, database *db, const char *sql, sql_table *rows,
                               problem *why);

/* Visits the rows in turn, for results too large to hold. Values last until the visit returns. */
typedef void sql_visitor(void *context, const sql_value *row);
void database_visit(database *db, const char *sql, sql_arguments arguments, sql_visitor *visit,
                    void *context);

#endif
