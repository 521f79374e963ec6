#include "api/output_guard.h"

#include "io/counts/count_layouts.h"
#include "store/store.h"

static bool is_input(const request *call, const char *path)
{
    static const char *const inputs[] = {"counts", "samples", "genes", "sets", "map", NULL};
    bool found = false;
    for (const debench_option *set = call->given; set->name; set++) {
        if (!text_is_among(set->name, inputs)) {
            continue;
        }
        size_t count = 1;
        const char *const *files = folder_exists(set->value)
                                       ? layout_find_files(call->memory, set->value, &count)
                                       : &set->value;
        for (size_t i = 0; i < count; i++) {
            found |= file_is_same(path, files[i]);
        }
    }
    return found;
}

status table_check_output(const request *call, const char *path, problem *why)
{
    if (path && is_input(call, path)) {
        return BAD_INPUT(why, IN_FILE(path), "this is an input; write to another file");
    }
    if (path && store_needs_path(call->memory, path_folder(call->memory, path), path)) {
        return BAD_INPUT(why, IN_FILE(path),
                         "this is the name of a result store; write to another file");
    }
    return STATUS_OK;
}

status table_check_outputs(const request *call, problem *why)
{
    arena *memory = call->memory;
    const char *table = request_text(call, "output", NULL);
    const char *page = request_text(call, "report", NULL);
    if (table && page && (text_equal(table, page) || path_is_same(memory, table, page))) {
        return BAD_INPUT(why, NOWHERE, "%s and %s must be different files",
                         option_name(memory, "output"), option_name(memory, "report"));
    }
    TRY(table_check_output(call, table, why));
    return table_check_output(call, page, why);
}
