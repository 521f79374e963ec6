#include "store/database.h"

#include "base/clock.h"
#include "base/system/files.h"
#include "base/system/lock_files.h"
#include "store/sql_functions.h"
#include "store/stand_in_locks.h"

#include <sqlite3.h>
#include <string.h>

#if SQLITE_VERSION_NUMBER < 3034000
#error "debench needs SQLite 3.34 or later, which the conda environment of environment.yml has"
#endif

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
} compiled;

struct database {
    arena *memory;
    sqlite3 *handle;
    const char *path;
    stand_in_locks *locks; /* NULL where SQLite's own do */
    compiled *statements;
    size_t statement_count;
    double blocked_since;
    status outcome;
    problem failure;
    double verdict_limit;
};

sql_value sql_integer(int64_t number)
{
    return (sql_value){.type = SQL_INTEGER, .integer = number};
}

sql_value sql_size(size_t number)
{
    return sql_integer((int64_t)number);
}

sql_value sql_real(double number)
{
    return (sql_value){.type = isnan(number) ? SQL_NULL : SQL_REAL, .real = number};
}

sql_value sql_finite(double number)
{
    return sql_real(isfinite(number) ? number : NOT_AVAILABLE);
}

sql_value sql_text(const char *string)
{
    return (sql_value){.type = string ? SQL_TEXT : SQL_NULL, .text = string};
}

sql_value sql_blob(const void *bytes, size_t count)
{
    return (sql_value){.type = bytes ? SQL_BLOB : SQL_NULL, .text = bytes, .bytes = count};
}

const sql_value *sql_get(const sql_table *table, size_t row, const char *name)
{
    const size_t column = text_find(name, table->names, table->columns);
    ENSURE(row < table->rows && column < table->columns);
    return &sql_row(table, row)[column];
}

const sql_value *sql_field(const sql_table *table, size_t row, const char *name)
{
    static const sql_value absent = {.real = NOT_AVAILABLE, .text = ""};
    const size_t column = text_find(name, table->names, table->columns);
    return column < table->columns ? &sql_row(table, row)[column] : &absent;
}

sql_table sql_table_new(arena *memory, const char *const *names, size_t columns)
{
    return (sql_table){.columns = columns, .names = COPY(memory, const char *, names, columns)};
}

void sql_table_add(arena *memory, sql_table *table, sql_arguments row)
{
    ENSURE(row.count == table->columns);
    table->fields = arena_extend(memory, table->fields, table->rows, row.count * sizeof(sql_value));
    for (size_t i = 0; i < row.count; i++) {
        sql_value field = row.values[i];
        field.real = field.type == SQL_REAL      ? field.real
                     : field.type == SQL_INTEGER ? (double)field.integer
                                                 : NOT_AVAILABLE;
        field.text = field.text ? field.text : "";
        table->fields[table->rows * row.count + i] = field;
    }
    table->rows++;
}

static const char *advice_on_locks(const database *db)
{
    return db->locks ? stand_in_locks_advice(db->locks) : "";
}

static bool succeeded(database *db, int code)
{
    if (code == SQLITE_NOMEM) {
        context_abandon(STATUS_NO_MEMORY);
    }
    if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE &&
        db->outcome == STATUS_OK) {
        const int cause =
            code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? sqlite3_system_errno(db->handle) : 0;
        db->outcome =
            code == SQLITE_CORRUPT || code == SQLITE_NOTADB
                ? BAD_INPUT(&db->failure, IN_FILE(db->path),
                            "the store is damaged (%s); move it away to start afresh",
                            sqlite3_errmsg(db->handle))
                : FAILURE(&db->failure, "%s: %s%s%s%s", db->path, sqlite3_errmsg(db->handle),
                          cause ? ": " : "", cause ? strerror(cause) : "",
                          code == SQLITE_BUSY ? advice_on_locks(db) : "");
    }
    return db->outcome == STATUS_OK;
}

/* SQLite calls this while another program holds the file, and gives up if it returns 0. */
static int wait_for_others(void *context, int earlier_calls)
{
    enum {
        NAP_MILLISECONDS = 5,
        CALLS_BEFORE_NOTICE = 400,
        MOST_SECONDS = 600
    };
    database *db = context;
    if (earlier_calls == 0) {
        db->blocked_since = clock_seconds();
    }
    if (earlier_calls == CALLS_BEFORE_NOTICE) {
        notice("waiting for another program to finish its query of %s%s", db->path,
               advice_on_locks(db));
    }
    sqlite3_sleep(NAP_MILLISECONDS);
    /* There is advice only on a holder that may have been killed. */
    const int patience = *advice_on_locks(db) ? MOST_READING_SECONDS + 10 : MOST_SECONDS;
    return clock_seconds() - db->blocked_since < (context_is_cancelled() ? 1 : patience);
}

