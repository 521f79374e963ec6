/* A setting is KEY=VALUE, where KEY is one of
 *     replicates                   a key of the experiment
 *     target.power                 one part of its target, or of its search
 *     genes                        an option of every scenario whose simulator has it
 *     scenarios.NAME.genes         an option of one scenario
 *     scenarios.NAME.sweep.genes   the values that it sweeps; likewise with vary
 *     methods.LABEL.scale          an option of one method */
#include "config/override.h"

#include "config/methods.h"
#include "config/own_keys.h"

#include <string.h>

static bool is_in_section(const char *key, const char *section)
{
    return text_starts_with(key, section) && key[strlen(section)] == '.';
}

/* Sets SECTION.KEY, and makes the section if there is none. */
static const value *set_in_section(arena *memory, const value *map, const char *section,
                                   value_entry setting)
{
    const origin at = setting.key->at;
    const value *old = value_get(map, section);
    old = old && old->kind == VALUE_MAP ? old : value_new(memory, VALUE_MAP, at);
    const value *key = value_scalar(memory, setting.key->text + strlen(section) + 1, at);
    return value_with(memory, map, value_scalar(memory, section, at),
                      value_with(memory, old, key, setting.item));
}

static const value *set_in_scenario(arena *memory, const value *written, value_entry setting)
{
    const char *key = setting.key->text;
    for (const char *const *name = (const char *[]){"sweep", "vary", NULL}; *name; name++) {
        if (is_in_section(key, *name)) {
            return set_in_section(memory, written, *name, setting);
        }
        const value *section = value_get(written, *name);
        if (section && value_get(section, key)) {
            written = value_with(memory, written, value_scalar(memory, *name, setting.key->at),
                                 value_without(memory, section, key));
        }
    }
    /* A search starts from the table in place of the preset. */
    if (value_get(written, "vary") && text_equal(key, "counts")) {
        const value *varied = value_without(memory, value_get(written, "vary"), "preset");
        written = value_with(memory, value_without(memory, written, "preset"),
                             value_scalar(memory, "vary", varied->at), varied);
    }
    return value_with(memory, written, setting.key, setting.item);
}

static bool takes_key(const plan_builder *builder, const value *written, const char *key,
                      const char ***known, size_t *known_count)
{
    const value *name = value_get(written, "simulator");
    const simulator *source = NULL;
    problem reported_later;
    if (!name || catalogue_find_simulator(builder->memory, builder->offered, name, &source,
                                          &reported_later) != STATUS_OK) {
        return written->kind == VALUE_MAP;
    }
    for (const option_spec *spec = source->options; spec->name; spec++) {
        APPEND(builder->memory, const char *, *known, *known_count, spec->name);
    }
    /* A parametric simulator takes a real table only if the file gives it one, or in a search. */
    static const char *const table_keys[] = {"counts",
                                             "samples",
                                             "within",
                                             "group_column",
                                             "de_least_mean",
                                             "de_least_cell_mean",
                                             "cells",
                                             "sample_column",
                                             "type_column",
                                             "min_cells",
                                             NULL};
    const bool names_a_table = text_is_among(key, table_keys);
    bool takes_a_table = value_get(written, "counts") || value_get(written, "vary");
    for (const option_spec *spec = source->options; spec->name; spec++) {
        takes_a_table |= spec->required && text_equal(spec->name, "counts");
    }
    return text_equal(key, "filter") || own_key_is_used(builder->memory, written, key) ||
           (option_table_has(source->options, key) && (!names_a_table || takes_a_table));
}

