#include "config/search/points.h"

#include "base/system/files.h"
#include "config/methods.h"
#include "config/scenarios.h"
#include "config/yaml_tree.h"
#include "io/held/packed.h"

#include <string.h>

static status prepare(const plan_builder *builder, const scenario *plain, const space_step *steps,
                      scenario *made)
{
    arena *memory = builder->memory;
    *made = *plain;
    for (size_t i = 0; i < plain->space.count; i++) {
        const varied_key *key = &plain->space.keys[i];
        if (steps[i] > 0) {
            made->name = text_format(memory, "%s/%s=%s", made->name, key->name->text,
                                     key_label(memory, key, steps[i]));
        }
    }
    TRY(scenario_prepare(builder, space_entry(memory, &plain->space, plain->written, steps), made));
    TRY(scenario_check_data(builder, made));
    made->is_optional = true;
    return methods_match(builder, made);
}

status point_prepare(arena *memory, plan *loaded, const scenario *plain, const space_step *steps,
                     scenario *made, problem *why)
{
    input_cache *inputs = &loaded->inputs;
    const size_t known = inputs->derived.count + inputs->file_count;
    const plan_builder builder = {
        .memory = memory, .folder = loaded->folder, .loaded = loaded, .why = why};
    const status outcome = prepare(&builder, plain, steps, made);
    if (inputs->derived.count + inputs->file_count > known) {
        /* What the cache has learnt may point into the options, so they last until the call ends.
         */
        *memory = (arena){0};
    }
    return outcome;
}

static status try_point(const plan_builder *builder, const scenario *plain, const space_step *steps,
                        problem *why)
{
    arena scratch = {0};
    scenario made;
    const status outcome = point_prepare(&scratch, builder->loaded, plain, steps, &made, why);
    arena_free(&scratch);
    return outcome;
}

/* Some values need another, as `confounding` needs `batch_sd`. */
static status check_value(const plan_builder *builder, const scenario *plain, size_t key,
                          size_t step)
{
    const scenario_space *space = &plain->space;
    space_step *steps = NEW(builder->memory, space_step, space->count);
    steps[key] = (space_step)step;
    const status alone = try_point(builder, plain, steps, builder->why);
    for (size_t other = 0; alone != STATUS_OK && other < space->count; other++) {
        for (size_t moved = 1; other != key && moved < space->keys[other].count; moved++) {
            problem ignored;
            steps[other] = (space_step)moved;
            if (key_is_landmark(&space->keys[other], moved, 2) &&
                try_point(builder, plain, steps, &ignored) == STATUS_OK) {
                return STATUS_OK;
            }
            steps[other] = 0;
        }
    }
    return alone;
}

static bool has_fresh_seeds(const scenario *plain)
{
    const option *command = options_find(&plain->given, "command");
    return command ? strstr(command->text, "{seed}") != NULL
                   : !plain->prepared.is_fixed && !plain->source->survey;
}

static status check_space(const plan_builder *builder, const scenario *plain)
{
    if (!has_fresh_seeds(plain)) {
        return BAD_INPUT(builder->why, plain->at,
                         "a search needs fresh datasets, which scenario '%s' cannot give; use a "
                         "simulator that draws them, and give a command \"{seed}\"",
                         plain->name);
    }
    for (size_t key = 0; key < plain->space.count; key++) {
        for (size_t step = 1; step < plain->space.keys[key].count; step++) {
            TRY(key_is_landmark(&plain->space.keys[key], step, 2)
                    ? check_value(builder, plain, key, step)
                    : STATUS_OK);
        }
    }
    return STATUS_OK;
}

status search_read(const plan_builder *builder)
{
    static const option_spec keys[] = {{.name = "datasets",
                                        .type = OPTION_INTEGER,
                                        .fallback = "3000",
                                        .least = 20,
                                        .most = 100000},
                                       {0}};
    plan *loaded = builder->loaded;
    const value *written = value_get(loaded->tree, "search");
    bool varies = false;
    for (size_t i = 0; i < loaded->scenario_count; i++) {
        varies |= loaded->scenarios[i].space.count > 0;
    }
    if (!varies) {
        return written ? BAD_INPUT(builder->why, written->at,
                                   "there is nothing to search, as no scenario has 'vary'")
                       : STATUS_OK;
    }
    if (loaded->check_count == 0 || value_get(loaded->tree, "target")) {
        return BAD_INPUT(
            builder->why, loaded->tree->at, "an experiment with 'vary' is a search, which %s",
            loaded->check_count ? "takes no 'target'"
                                : "needs 'checks', such as [{metric: efdr, at_most: 0.06}]");
    }
    options given;
    TRY(resolve_map(builder->memory, keys,
                    written ? written : value_new(builder->memory, VALUE_MAP, NOWHERE), "search",
                    "{datasets: 3000}", &given, builder->why));
    loaded->search_datasets = options_size(&given, "datasets");
    for (size_t i = 0; i < loaded->scenario_count; i++) {
        TRY(check_space(builder, &loaded->scenarios[i]));
    }
    return STATUS_OK;
}

digest search_identity(arena *memory, const plan *loaded)
{
    digest identity = digest_add_integer((digest){0}, loaded->search_datasets);
    identity =
        digest_add_text(identity, yaml_tree_write(memory, value_get(loaded->tree, "checks")));
    for (size_t i = 0; i < loaded->scenario_count; i++) {
        const value *varied = value_get(loaded->scenarios[i].written, "vary");
        identity = digest_add_text(identity, varied ? yaml_tree_write(memory, varied) : "");
    }
    return identity;
}

/* Files that were typed on the command line are relative to where that was. */
static const value *command_relative_to(arena *memory, const value *written, const option *command,
                                        const char *folder)
{
    if (command->at.line || file_is_same(folder, ".")) {
        return written;
    }
    value *words = value_new(memory, VALUE_LIST, written->at);
    for (size_t i = 0; i < command->count; i++) {
        const char *word = command->written->entries[i].item->text;
        const bool is_on_path = i == 0 && command->spec->required && !file_exists(word);
        const bool is_file = !is_on_path && !text_equal(word, command->words[i]);
        value_append(memory, words, NULL,
                     is_file ? value_scalar(memory, command->words[i], written->at)
                             : written->entries[i].item);
    }
    return words;
}

const value *entry_relative_to(arena *memory, const value *entry, const options *given,
                               const char *folder)
{
    for (const option *set = given->items; set < given->items + given->count; set++) {
        const value *item = value_get(entry, set->spec->name);
        if (!set->path || table_held(set->path) || cells_held(set->path)) {
            continue;
        }
        if (set->spec->type == OPTION_COMMAND) {
            item = command_relative_to(memory, item, set, folder);
        } else if (!file_is_same(set->path, path_join(memory, folder, set->text))) {
            item = value_scalar(memory, path_absolute(memory, set->path), item->at);
        }
        entry = value_with(memory, entry, value_scalar(memory, set->spec->name, item->at), item);
    }
    return entry;
}