static void close_database(void *object)
{
    sqlite3 *handle = ((database *)object)->handle;
    for (sqlite3_stmt *statement; handle && (statement = sqlite3_next_stmt(handle, NULL));) {
        sqlite3_finalize(statement);
    }
    sqlite3_close(handle);
}

database *database_open(arena *memory, const char *path)
{
    database *db = GUARDED(memory, database, close_database);
    db->memory = memory;
    db->path = path ? path : "the tables";
    /* With a leading ./ no name is taken for a URI. */
    const char *file = !path            ? ":memory:"
                       : path[0] == '/' ? path
                                        : text_format(memory, "./%s", path);
    const bool has_log = file_exists(text_format(memory, "%s-wal", file));
    const int flags =
        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI;
    if (succeeded(db, sqlite3_open_v2(file, &db->handle, flags, NULL))) {
        /* Closing would otherwise copy a write-ahead log into a file that may not be ours. */
        sqlite3_db_config(db->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, (int)has_log, NULL);
#ifdef SQLITE_DBCONFIG_FP_DIGITS
        /* Versions that have this setting would write 0.1 + 0.2 as 0.30000000000000004. */
        sqlite3_db_config(db->handle, SQLITE_DBCONFIG_FP_DIGITS, 15, NULL);
#endif
        sqlite3_busy_handler(db->handle, wait_for_others, db);
        sql_functions_add(db->handle, &db->verdict_limit);
        db->locks = path ? stand_in_locks_install(memory, db->handle, path) : NULL;
    }
    if (db->locks && stand_in_locks_meet_log(db->locks)) {
        db->outcome =
            FAILURE(&db->failure,
                    "%s has a write-ahead log, which needs locks that this file system lacks; run "
                    "'debench report' on its folder once where there are locks",
                    path);
    }
    return db;
}

bool database_has_system_locks(const database *db)
{
    return !db->locks || stand_in_locks_are_backed(db->locks);
}

bool database_uses_lock_files(const database *db)
{
    return db->locks != NULL;
}

void database_attach(database *db, const database *other, const char *name)
{
    arena scratch = {0};
    text address = text_start(&scratch);
    text_add(&address, "file://");
    for (const char *c = path_absolute(&scratch, other->path); *c; c++) {
        text_add_format(&address, strchr("%?#", *c) ? "%%%02X" : "%c", *c);
    }
    /* SQLite would ask for the system's locks. It needs none, as `other` keeps the file still. */
    text_add(&address, other->locks ? "?immutable=1" : "");
    database_run(db, "ATTACH ? AS ?", BIND(sql_text(address.chars), sql_text(name)));
    arena_free(&scratch);
}

/* With a write-ahead log, a connected reader would keep the file from being whole by itself, and
 * the file could not be on a network or be read from a locked folder. */
void database_prepare_writing(database *db)
{
    if (db->outcome == STATUS_OK &&
        sqlite3_exec(db->handle, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL) == SQLITE_BUSY) {
        db->outcome = FAILURE(
            &db->failure, "%s is open in another program, which must let go of it once", db->path);
    }
    /* Spilling the cache early would lock readers out until the transaction ends. */
    database_script(
        db, "PRAGMA synchronous = NORMAL; PRAGMA cache_spill = 50000; PRAGMA foreign_keys = ON");
}

void database_copy(database *from, database *to)
{
    if (from->outcome == STATUS_OK && to->outcome == STATUS_OK) {
        sqlite3_backup *backup = sqlite3_backup_init(to->handle, "main", from->handle, "main");
        const int code = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(to->handle);
        sqlite3_backup_finish(backup);
        succeeded(to, code);
    }
}

bool database_is_in_transaction(const database *db)
{
    return !sqlite3_get_autocommit(db->handle);
}

void database_set_verdict_limit(database *db, double factor)
{
    db->verdict_limit = factor;
}

status database_check(const database *db, problem *why)
{
    if (db->locks && stand_in_locks_were_overrun(db->locks)) {
        return FAILURE(why,
                       "%s changed while it was read, as only those who may write in its folder "
                       "can make a run wait on this file system; try again",
                       db->path);
    }
    if (db->outcome != STATUS_OK) {
        *why = db->failure;
    }
    return db->outcome;
}

