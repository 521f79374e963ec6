#include "api/request.h"

#include "api/experiments.h"
#include "api/output_guard.h"
#include "base/system/files.h"
#include "store/export.h"

#include <string.h>

/* In the order of the option's choices. */
enum {
    FORMAT_TSV,
    FORMAT_JSON,
    FORMAT_ICOBRA
};

static status export_from(const request *call, store *results, problem *why)
{
    static const option_spec view_spec = {
        .name = "it", .type = OPTION_CHOICE, .choices = exported_views};
    arena *memory = call->memory;
    const char *path = request_text(call, "out", NULL);
    option format;
    option view = {0};
    TRY(request_choice(call, "format", NULL, &format, why));
    if (request_text(call, "view", NULL)) {
        TRY(option_parse(memory, &view_spec, request_value(call, "view", NULL), &view, why));
    }
    TRY(experiment_open_to_show(memory, call->operand, results, why));
    if (format.number == (double)FORMAT_ICOBRA && view.text) {
        return BAD_INPUT(why, request_origin(call, "view"), "icobra has its own tables");
    }
    const output_setting known = {store_has_input(results, path), results->folder};
    TRY(output_check(memory, path, known, why));
    if (format.number == (double)FORMAT_JSON) {
        return export_json(memory, results, view.text, path, why);
    }
    output_folder folder = output_folder_open(memory, path);
    store_protect_inputs(results, &folder);
    if (format.number == (double)FORMAT_ICOBRA) {
        return export_icobra(results, &folder, why);
    }
    const char *dot = strrchr(path, '.');
    const bool is_file =
        view.text || text_equal(path, "-") || (dot && text_equal_ignoring_case(dot, ".tsv"));
    return is_file
               ? export_view(memory, results, view.text ? view.text : exported_views[0], path, why)
               : export_tables(results, &folder, why);
}

static status run(const request *call, problem *why)
{
    store results;
    return export_from(call, &results, why);
}

debench_status debench_export(const debench_context *settings, const char *folder,
                              const debench_option *given, const debench_result **result)
{
    return request_serve(&export_command, run, settings,
                         (request){.operand = folder, .given = given}, result);
}
