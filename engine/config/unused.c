/* Input that is well formed but would have no effect. Its writer expects one, so it is refused. */
#include "config/unused.h"

#include "config/replicate.h"
#include "data/name_index.h"

#include <string.h>

static bool is_from_file(const plan *loaded, const value *written)
{
    return text_equal(written->at.file, loaded->tree->at.file);
}

/* Whether a setting chose or changed the methods, and so may have left a sound file's keys idle. */
static bool methods_were_set(const plan_request *request)
{
    for (size_t i = 0; i < request->setting_count; i++) {
        const char *setting = request->settings[i];
        const char *word = strstr(setting, "methods");
        if (word && word < setting + strcspn(setting, "=")) {
            return true;
        }
    }
    return false;
}

/* Where the user could not have avoided it, the run goes on and says so. */
static status refuse_or_tell(const plan_builder *builder, bool is_excused, origin at,
                             const char *cause)
{
    if (!is_excused) {
        return BAD_INPUT(builder->why, at, "%s", cause);
    }
    APPEND(builder->memory, const char *, builder->loaded->notices, builder->loaded->notice_count,
           text_format(builder->memory, "%s: %s", builder->loaded->name, cause));
    return STATUS_OK;
}

static status check_draws(const plan_builder *builder, const plan_request *request)
{
    const plan *loaded = builder->loaded;
    bool any_draws = false;
    bool any_seeks_precision = false;
    for (size_t i = 0; i < loaded->scenario_count; i++) {
        any_draws |= !loaded->scenarios[i].prepared.is_fixed;
        any_seeks_precision |= loaded->scenarios[i].seeks_precision;
    }
    const value *target = value_get(loaded->tree, "target");
    if (target && !any_draws) {
        return BAD_INPUT(builder->why, target->at,
                         "'target' has no effect, as each scenario is a table, whose size is "
                         "fixed; the simulators thinning and gamma-poisson draw others from it");
    }
    /* A setting for a folder of experiments need not suit each of them. */
    const bool is_in_folder = request->settings_used != NULL;
    const value *replicates = value_get(loaded->tree, "replicates");
    if (replicates && loaded->replicates > 1 && !any_draws) {
        return refuse_or_tell(
            builder, is_in_folder && !is_from_file(loaded, replicates), replicates->at,
            "'replicates' has no effect, as each scenario is a table, which is "
            "one dataset; the simulators resample and thinning draw many from one");
    }
    const value *precision = value_get(loaded->tree, "precision");
    if (precision && !any_seeks_precision) {
        return refuse_or_tell(builder, is_in_folder && !is_from_file(loaded, precision),
                              precision->at,
                              "'precision' has no effect, as each scenario is a table or has its "
                              "own 'replicates'");
    }
    return STATUS_OK;
}

/* NULL if the scenario has none. */
static const value *annotation_of(const scenario *setup)
{
    return setup->prepared.annotation ? options_get(&setup->given, "annotation")->written : NULL;
}

static bool runs_cqn(const plan *loaded, const scenario *setup)
{
    for (size_t m = 0; m < loaded->method_count; m++) {
        const planned_method *entry = &loaded->methods[m];
        if (!setup->left_out[m] && method_uses_cqn(entry->chosen, &entry->given)) {
            return true;
        }
    }
    return false;
}

/* Scenarios that share one written annotation, by a sweep or an anchor, need not all use it. */
static status check_annotations(const plan_builder *builder, bool is_excused)
{
    const plan *loaded = builder->loaded;
    const scenario *const end = loaded->scenarios + loaded->scenario_count;
    for (const scenario *setup = loaded->scenarios; setup < end; setup++) {
        const value *written = annotation_of(setup);
        bool is_settled = written == NULL;
        for (const scenario *other = loaded->scenarios; !is_settled && other < end; other++) {
            is_settled =
                annotation_of(other) == written && (other < setup || runs_cqn(loaded, other));
        }
        if (!is_settled) {
            TRY(refuse_or_tell(builder, is_excused && is_from_file(loaded, written), written->at,
                               text_format(builder->memory,
                                           "'annotation' has no effect, as no method of scenario "
                                           "'%s' is normalised by cqn",
                                           setup->family)));
        }
    }
    return STATUS_OK;
}

static status check_methods(const plan_builder *builder, bool is_excused)
{
    const plan *loaded = builder->loaded;
    for (size_t m = 0; m < loaded->method_count; m++) {
        const planned_method *entry = &loaded->methods[m];
        bool is_settled = entry->is_optional;
        for (size_t i = 0; i < loaded->scenario_count; i++) {
            /* A method that cannot take a scenario has a notice of its own. */
            const char *left_out = loaded->scenarios[i].left_out[m];
            is_settled |= !left_out || *left_out;
        }
        if (!is_settled) {
            TRY(refuse_or_tell(builder, is_excused, entry->at,
                               text_format(builder->memory,
                                           "method '%s' never runs, as it is in no scenario's "
                                           "'methods'",
                                           entry->label)));
        }
    }
    return STATUS_OK;
}

/* Only a dataset has the genes' names. */
static status check_kept_genes(arena *scratch, const scenario *setup, problem *why)
{
    replicate_data first;
    TRY_AT(why, setup->at,
           replicate_draw(scratch, &(supply){.memory = scratch, .setup = setup}, 1, &first, why));
    const count_table *counts = &first.data.counts;
    const name_index genes = name_index_new(scratch, counts->gene_names, counts->genes);
    for (size_t i = 0; i < setup->keep_counts->count; i++) {
        const value *gene = setup->keep_counts->entries[i].item;
        const size_t *positions = NULL;
        if (name_index_find(&genes, gene->text, &positions) == 0) {
            return BAD_INPUT(why, gene->at,
                             "keep_counts: scenario '%s' has no gene '%s'; its genes run from '%s' "
                             "to '%s'",
                             setup->name, gene->text, counts->gene_names[0],
                             counts->gene_names[counts->genes - 1]);
        }
    }
    return STATUS_OK;
}

status unused_input_check(const plan_builder *builder, const plan_request *request)
{
    const plan *loaded = builder->loaded;
    /* An optional scenario that was left out may have been the only one to use something. */
    const bool is_excused = loaded->notice_count > 0 || methods_were_set(request);
    TRY(check_draws(builder, request));
    TRY(check_annotations(builder, is_excused));
    TRY(check_methods(builder, is_excused));
    for (size_t i = 0; i < loaded->scenario_count; i++) {
        if (loaded->scenarios[i].keep_counts) {
            arena scratch = {0};
            const status outcome = check_kept_genes(&scratch, &loaded->scenarios[i], builder->why);
            arena_free(&scratch);
            TRY(outcome);
        }
    }
    return STATUS_OK;
}