void database_script(database *db, const char *sql)
{
    if (db->outcome == STATUS_OK) {
        succeeded(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
    }
}

static sqlite3_stmt *compile(database *db, const char *sql)
{
    sqlite3_stmt *statement = NULL;
    if (db->outcome == STATUS_OK) {
        succeeded(db, sqlite3_prepare_v2(db->handle, sql, -1, &statement, NULL));
    }
    return statement;
}

static int bind_value(sqlite3_stmt *statement, int place, const sql_value *bound)
{
    switch (bound->type) {
    case SQL_INTEGER:
        return sqlite3_bind_int64(statement, place, bound->integer);
    case SQL_REAL:
        return sqlite3_bind_double(statement, place, bound->real);
    case SQL_TEXT:
        return sqlite3_bind_text(statement, place, bound->text, -1, SQLITE_STATIC);
    case SQL_BLOB:
        return sqlite3_bind_blob64(statement, place, bound->text, bound->bytes, SQLITE_STATIC);
    case SQL_NULL:
        break;
    }
    return sqlite3_bind_null(statement, place);
}

static void bind_all(database *db, sqlite3_stmt *statement, sql_arguments arguments)
{
    for (size_t i = 0; i < arguments.count && db->outcome == STATUS_OK; i++) {
        succeeded(db, bind_value(statement, (int)i + 1, &arguments.values[i]));
    }
}

static bool next_row(database *db, sqlite3_stmt *statement)
{
    if (db->outcome != STATUS_OK || !statement) {
        return false;
    }
    const int code = sqlite3_step(statement);
    return succeeded(db, code) && code == SQLITE_ROW;
}

int64_t database_run(database *db, const char *sql, sql_arguments arguments)
{
    size_t known = 0;
    while (known < db->statement_count && !text_equal(db->statements[known].sql, sql)) {
        known++;
    }
    if (known == db->statement_count) {
        APPEND(db->memory, compiled, db->statements, db->statement_count,
               ((compiled){text_copy(db->memory, sql), compile(db, sql)}));
    }
    sqlite3_stmt *statement = db->statements[known].statement;
    bind_all(db, statement, arguments);
    const int64_t result = next_row(db, statement) ? sqlite3_column_int64(statement, 0) : 0;
    succeeded(db, sqlite3_reset(statement));
    return result;
}

int64_t database_insert(database *db, const char *sql, sql_arguments arguments)
{
    database_run(db, sql, arguments);
    return db->outcome == STATUS_OK ? sqlite3_last_insert_rowid(db->handle) : 0;
}

static sql_value read_column(sqlite3_stmt *statement, int column, bool numbers_as_text)
{
    sql_value read = {.real = NOT_AVAILABLE, .text = ""};
    const int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
        read.type = type == SQLITE_INTEGER ? SQL_INTEGER : SQL_REAL;
        read.integer = sqlite3_column_int64(statement, column);
        read.real = sqlite3_column_double(statement, column);
    } else if (type != SQLITE_NULL) {
        read.type = type == SQLITE_TEXT ? SQL_TEXT : SQL_BLOB;
    }
    if (read.type >= SQL_TEXT || (numbers_as_text && read.type != SQL_NULL)) {
        const char *bytes = read.type == SQL_BLOB
                                ? sqlite3_column_blob(statement, column)
                                : (const void *)sqlite3_column_text(statement, column);
        read.text = bytes ? bytes : "";
        read.bytes = (size_t)sqlite3_column_bytes(statement, column);
    }
    return read;
}

/* Stops once the rows take more than `room` bytes, which it lowers by their size. */
static sql_table collect_rows(arena *memory, database *db, sqlite3_stmt *statement,
                              size_t most_rows, double *room)
{
    sql_table table = {.columns = (size_t)sqlite3_column_count(statement)};
    table.names = NEW(memory, const char *, table.columns);
    for (size_t i = 0; i < table.columns; i++) {
        table.names[i] = text_copy(memory, sqlite3_column_name(statement, (int)i));
    }
    for (size_t fields = 0; table.rows < most_rows && *room >= 0 && next_row(db, statement);
         table.rows++) {
        for (size_t i = 0; i < table.columns; i++) {
            sql_value field = read_column(statement, (int)i, true);
            const sql_value *above = table.rows ? &table.fields[fields - table.columns] : NULL;
            /* Long results repeat their labels. */
            if (above && above->bytes == field.bytes &&
                memcmp(above->text, field.text, field.bytes) == 0) {
                field.text = above->text;
            } else {
                field.text = memcpy(NEW(memory, char, field.bytes + 1), field.text, field.bytes);
                *room -= (double)field.bytes;
            }
            *room -= (double)sizeof field;
            APPEND(memory, sql_value, table.fields, fields, field);
        }
    }
    sqlite3_finalize(statement);
    return table;
}

