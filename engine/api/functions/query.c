#include "api/experiments.h"
#include "api/frames.h"
#include "reports/members.h"

#include <string.h>

static status ask(const request *call, const char *folder, sql_table *found, problem *why)
{
    arena own = {0};
    store results;
    status outcome = experiment_open_to_show(&own, folder, &results, why);
    const char *sql = request_text(call, "sql", NULL);
    if (!strpbrk(sql, " \t\n(*")) {
        sql = text_format(&own, "SELECT * FROM %s", sql);
    }
    if (outcome == STATUS_OK) {
        outcome = database_ask(call->memory, results.db, sql, found, why);
    }
    arena_free(&own);
    return outcome;
}

/* Adds the rows to `all`, after a column that names their experiment. The first set its columns. */
static status add_rows(arena *memory, const char *member, const sql_table *rows, sql_table *all,
                       problem *why)
{
    const size_t columns = 1 + rows->columns;
    const char **names = NEW(memory, const char *, columns);
    names[0] = "experiment";
    memcpy(names + 1, rows->names, rows->columns * sizeof *names);
    *all = all->columns ? *all : sql_table_new(memory, names, columns);
    if (!text_equal(text_join(memory, names, columns, "\n"),
                    text_join(memory, all->names, all->columns, "\n"))) {
        return BAD_INPUT(why, NOWHERE,
                         "the query gives other columns for %s than for the first experiment",
                         member);
    }
    sql_value *fields = NEW(memory, sql_value, columns);
    fields[0] = sql_text(member);
    for (size_t row = 0; row < rows->rows; row++) {
        memcpy(fields + 1, sql_row(rows, row), rows->columns * sizeof *fields);
        sql_table_add(memory, all, (sql_arguments){fields, columns});
    }
    return STATUS_OK;
}

static status run(const request *call, problem *why)
{
    arena *memory = call->memory;
    size_t count = 0;
    const char **members = members_find(memory, call->operand, &count);
    sql_table found = {0};
    TRY(count == 0 ? ask(call, call->operand, &found, why) : STATUS_OK);
    for (size_t i = 0; i < count; i++) {
        sql_table part;
        TRY(ask(call, path_join(memory, call->operand, members[i]), &part, why));
        TRY(add_rows(memory, members[i], &part, &found, why));
    }
    const debench_table rows = frame_of_rows(memory, "rows", &found);
    result_add_table(call->result, &rows);
    return STATUS_OK;
}

debench_status debench_query(const debench_context *settings, const char *folder,
                             const debench_option *given, const debench_result **result)
{
    return request_serve(&query_command, run, settings,
                         (request){.operand = folder, .given = given}, result);
}
