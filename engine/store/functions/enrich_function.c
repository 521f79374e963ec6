/* SQLite makes such a function of a virtual table whose hidden columns are the arguments. */
#include "store/functions/enrich_function.h"

#include "store/functions/stored_enrichment.h"

#include <string.h>

enum {
    ARGUMENT_SCENARIO,
    ARGUMENT_METHOD,
    ARGUMENT_SETS,
    ARGUMENT_OPTIONS,
    ARGUMENT_REPLICATE,
    ARGUMENTS
};

/* They begin with `of_`, so that `scenario` and `method` in a join stay those of the other table.
 */
static const char *const argument_names[ARGUMENTS] = {"of_scenario", "of_method", "of_sets",
                                                      "of_options", "of_replicate"};
static const char *const argument_defaults[ARGUMENTS] = {NULL, NULL, NULL, "", "1"};

typedef struct {
    sqlite3_vtab base;
    sqlite3 *handle;
} function_table;

/* It keeps its answer, as a join may ask the same question for each row of another table. */
typedef struct {
    sqlite3_vtab_cursor base;
    arena memory;
    const char *arguments[ARGUMENTS];
    status outcome;
    problem why;
    bool has_answer;
    enrichment answer;
    size_t row;
} function_cursor;

static int connect_table(sqlite3 *handle, void *user, int count, const char *const *words,
                         sqlite3_vtab **table, char **error)
{
    (void)user, (void)count, (void)words, (void)error;
    sqlite3_str *declaration = sqlite3_str_new(handle);
    sqlite3_str_appendall(declaration, "CREATE TABLE enrich (");
    for (size_t i = 0; i < ENRICHMENT_COLUMNS; i++) {
        sqlite3_str_appendf(declaration, "%s, ", enrichment_column_names[i]);
    }
    for (size_t i = 0; i < ARGUMENTS; i++) {
        sqlite3_str_appendf(declaration, "%s HIDDEN%s", argument_names[i],
                            i + 1 < ARGUMENTS ? ", " : ")");
    }
    char *sql = sqlite3_str_finish(declaration);
    const int code = sql ? sqlite3_declare_vtab(handle, sql) : SQLITE_NOMEM;
    sqlite3_free(sql);
    function_table *made = code == SQLITE_OK ? sqlite3_malloc(sizeof *made) : NULL;
    if (!made) {
        return code == SQLITE_OK ? SQLITE_NOMEM : code;
    }
    *made = (function_table){.handle = handle};
    *table = &made->base;
    return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *table)
{
    sqlite3_free(table);
    return SQLITE_OK;
}

static int refuse(sqlite3_vtab *table, const char *cause)
{
    sqlite3_free(table->zErrMsg);
    table->zErrMsg = sqlite3_mprintf("enrich: %s", cause);
    return SQLITE_ERROR;
}

/* Asks for the given arguments in their order, and sets a bit of `idxNum` for each. */
static int plan_scan(sqlite3_vtab *table, sqlite3_index_info *scan)
{
    (void)table;
    int passed = 0;
    for (int argument = 0; argument < ARGUMENTS; argument++) {
        int usable = -1;
        bool is_given = false;
        for (int i = 0; i < scan->nConstraint; i++) {
            const struct sqlite3_index_constraint *own = &scan->aConstraint[i];
            if (own->iColumn == ENRICHMENT_COLUMNS + argument &&
                own->op == SQLITE_INDEX_CONSTRAINT_EQ) {
                is_given = true;
                usable = own->usable ? i : usable;
            }
        }
        if (usable >= 0) {
            scan->aConstraintUsage[usable].argvIndex = ++passed;
            scan->aConstraintUsage[usable].omit = true;
            scan->idxNum |= 1 << argument;
        } else if (is_given) {
            return SQLITE_CONSTRAINT;
        }
    }
    scan->estimatedCost = 1e6;
    scan->estimatedRows = 10000;
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **opened)
{
    (void)table;
    function_cursor *cursor = sqlite3_malloc(sizeof *cursor);
    if (!cursor) {
        return SQLITE_NOMEM;
    }
    *cursor = (function_cursor){0};
    *opened = &cursor->base;
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *base)
{
    arena_free(&((function_cursor *)base)->memory);
    sqlite3_free(base);
    return SQLITE_OK;
}

