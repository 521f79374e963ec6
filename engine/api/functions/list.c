#include "api/frames.h"
#include "api/offered.h"
#include "numeric/simd.h"

#define TABLE_OF(memory, ...)                                                                      \
    sql_table_new(memory, (const char *const[]){__VA_ARGS__},                                      \
                  COUNT_OF(((const char *const[]){__VA_ARGS__})))

static void add_options(arena *memory, const char *owner, const option_spec *table, sql_table *rows)
{
    for (const option_spec *spec = table; spec->name; spec++) {
        sql_table_add(memory, rows,
                      BIND(sql_text(owner), sql_text(spec->name), sql_text(spec->help),
                           sql_text(option_expectation(memory, spec)), sql_text(spec->fallback),
                           sql_text(spec->required ? "true" : "false")));
    }
}

static void deliver(const request *call, const char *name, const sql_table *rows)
{
    const debench_table table = frame_of_rows(call->memory, name, rows);
    result_add_table(call->result, &table);
}

static status run(const request *call, problem *why)
{
    (void)why;
    arena *memory = call->memory;
    const catalogue offered = built_in_catalogue();
    sql_table methods = TABLE_OF(memory, "name", "summary", "citation", "designs", "follows");
    sql_table simulators = TABLE_OF(memory, "name", "summary", "citation");
    sql_table settings =
        TABLE_OF(memory, "owner", "name", "help", "expects", "default", "required");
    sql_table build = TABLE_OF(memory, "version", "kernels");
    for (const method *const *next = offered.methods; *next; next++) {
        const method *entry = *next;
        sql_table_add(memory, &methods,
                      BIND(sql_text(entry->name), sql_text(entry->summary),
                           sql_text(entry->citation), sql_text(method_design_support(entry)),
                           sql_text(entry->follows)));
        add_options(memory, entry->name, entry->options, &settings);
    }
    for (const simulator *const *next = offered.simulators; *next; next++) {
        const simulator *entry = *next;
        sql_table_add(
            memory, &simulators,
            BIND(sql_text(entry->name), sql_text(entry->summary), sql_text(entry->citation)));
        add_options(memory, entry->name, entry->options, &settings);
    }
    sql_table_add(memory, &build,
                  BIND(sql_text(DEBENCH_VERSION), sql_text(simd_name(simd_active()))));
    deliver(call, "methods", &methods);
    deliver(call, "simulators", &simulators);
    deliver(call, "options", &settings);
    deliver(call, "build", &build);

    frame experiments = {.memory = memory, .table.name = "experiments"};
    frame_add_texts(&experiments, "name", experiments_installed(call, &experiments.table.rows));
    result_add_table(call->result, &experiments.table);
    return STATUS_OK;
}

debench_status debench_list(const debench_context *settings, const debench_result **result)
{
    return request_serve(&list_command, run, settings, (request){0}, result);
}

const char *debench_version(void)
{
    return DEBENCH_VERSION;
}
