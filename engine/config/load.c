#include "config/load.h"

#include "analysis/suitability.h"
#include "config/checks.h"
#include "config/methods.h"
#include "config/override.h"
#include "config/planning/target.h"
#include "config/scenarios.h"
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

static status choose_methods(const plan_builder *builder, scenario *setup)
{
    const plan *loaded = builder->loaded;
    const char **labels = NEW(builder->memory, const char *, loaded->method_count);
    setup->left_out = NEW(builder->memory, const char *, loaded->method_count);
    for (size_t i = 0; i < loaded->method_count; i++) {
        labels[i] = loaded->methods[i].label;
        setup->left_out[i] = setup->only_methods ? "" : NULL;
    }
    for (size_t i = 0; setup->only_methods && i < setup->only_methods->count; i++) {
        const value *label = setup->only_methods->entries[i].item;
        bool is_known = false;
        for (size_t j = 0; j < loaded->method_count; j++) {
            if (text_equal(label->text, labels[j]) ||
                text_equal(label->text, loaded->methods[j].family)) {
                setup->left_out[j] = NULL;
                is_known = true;
            }
        }
        if (!is_known) {
            return BAD_INPUT(
                builder->why, label->at, "the experiment has no method '%s'; %s", label->text,
                text_suggest(builder->memory, label->text, labels, loaded->method_count));
        }
    }
    return STATUS_OK;
}

/* A method's own design cannot change the datasets, so it must find them drawn to suit it. */
static status check_subjects(const simulation *prepared, const design *model, problem *why)
{
    const char *subject = model->subjects ? model->subjects->name : NULL;
    if (!subject || !prepared->draws_real_samples ||
        (prepared->drawn_by && text_equal_ignoring_case(prepared->drawn_by, subject))) {
        return STATUS_OK;
    }
    return BAD_INPUT(why, NOWHERE,
                     "a method fits (1 | %s), but the groups are drawn without regard to it; give "
                     "the scenario the design '%s', and the other methods their own",
                     subject, model->formula);
}

static status check_method(const planned_method *entry, const simulation *prepared,
                           const workspace *layout, problem *why)
{
    const option *own = options_find(&entry->given, own_design_option.name);
    workspace seen = *layout;
    TRY(own ? own_design_workspace(layout, own, &seen, why) : STATUS_OK);
    TRY(own ? check_subjects(prepared, seen.model, why) : STATUS_OK);
    return method_check(layout->memory, entry->chosen, &entry->given, &seen, why);
}

static status match_methods(const plan_builder *builder, scenario *setup)
{
    TRY(choose_methods(builder, setup));
    const plan *loaded = builder->loaded;
    const workspace layout = simulation_workspace(builder->memory, &setup->prepared);
    /* With no dataset to judge the methods by, the tasks will say why there is none. */
    const bool is_stand_in = setup->source->survey && setup->prepared.first_readable == 0;
    problem misfit = {{0}};
    size_t running = 0;
    for (size_t i = 0; i < loaded->method_count; i++) {
        const planned_method *entry = &loaded->methods[i];
        if (setup->left_out[i]) {
            continue;
        }
        if (is_stand_in || check_method(entry, &setup->prepared, &layout, &misfit) == STATUS_OK) {
            running++;
        } else if ((entry->is_optional || setup->is_optional) && !setup->only_methods) {
            setup->left_out[i] = text_copy(builder->memory, misfit.message);
        } else {
            return BAD_INPUT(builder->why, entry->at, "scenario '%s': %s", setup->name,
                             misfit.message);
        }
    }
    return running > 0 || setup->is_optional
               ? STATUS_OK
               : BAD_INPUT(builder->why, setup->at, "no method can take scenario '%s': %s",
                           setup->name, misfit.message);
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
    const char *path = request->text ? "experiment" : request->path;
    const plan_builder builder = {memory, request->offered,
                                  request->folder ? request->folder : path_folder(memory, path),
                                  loaded, why};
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
    TRY(presentation_read(memory, loaded->tree, &loaded->shown, why));
    TRY(precision_read(&builder));
    TRY(target_read(&builder));
    TRY(methods_read(&builder, value_get(loaded->tree, "methods")));
    TRY(scenarios_read(&builder, value_get(loaded->tree, "scenarios")));
    TRY(tables_read(&builder, value_get(loaded->tree, "tables")));
    for (size_t i = 0; i < loaded->scenario_count; i++) {
        TRY(match_methods(&builder, &loaded->scenarios[i]));
    }
    TRY(unused_input_check(&builder, request));
    TRY(checks_read(&builder));
    share_kept_replicates(loaded);

    return STATUS_OK;
}