static void answer(void *argument)
{
    function_cursor *cursor = argument;
    arena *memory = &cursor->memory;
    const char **given = cursor->arguments;
    arena_keep(memory); /* SQLite may close the cursor as the call ends */
    for (size_t i = 0; i < ARGUMENTS; i++) {
        given[i] = text_copy(memory, given[i]);
    }
    const stored_question asked = {.scenario = given[ARGUMENT_SCENARIO],
                                   .method = given[ARGUMENT_METHOD],
                                   .sets = given[ARGUMENT_SETS],
                                   .options = given[ARGUMENT_OPTIONS],
                                   .replicate = given[ARGUMENT_REPLICATE]};
    sqlite3 *handle = ((function_table *)cursor->base.pVtab)->handle;
    cursor->outcome = stored_enrichment(memory, handle, asked, &cursor->answer, &cursor->why);
}

static int start_scan(sqlite3_vtab_cursor *base, int given, const char *unused, int count,
                      sqlite3_value **values)
{
    (void)unused, (void)count;
    function_cursor *cursor = (function_cursor *)base;
    const char *asked[ARGUMENTS];
    cursor->row = 0;
    for (int i = 0; i < ARGUMENTS; i++) {
        const char *argument =
            given & 1 << i ? (const char *)sqlite3_value_text(*values++) : argument_defaults[i];
        cursor->has_answer =
            cursor->has_answer && argument && text_equal(argument, cursor->arguments[i]);
        if (!argument) {
            return refuse(base->pVtab, "it takes a scenario, a method and a table of gene sets, "
                                       "then any options and a replicate, and none may be NULL");
        }
        asked[i] = argument;
    }
    if (cursor->has_answer) {
        return SQLITE_OK;
    }
    arena_free(&cursor->memory);
    memcpy(cursor->arguments, asked, sizeof asked);
    /* A jump out of here would pass through SQLite. */
    const status ended = context_attempt(answer, cursor);
    if (ended != STATUS_OK) {
        arena_free(&cursor->memory);
        return ended == STATUS_NO_MEMORY ? SQLITE_NOMEM : SQLITE_INTERRUPT;
    }
    cursor->has_answer = cursor->outcome == STATUS_OK;
    return cursor->has_answer ? SQLITE_OK : refuse(base->pVtab, cursor->why.message);
}

static int next_row(sqlite3_vtab_cursor *base)
{
    ((function_cursor *)base)->row++;
    return SQLITE_OK;
}

static int is_at_end(sqlite3_vtab_cursor *base)
{
    const function_cursor *cursor = (function_cursor *)base;
    return cursor->row >= cursor->answer.rows;
}

static int give_field(sqlite3_vtab_cursor *base, sqlite3_context *context, int column)
{
    const function_cursor *cursor = (function_cursor *)base;
    if (column >= ENRICHMENT_COLUMNS) {
        sqlite3_result_text(context, cursor->arguments[column - ENRICHMENT_COLUMNS], -1,
                            SQLITE_TRANSIENT);
        return SQLITE_OK;
    }
    const enrichment_column *fields = &cursor->answer.columns[column];
    if (fields->texts) {
        sqlite3_result_text(context, fields->texts[cursor->row], -1, SQLITE_TRANSIENT);
    } else if (column == ENRICHED_GENES) {
        sqlite3_result_int64(context, (sqlite3_int64)fields->numbers[cursor->row]);
    } else {
        sqlite3_result_double(context, fields->numbers[cursor->row]);
    }
    return SQLITE_OK;
}

static int give_row_id(sqlite3_vtab_cursor *base, sqlite3_int64 *id)
{
    *id = (sqlite3_int64)((function_cursor *)base)->row + 1;
    return SQLITE_OK;
}

void enrich_function_add(sqlite3 *handle)
{
    static const sqlite3_module module = {.xConnect = connect_table,
                                          .xBestIndex = plan_scan,
                                          .xDisconnect = disconnect_table,
                                          .xOpen = open_cursor,
                                          .xClose = close_cursor,
                                          .xFilter = start_scan,
                                          .xNext = next_row,
                                          .xEof = is_at_end,
                                          .xColumn = give_field,
                                          .xRowid = give_row_id};
    sqlite3_create_module(handle, "enrich", &module, NULL);
}
