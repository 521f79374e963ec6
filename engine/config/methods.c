#include "config/methods.h"

#include "analysis/suitability.h"
#include "config/own_keys.h"
#include "config/sweep.h"

/* All but the first cannot be swept. */
static const char *const method_keys[] = {"design", "name",        "label", "optional",
                                          "sweep",  "source_code", NULL};

static value *map_of_name(arena *memory, const value *name)
{
    value *map = value_new(memory, VALUE_MAP, name->at);
    value_add(memory, map, "name", name);
    return map;
}

static void add_built_in(const plan_builder *builder, origin at, value *entries)
{
    arena *memory = builder->memory;
    for (const method *const *known = builder->offered.methods; *known; known++) {
        value *entry = map_of_name(memory, value_scalar(memory, (*known)->name, at));
        value_add_text(memory, entry, "optional", "true");
        if (!(*known)->only_describes && !(*known)->takes_cells) {
            value_append(memory, entries, NULL, entry);
        }
    }
}

status methods_as_list(const plan_builder *builder, const value *written, const value **list)
{
    arena *memory = builder->memory;
    value *entries = value_new(memory, VALUE_LIST, written->at);
    if (text_equal(written->text, "all")) {
        add_built_in(builder, written->at, entries);
    } else if (*written->text) {
        value_append(memory, entries, NULL, map_of_name(memory, written));
    }
    for (size_t i = 0; written->kind == VALUE_LIST && i < written->count; i++) {
        const value *item = written->entries[i].item;
        if (text_equal(item->text, "all")) {
            add_built_in(builder, item->at, entries);
        } else {
            value_append(memory, entries, NULL,
                         item->kind == VALUE_SCALAR ? map_of_name(memory, item) : item);
        }
    }
    *list = entries;
    return entries->count > 0
               ? STATUS_OK
               : BAD_INPUT(builder->why, written->at,
                           "methods must be 'all' or a list, such as [pt, wilcoxon]");
}

/* Sets what the setups of a sweep have in common. */
static status identify_method(const plan_builder *builder, const value *written,
                              planned_method *common)
{
    const value *name = value_get(written, "name");
    const value *label = value_get(written, "label");
    *common = (planned_method){.at = written->at};
    if (value_get(written, "command")) {
        common->chosen = builder->offered.external;
        label = label ? label : name;
    } else if (name) {
        TRY(catalogue_find_method(builder->memory, builder->offered, name, &common->chosen,
                                  builder->why));
    } else {
        return BAD_INPUT(builder->why, written->at,
                         "a method is a name, or a map with a 'name' or a 'command', such as "
                         "{name: pt, scale: log}");
    }
    if (label) {
        TRY(check_name("label", label, builder->why));
    }
    common->family = label ? label->text : common->chosen->name;
    TRY(read_text_key(builder, written, "source_code", &common->source_code));
    return read_flag_key(builder, written, "optional", &common->is_optional);
}

static status read_options(const plan_builder *builder, const value *written, planned_method *entry)
{
    arena *memory = builder->memory;
    problem *why = builder->why;
    TRY(own_keys_resolve(memory, entry->chosen->options, written, method_keys,
                         text_format(memory, "method %s", entry->chosen->name), &entry->given,
                         why));
    const value *own_design = value_get(written, own_design_option.name);
    if (own_design && entry->chosen->designs == TAKES_NO_DESIGN) {
        return BAD_INPUT(why, own_design->at, "%s is shown no design, so 'design' has no effect",
                         entry->chosen->name);
    }
    if (own_design) {
        TRY(options_add(memory, &entry->given, &own_design_option, own_design, why));
    }
    return inputs_locate(&builder->loaded->inputs, builder->folder, &entry->given, why);
}

static status read_method(const plan_builder *builder, const value *written)
{
    plan *loaded = builder->loaded;
    planned_method common;
    TRY(identify_method(builder, written, &common));
    const sweep_rules rules = {.noun = "method",
                               .fixed_keys = method_keys + 1,
                               .most = MOST_METHODS,
                               .earlier = loaded->method_count};
    sweep_setup *setups = NULL;
    size_t count = 0;
    TRY(sweep_expand(builder->memory, written, common.family, rules, &setups, &count,
                     builder->why));
    for (size_t i = 0; i < count; i++) {
        planned_method entry = common;
        entry.label = setups[i].name;
        entry.written = setups[i].settings;
        TRY(read_options(builder, setups[i].settings, &entry));
        loaded->inputs.wants_cells |= method_takes_cells(entry.chosen, &entry.given);
        for (size_t j = 0; j < loaded->method_count; j++) {
            if (text_equal(loaded->methods[j].label, entry.label)) {
                return BAD_INPUT(builder->why, entry.at,
                                 "two methods are called '%s'; give each its own 'label'",
                                 entry.label);
            }
        }
        APPEND(builder->memory, planned_method, loaded->methods, loaded->method_count, entry);
    }
    return STATUS_OK;
}

status methods_read(const plan_builder *builder, const value *written)
{
    const value *list = NULL;
    TRY(methods_as_list(builder, written, &list));
    for (size_t i = 0; i < list->count; i++) {
        TRY(read_method(builder, list->entries[i].item));
    }
    return STATUS_OK;
}

static bool lists_methods(const scenario *setup)
{
    return setup->only_methods && setup->only_methods->kind == VALUE_LIST;
}

static status choose_methods(const plan_builder *builder, scenario *setup)
{
    const plan *loaded = builder->loaded;
    const char **labels = NEW(builder->memory, const char *, loaded->method_count);
    setup->left_out = NEW(builder->memory, const char *, loaded->method_count);
    for (size_t i = 0; i < loaded->method_count; i++) {
        labels[i] = loaded->methods[i].label;
        setup->left_out[i] = lists_methods(setup) ? "" : NULL;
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

status methods_match(const plan_builder *builder, scenario *setup)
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
        if (running > 0 && setup->only_methods && !lists_methods(setup)) {
            setup->left_out[i] = "";
        } else if (is_stand_in ||
                   check_method(entry, &setup->prepared, &layout, &misfit) == STATUS_OK) {
            running++;
        } else if ((entry->is_optional || setup->is_optional) && !lists_methods(setup)) {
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
