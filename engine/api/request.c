#include "api/request.h"

#include "config/yaml_tree.h"
#include "io/cells/cell_matrix.h"
#include "numeric/simd.h"

#include <stdarg.h>
#include <stdlib.h>

request_values request_all(const request *call, const char *name)
{
    request_values found = {0};
    for (const debench_option *set = call->given; set && set->name; set++) {
        if (text_equal(set->name, name)) {
            APPEND(call->memory, const char *, found.values, found.count, set->value);
        }
    }
    return found;
}

const char *request_text(const request *call, const char *name, const char *otherwise)
{
    const request_values found = request_all(call, name);
    return found.count ? found.values[0] : otherwise;
}

bool request_switch(const request *call, const char *name)
{
    return text_equal(request_text(call, name, "false"), "true");
}

origin request_origin(const request *call, const char *name)
{
    return IN_FILE(option_name(call->memory, name));
}

const value *request_value(const request *call, const char *name, const char *otherwise)
{
    const char *given = request_text(call, name, otherwise);
    return given ? value_scalar(call->memory, given, request_origin(call, name)) : NULL;
}

status request_count(const request *call, const char *name, double most, size_t *number,
                     problem *why)
{
    const value *given = request_value(call, name, NULL);
    return given ? option_parse_count(call->memory, given, most, number, why) : STATUS_OK;
}

status request_choice(const request *call, const char *name, const char *otherwise, option *chosen,
                      problem *why)
{
    const flag_spec *flag = call->command->flags;
    while (!text_equal(flag->name, name)) {
        flag++;
    }
    const value *given = request_value(call, name, otherwise);
    option_spec *spec = NEW(call->memory, option_spec, 1);
    *spec = (option_spec){.name = "it", .type = OPTION_CHOICE, .choices = flag->choices};
    *chosen = (option){0};
    return given ? option_parse(call->memory, spec, given, chosen, why) : STATUS_OK;
}

status request_map(const request *call, const char *name, const value **map, problem *why)
{
    const origin at = request_origin(call, name);
    const request_values given = request_all(call, name);
    *map = value_new(call->memory, VALUE_MAP, at);
    for (size_t i = 0; i < given.count; i++) {
        value_entry setting;
        TRY(yaml_tree_read_setting(call->memory, at.file, given.values[i], &setting, why));
        if (value_get(*map, setting.key->text)) {
            return BAD_INPUT(why, setting.key->at, "'%s' is given twice", setting.key->text);
        }
        *map = value_with(call->memory, *map, setting.key, setting.item);
    }
    return STATUS_OK;
}

void request_print(const char *format, ...)
{
    FILE *file = context_current()->output;
    if (file) {
        va_list arguments;
        va_start(arguments, format);
        vfprintf(file, format, arguments);
        va_end(arguments);
        fflush(file);
    }
}

static status check_values(const request *call, const flag_spec *flag, problem *why)
{
    const request_values given = request_all(call, flag->name);
    const char *name = option_name(call->memory, flag->name);
    if (given.count == 0 && flag->traits & FLAG_REQUIRED) {
        return BAD_INPUT(why, NOWHERE, "%s needs the option %s", call->command->name, name);
    }
    if (given.count > 1 && !(flag->traits & FLAG_REPEATS)) {
        return BAD_INPUT(why, NOWHERE, "%s is given twice", name);
    }
    for (size_t i = 0; i < given.count; i++) {
        const char *written = given.values[i];
        if (!written || !*written) {
            return BAD_INPUT(why, NOWHERE, "%s needs a value", name);
        }
        if (!flag->placeholder && !text_equal(written, "true") && !text_equal(written, "false")) {
            return BAD_INPUT(why, NOWHERE, "%s must be true or false, not '%s'", name, written);
        }
    }
    return STATUS_OK;
}