sql_table database_query(arena *memory, database *db, const char *sql, sql_arguments arguments)
{
    sqlite3_stmt *statement = compile(db, sql);
    bind_all(db, statement, arguments);
    double room = HUGE_VAL;
    return collect_rows(memory, db, statement, SIZE_MAX, &room);
}

static int allow_only_reading(void *context, int action, const char *first, const char *second,
                              const char *schema, const char *view)
{
    (void)context, (void)first, (void)second, (void)schema, (void)view;
    const bool reads = action == SQLITE_SELECT || action == SQLITE_READ ||
                       action == SQLITE_FUNCTION || action == SQLITE_RECURSIVE;
    return reads ? SQLITE_OK : SQLITE_DENY;
}

static int is_past(void *deadline)
{
    return clock_seconds() > *(const double *)deadline || context_is_cancelled();
}

static status ask(arena *memory, database *db, const char *sql, sql_table *rows, problem *why)
{
    enum {
        MOST_ROWS = 2000000
    };
    sqlite3_stmt *statement = NULL;
    sqlite3_stmt *second = NULL;
    const char *rest = NULL;
    int code = sqlite3_prepare_v2(db->handle, sql, -1, &statement, &rest);
    code = code == SQLITE_OK ? sqlite3_prepare_v2(db->handle, rest, -1, &second, NULL) : code;
    if (code != SQLITE_OK || !statement || second || !sqlite3_stmt_readonly(statement)) {
        const bool is_misuse = code == SQLITE_OK || code == SQLITE_AUTH;
        const status refused =
            BAD_INPUT(why, NOWHERE, "the query cannot run: %s",
                      is_misuse ? "it must be one SELECT" : sqlite3_errmsg(db->handle));
        sqlite3_finalize(statement);
        sqlite3_finalize(second);
        return refused;
    }
    double room = fmin(1e9, resources_available().bytes / 4);
    *rows = collect_rows(memory, db, statement, MOST_ROWS + 1, &room);
    if (room < 0) {
        return BAD_INPUT(why, NOWHERE, "the query's result is too large to hold");
    }
    if (db->outcome != STATUS_OK) {
        db->outcome = STATUS_OK;
        return BAD_INPUT(why, NOWHERE, "the query failed: %s", db->failure.message);
    }
    return rows->rows > MOST_ROWS
               ? BAD_INPUT(why, NOWHERE, "the query gives more than %d rows", MOST_ROWS)
               : STATUS_OK;
}

status database_ask(arena *memory, database *db, const char *sql, sql_table *rows, problem *why)
{
    TRY(database_check(db, why));
    const double megabytes =
        1e-6 * (double)database_run(
                   db, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
                   BIND_NOTHING);
    const double seconds = 10 + megabytes;
    double deadline = clock_seconds() + seconds;
    /* Some versions of SQLite count the first use of `enrich` as a write. */
    sqlite3_finalize(compile(db, "SELECT 1 FROM enrich"));
    sqlite3_set_authorizer(db->handle, allow_only_reading, NULL);
    sqlite3_progress_handler(db->handle, 100, is_past, &deadline);
    const int longest = sqlite3_limit(db->handle, SQLITE_LIMIT_LENGTH, 10000000);
    const status outcome = ask(memory, db, sql, rows, why);
    sqlite3_limit(db->handle, SQLITE_LIMIT_LENGTH, longest);
    sqlite3_progress_handler(db->handle, 0, NULL, NULL);
    sqlite3_set_authorizer(db->handle, NULL, NULL);
    context_check();
    TRY(database_check(db, why));
    if (outcome != STATUS_OK && is_past(&deadline)) {
        return BAD_INPUT(why, NOWHERE,
                         "the query was stopped after %.0f s; does a recursion lack its end, or a "
                         "join its condition?",
                         seconds);
    }
    return outcome;
}

void database_visit(database *db, const char *sql, sql_arguments arguments, sql_visitor *visit,
                    void *context)
{
    arena scratch = {0};
    sqlite3_stmt *statement = compile(db, sql);
    const int columns = sqlite3_column_count(statement);
    sql_value *row = NEW(&scratch, sql_value, (size_t)columns);
    bind_all(db, statement, arguments);
    while (next_row(db, statement)) {
        for (int i = 0; i < columns; i++) {
            row[i] = read_column(statement, i, false);
        }
        visit(context, row);
    }
    sqlite3_finalize(statement);
    arena_free(&scratch);
}
