#include "search/findings.h"

#include "config/search/points.h"
#include "config/yaml_tree.h"

/* The scenario and the method, each as it would stand alone in an experiment. */
static const char *entries_of(arena *memory, const plan *experiment, const scenario *setup,
                              const planned_method *entry)
{
    static const char *const idle[] = {"vary",        "sweep", "optional", "methods",
                                       "source_code", "name",  NULL};
    const char *folder = plan_lasting_folder(experiment);
    const value *drawn = entry_relative_to(memory, setup->written, &setup->given, folder);
    const value *tested = entry_relative_to(memory, entry->written, &entry->given, folder);
    for (const char *const *key = idle; *key; key++) {
        drawn = value_without(memory, drawn, *key);
        tested = text_equal(*key, "name") ? tested : value_without(memory, tested, *key);
    }
    value *both = value_new(memory, VALUE_MAP, NOWHERE);
    value_add(memory, both, "scenario", drawn);
    value_add(memory, both, "method",
              value_with(memory, tested, value_scalar(memory, "label", NOWHERE),
                         value_scalar(memory, entry->label, NOWHERE)));
    return yaml_tree_write(memory, both);
}

static const char *causes_of(arena *memory, const probe *measured)
{
    const scenario_space *space = &measured->of->plain->space;
    name_set causes = {0};
    for (size_t key = 0; key < space->count; key++) {
        if (measured->steps[key] > 0) {
            name_set_add(memory, &causes, space->keys[key].name->text);
        }
    }
    return text_join(memory, causes.names, causes.count, ", ");
}

static void add_onset(arena *memory, database *db, const char *id, const found_failure *found,
                      onset_point point)
{
    const quarry *hunted = point.measured->of;
    const varied_key *key = &hunted->plain->space.keys[point.key];
    const size_t step = point.measured->steps[point.key];
    const estimate score = running_mean_estimate(&point.measured->scores[found->goal]);
    if (score.replicates < 2) {
        return;
    }
    const interval plausible =
        metric_interval(score, hunted->goals[found->goal].metric.kind->scale, 0.95);
    database_run(db, "INSERT INTO search_onsets VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 BIND(sql_text(id), sql_size(point.key), sql_size(step), sql_text(key->name->text),
                      sql_text(key_label(memory, key, step)),
                      sql_integer(point.measured == found->measured), sql_real(score.mean),
                      sql_real(plausible.low), sql_real(plausible.high)));
}

static void add_failure(arena *memory, const hunt *state, const found_failure *found,
                        const scenario *setup)
{
    database *db = state->results->db;
    const probe *measured = found->measured;
    const goal *limit = &measured->of->goals[found->goal];
    const planned_method *entry = &state->experiment->methods[measured->of->method];
    const estimate score = running_mean_estimate(&measured->scores[found->goal]);
    const char *id = text_format(memory, "%s %s %zu/%zu", found->kind, setup->name,
                                 state->share.shard + 1, state->share.shards);
    store_begin(state->results);
    database_run(db,
                 "INSERT INTO search_failures VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
                 "?, ?, ?, ?)",
                 BIND(sql_text(id), sql_text(found->kind), sql_text(entry->label),
                      sql_text(measured->of->plain->name), sql_text(setup->name),
                      sql_text(causes_of(memory, measured)), sql_text(limit->metric.kind->name),
                      sql_real(limit->metric.threshold),
                      sql_integer(scale_is_share(limit->metric.kind->scale)),
                      sql_finite(limit->limits.low), sql_finite(limit->limits.high),
                      sql_real(limit->bound), sql_real(score.mean), sql_real(score.mcse),
                      sql_size(measured->taken), sql_text(measured->failure),
                      sql_text(entries_of(memory, state->experiment, setup, entry)),
                      sql_size(state->share.shard + 1), sql_size(state->share.shards)));
    for (size_t i = 0; i < found->onset_count; i++) {
        add_onset(memory, db, id, found, found->onsets[i]);
    }
    notice("%s fails on %s", entry->label, setup->name);
}

status findings_add_failure(const hunt *state, const found_failure *found)
{
    arena own = {0};
    arena scratch = {0};
    scenario setup;
    const status outcome = point_prepare(&own, state->experiment, found->measured->of->plain,
                                         found->measured->steps, &setup, state->why);
    if (outcome == STATUS_OK) {
        add_failure(&scratch, state, found, &setup);
    }
    arena_free(&scratch);
    arena_free(&own);
    TRY(outcome);
    return store_commit(state->results, state->why);
}

void findings_add_effort(const hunt *state, const quarry *hunted, size_t goal_index,
                         search_effort effort)
{
    const goal *limit = &hunted->goals[goal_index];
    store_begin(state->results);
    database_run(state->results->db,
                 "INSERT INTO search_efforts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
                 "?, ?, ?, ?, ?)",
                 BIND(sql_size(state->share.shard + 1), sql_size(state->share.shards),
                      sql_text(state->experiment->methods[hunted->method].label),
                      sql_text(hunted->plain->name), sql_size(goal_index),
                      sql_text(limit->metric.kind->name), sql_real(limit->metric.threshold),
                      sql_integer(scale_is_share(limit->metric.kind->scale)),
                      sql_integer((int64_t)limit->sign), sql_real(limit->bound),
                      sql_size(effort.points), sql_size(effort.even_draws),
                      sql_size(effort.refused), sql_size(hunted->explored),
                      sql_size(hunted->pursued), sql_size(effort.scored),
                      sql_real(effort.unseen_excess), sql_integer(state->suspects >= MOST_SUSPECTS),
                      sql_size(hunted->failed), sql_text(hunted->first_failure)));
}