static status check_request(const request *call, problem *why)
{
    if (call->command->operand && !call->operand) {
        return BAD_INPUT(why, NOWHERE, "%s needs %s", call->command->name, call->command->operand);
    }
    const char **known = NULL;
    size_t count = 0;
    for (const flag_spec *flag = call->command->flags; flag->name; flag++) {
        if (!(flag->traits & FLAG_ONLY_PROGRAM)) {
            APPEND(call->memory, const char *, known, count, flag->name);
        }
    }
    for (const debench_option *set = call->given; set && set->name; set++) {
        if (text_find(set->name, known, count) == count) {
            for (size_t i = 0; i < count; i++) {
                known[i] = option_name(call->memory, known[i]);
            }
            const char *name = option_name(call->memory, set->name);
            return BAD_INPUT(why, NOWHERE, "%s has no option '%s'; %s", call->command->name, name,
                             text_suggest(call->memory, name, known, count));
        }
    }
    for (const flag_spec *flag = call->command->flags; flag->name; flag++) {
        TRY(check_values(call, flag, why));
    }
    return STATUS_OK;
}

/* Names those of the call's data, for messages. */
static status check_tables(request *call, problem *why)
{
    const debench_table **own[] = {&call->data.samples, &call->data.genes};
    const char *const names[] = {"the sample sheet", "the table of genes"};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        if (*own[i]) {
            debench_table *named = COPY(call->memory, debench_table, *own[i], 1);
            named->name = names[i];
            *own[i] = named;
            TRY(table_check(named, why));
        }
    }
    for (size_t i = 0; i < context_current()->table_count; i++) {
        TRY(table_check(&context_current()->tables[i], why));
    }
    for (size_t i = 0; i < context_current()->cell_count; i++) {
        cell_matrix checked;
        TRY(cell_matrix_of_memory(call->memory, &context_current()->cells[i], &checked, why));
    }
    return STATUS_OK;
}

typedef struct {
    request_work *work;
    request call;
} service;

static status serve(void *argument, problem *why)
{
    const service *asked = argument;
    arena memory = {0};
    request call = asked->call;
    call.memory = &memory;
    result_start(call.result);
    status outcome = check_tables(&call, why);
    outcome = outcome == STATUS_OK ? check_request(&call, why) : outcome;
    if (outcome == STATUS_OK) {
        outcome = asked->work(&call, why);
    }
    arena_free(&memory);
    return outcome;
}

static status make_context(const debench_context *settings, call_context *made, problem *why)
{
    enum {
        MOST_THREADS = 1024
    };
    const size_t threads =
        settings->threads ? settings->threads : (size_t)resources_available().processors;
    *made = (call_context){.threads = threads < MOST_THREADS ? threads : MOST_THREADS,
                           .option_prefix = settings->option_prefix,
                           .output = settings->output,
                           .user = settings->user,
                           .message = settings->message,
                           .progress = settings->progress,
                           .is_cancelled = settings->is_cancelled,
                           .tables = settings->tables,
                           .table_count = settings->table_count,
                           .cells = settings->cells,
                           .cell_count = settings->cell_count,
                           .option_underscores = settings->option_underscores};
    const char *kernels = settings->kernels ? settings->kernels : getenv("DEBENCH_SIMD");
    if (kernels && *kernels) {
        TRY_AT(why, IN_FILE(settings->kernels ? "kernels" : "DEBENCH_SIMD"),
               simd_select(kernels, made, why));
    }
    return STATUS_OK;
}

debench_status request_serve(const command_spec *command, request_work *work,
                             const debench_context *settings, request call,
                             const debench_result **result)
{
    static const debench_context defaults = {0};
    settings = settings ? settings : &defaults;
    call.command = command;
    call.experiments = settings->experiments;
    call.result = result_new();
    call_context made;
    problem why;
    status outcome = call.result ? make_context(settings, &made, &why) : STATUS_NO_MEMORY;
    if (outcome == STATUS_OK) {
        outcome = context_run(&made, serve, &(service){work, call}, &why);
    }
    *result = result_finish(call.result, outcome, &why);
    return (debench_status)outcome;
}
