#include "config/load.h"

#include "config/checks.h"
#include "config/measures/own_metrics.h"
#include "config/methods.h"
#include "config/override.h"
#include "config/planning/target.h"
#include "config/scenarios.h"
#include "config/search/points.h"
#include "config/tables.h"
#include "config/unused.h"
#include "config/yaml_tree.h"

#include <string.h>

static status read_settings(const plan_builder *builder, const char *path)
{
    plan *loaded = builder->loaded;
    options given;
    TRY(options_resolve(builder->memory, experiment_options, loaded->tree, experiment_sections,
                        "an experiment", &given, builder->why));
    for (const char *const *key = (const char *[]){"scenarios", "methods", NULL}; *key; key++) {
        if (!value_get(loaded->tree, *key)) {
            return BAD_INPUT(builder->why, loaded->tree->at, "an experiment needs '%s'", *key);
        }
    }
    const char *file = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const option *name = options_get(&given, "name");
    const option *description = options_get(&given, "description");
    loaded->name = name->given
                       ? name->text
                       : text_format(builder->memory, "%.*s", (int)strcspn(file, "."), file);
    const char *base = options_get(&given, "relative_to")->text;
    if (base && !loaded->path) {
        return BAD_INPUT(builder->why, loaded->tree->at,
                         "'relative_to' has no effect in an experiment that is no file");
    }
    loaded->folder = !base          ? builder->folder
                     : *base == '/' ? base
                                    : path_join(builder->memory, builder->folder, base);
    loaded->description = description->given ? description->text : "";
    loaded->seed = (uint64_t)options_number(&given, "seed");
    loaded->replicates = options_size(&given, "replicates");
    loaded->keep_replicates = options_size(&given, "keep_replicates");
    loaded->gene_metrics = options_number(&given, "gene_metrics") != 0;
    const option *thresholds = options_get(&given, "thresholds");
    for (size_t i = 0; i < thresholds->count; i++) {
        APPEND(builder->memory, double, loaded->thresholds, loaded->threshold_count,
               thresholds->numbers[i]);
    }
    return STATUS_OK;
}

/* Scenarios with the same datasets share their tasks. */
static void share_kept_replicates(const plan *loaded)
{
    scenario *const end = loaded->scenarios + loaded->scenario_count;
    for (const scenario *keeper = loaded->scenarios; keeper < end; keeper++) {
        for (scenario *twin = loaded->scenarios; keeper->keep_replicates > 0 && twin < end;
             twin++) {
            if (twin->keep_replicates < keeper->keep_replicates &&
                digest_equal(twin->stream_key, keeper->stream_key)) {
                twin->keep_replicates = keeper->keep_replicates;
            }
        }
    }
}

static status read_tree(arena *memory, const plan_request *request, plan *loaded, problem *why)
{
    if (request->text) {
        loaded->content = digest_add_text((digest){0}, request->text);
        return yaml_tree_parse(memory, "the experiment", request->text, &loaded->tree, why);
    }
    loaded->path = request->shipped_as ? request->shipped_as : request->path;
    TRY(yaml_tree_read(memory, request->path, loaded->path, &loaded->tree, why));
    return file_is_regular(request->path) ? file_digest(request->path, &loaded->content, why)
                                          : STATUS_OK;
}

status plan_load(arena *memory, const plan_request *request, plan *loaded, problem *why)
{
    *loaded = (plan){.inputs = input_cache_new(memory, request->data_folder)};
    loaded->inputs.wants_cells = request->wants_cells;
    const char *path = request->text ? "experiment" : request->path;
    plan_builder builder = {memory, request->offered,
                            request->folder ? request->folder : path_folder(memory, path), loaded,
                            why};
    loaded->inputs.shipped_folder = request->shipped_as && !request->folder ? builder.folder : NULL;
    TRY(read_tree(memory, request, loaded, why));
    if (loaded->tree->kind != VALUE_MAP) {
        return BAD_INPUT(why, loaded->tree->at,
                         "an experiment is a YAML map with 'scenarios' and 'methods'");
    }

    for (size_t i = 0; i < request->setting_count; i++) {
        value_entry setting;
        TRY(yaml_tree_read_setting(memory, option_name(memory, "set"), request->settings[i],
                                   &setting, why));
        const status applied = override_apply(&builder, setting, &loaded->tree);
        if (applied == STATUS_OK) {
            APPEND(memory, const char *, loaded->settings, loaded->setting_count,
                   request->settings[i]);
        }
        if (!request->settings_used) {
            TRY(applied);
        } else if (applied == STATUS_OK) {
            request->settings_used[i] = true;
        }
    }
    TRY(read_settings(&builder, path));
    builder.folder = loaded->folder;
    TRY(presentation_read(memory, loaded->tree, &loaded->shown, why));
    TRY(own_metrics_read(&builder));
    TRY(precision_read(&builder));
    TRY(target_read(&builder));
    TRY(methods_read(&builder, value_get(loaded->tree, "methods")));
    TRY(scenarios_read(&builder, value_get(loaded->tree, "scenarios")));
    TRY(target_measure_reads(&builder));
    TRY(tables_read(&builder, value_get(loaded->tree, "tables")));
    for (size_t i = 0; i < loaded->scenario_count; i++) {
        TRY(methods_match(&builder, &loaded->scenarios[i]));
    }
    TRY(unused_input_check(&builder, request));
    TRY(checks_read(&builder));
    TRY(search_read(&builder));
    share_kept_replicates(loaded);
    return STATUS_OK;
}