static status set_in_all_scenarios(const plan_builder *builder, value_entry setting, value *changed)
{
    arena *memory = builder->memory;
    const char **known = NULL;
    size_t known_count = 0;
    for (const option_spec *spec = experiment_options; spec->name; spec++) {
        APPEND(memory, const char *, known, known_count, spec->name);
    }
    bool is_used = false;
    for (size_t entry_index = 0; entry_index < changed->count; entry_index++) {
        value_entry *entry = &changed->entries[entry_index];
        if (takes_key(builder, entry->item, setting.key->text, &known, &known_count)) {
            entry->item = set_in_scenario(memory, entry->item, setting);
            is_used = true;
        }
    }
    if (!is_used && text_find(setting.key->text, known, known_count) < known_count) {
        return BAD_INPUT(builder->why, setting.key->at,
                         "no scenario has a real table for '%s' to change; write 'counts' in one",
                         setting.key->text);
    }
    return is_used ? STATUS_OK
                   : BAD_INPUT(builder->why, setting.key->at,
                               "neither the experiment nor its scenarios have '%s'; %s",
                               setting.key->text,
                               text_suggest(memory, setting.key->text, known, known_count));
}

static const char *name_of_entry(const value *written)
{
    static const char *const keys[] = {"label", "name", "simulator"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (value_get(written, keys[i])) {
            return value_get(written, keys[i])->text;
        }
    }
    return "";
}

/* `path` is NAME.KEY. Names may hold dots, so the longest that fits is meant. */
static status set_in_named(const plan_builder *builder, const char *path, value_entry setting,
                           value *changed)
{
    arena *memory = builder->memory;
    const char **names = NEW(memory, const char *, changed->count);
    value_entry *found = NULL;
    size_t longest = 0;
    for (size_t i = 0; i < changed->count; i++) {
        names[i] = name_of_entry(changed->entries[i].item);
        const size_t length = strlen(names[i]);
        if (length > longest && text_starts_with(path, names[i]) && path[length] == '.') {
            found = &changed->entries[i];
            longest = length;
        }
    }
    if (!found) {
        const char *name = text_format(memory, "%.*s", (int)strcspn(path, "."), path);
        return BAD_INPUT(builder->why, setting.key->at,
                         "expected a name and then a key, not '%s'; %s", path,
                         text_suggest(memory, name, names, changed->count));
    }
    setting.key = value_scalar(memory, path + longest + 1, setting.key->at);
    found->item = set_in_scenario(memory, found->item, setting);
    return STATUS_OK;
}

static value *copy_list(arena *memory, const value *list)
{
    value *copy = value_new(memory, VALUE_LIST, list->at);
    for (size_t i = 0; i < list->count; i++) {
        value_append(memory, copy, NULL, list->entries[i].item);
    }
    return copy;
}

status override_apply(const plan_builder *builder, value_entry setting, const value **root)
{
    arena *memory = builder->memory;
    const char *key = setting.key->text;
    for (const char *const *name = (const char *[]){"target", "search", NULL}; *name; name++) {
        if (is_in_section(key, *name)) {
            *root = set_in_section(memory, *root, *name, setting);
            return STATUS_OK;
        }
    }
    const bool is_top =
        option_table_has(experiment_options, key) || text_is_among(key, experiment_sections);
    /* Each is asked for instead of the other. */
    const char *rival = text_equal(key, "replicates")  ? "precision"
                        : text_equal(key, "precision") ? "replicates"
                                                       : NULL;
    if (rival) {
        *root = value_without(memory, *root, rival);
    }
    if (is_top) {
        *root = value_with(memory, *root, setting.key, setting.item);
    }
    const bool in_methods = text_starts_with(key, "methods.");
    const char *section = in_methods ? "methods" : "scenarios";
    const value *list = value_get(*root, section);
    if (list && in_methods) {
        TRY(methods_as_list(builder, list, &list));
    }
    if (!list || list->kind != VALUE_LIST) {
        return STATUS_OK; /* refused when the section is read */
    }
    value *changed = copy_list(memory, list);
    if (in_methods || text_starts_with(key, "scenarios.")) {
        TRY(set_in_named(builder, key + strlen(section) + 1, setting, changed));
    } else if (!is_top) {
        TRY(set_in_all_scenarios(builder, setting, changed));
    }
    for (size_t i = 0; text_equal(key, "replicates") && i < changed->count; i++) {
        if (value_get(changed->entries[i].item, key)) {
            changed->entries[i].item = value_without(memory, changed->entries[i].item, key);
        }
    }
    *root = value_with(memory, *root, value_scalar(memory, section, list->at), changed);
    return STATUS_OK;
}
