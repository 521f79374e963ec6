#include "api/output_guard.h"

#include "io/cells/cell_files.h"
#include "io/counts/count_layouts.h"
#include "reports/report_files.h"
#include "store/store.h"

status output_check(arena *memory, const char *path, output_setting known, problem *why)
{
    const char *use = NULL;
    if (text_equal(path, "-")) {
        return STATUS_OK;
    }
    if (store_needs_path(memory, path)) {
        use = "belongs to a result store";
    } else if (known.is_input) {
        use = "is an input";
    } else if (report_has_file(memory, path) ||
               (known.results && report_needs_path(memory, known.results, path))) {
        use = "belongs to the report of a run";
    }
    return use ? BAD_INPUT(why, IN_FILE(path), "this %s; write to another file", use) : STATUS_OK;
}

static bool is_input(const request *call, const char *path)
{
    static const char *const inputs[] = {"counts", "samples", "genes", "sets",
                                         "map",    "cells",   NULL};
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
        files = cell_files_list(call->memory, set->value, &count);
        for (size_t i = 0; i < count; i++) {
            found |= file_is_same(path, files[i]);
        }
    }
    return found;
}

status table_check_output(const request *call, const char *path, problem *why)
{
    return path ? output_check(call->memory, path,
                               (output_setting){.is_input = is_input(call, path)}, why)
                : STATUS_OK;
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
