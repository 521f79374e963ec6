#include "store/store.h"

#include "base/system/files.h"
#include "config/planning/target.h"
#include "config/search/points.h"
#include "config/yaml_tree.h"
#include "store/input_tables.h"

static void add_experiment(arena *memory, database *db, const plan *experiment)
{
    const struct {
        const char *key;
        sql_value content;
    } facts[] = {{"name", sql_text(experiment->name)},
                 {"description", sql_text(experiment->description)},
                 {"seed", sql_integer((int64_t)experiment->seed)},

                 {"gene_metrics", sql_integer(experiment->gene_metrics)},
                 {"yaml", sql_text(yaml_tree_write(memory, experiment->tree))},
                 {"file_hash", sql_text(digest_to_text(memory, experiment->content))},
                 {"debench_version", sql_text(DEBENCH_VERSION)},
                 {"metrics_revision", sql_integer(METRICS_REVISION)}};
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        database_run(db, "INSERT INTO experiment VALUES (?, ?)",
                     BIND(sql_text(facts[i].key), facts[i].content));
    }
    for (size_t i = 0; i < experiment->inputs.file_count; i++) {
        const input_file *file = &experiment->inputs.files[i];
        const char *hash = digest_to_text(memory, file->content);
        const char *passing = experiment->inputs.shipped_folder;
        const bool lasts = !passing || !text_starts_with(file->path, passing);
        database_run(db, "INSERT INTO inputs VALUES (?, ?)",
                     BIND(sql_text(lasts ? file->path
                                         : text_format(memory, "%s: %s", experiment->path,
                                                       path_name(memory, file->path))),
                          sql_text(hash)));
    }
}

/* The target, and each scenario's place on a curve. */
static void add_target(arena *memory, database *db, const plan *experiment)
{
    const power_target target = experiment->target;
    if (target.power == 0) {
        return;
    }
    database_run(db,
                 "INSERT INTO experiment VALUES"
                 "  ('target_power', ?), ('target_fdr', ?), ('target_fdr_limit', ?)",
                 BIND(sql_real(target.power), sql_real(target.fdr),
                      sql_real(target.fdr * experiment->shown.verdict_limit)));
    if (target.has_costs) {
        database_run(db,
                     "INSERT INTO experiment VALUES ('sample_cost', ?), ('million_reads_cost', ?), "
                     "('cell_cost', ?)",
                     BIND(sql_real(target.sample_cost), sql_real(target.million_reads_cost),
                          sql_real(target.cell_cost)));
    }
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        const scenario *setup = &experiment->scenarios[i];
        const pilot_facts *pilot = &setup->prepared.pilot;
        const cell_facts *cells = &setup->prepared.cells;
        const bool is_one_type = cells->type && !setup->prepared.next_type;
        const curve_place place = scenario_place(memory, setup);
        if (!setup->prepared.is_fixed) {
            database_run(
                db,
                "INSERT INTO plan_points VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
                "?, ?, ?, ?, ?, nullif(round(?), 0), nullif(round(?), 0), ?)",
                BIND(sql_size(i + 1), sql_text(place.curve), sql_real(scenario_depth(setup)),
                     sql_size(place.size), sql_integer(place.is_balanced), sql_size(pilot->samples),
                     sql_size(pilot->residual_df), sql_real(pilot->reads),
                     sql_text(pilot->block_column), sql_integer(pilot->is_paired),
                     sql_integer(pilot->counts_subjects), sql_text(place.layout),
                     sql_size(place.groups), sql_size(setup->prepared.samples_per_subject),
                     sql_text(pilot->crossed), sql_text(setup->prepared.effect),
                     sql_text(pilot->failed), sql_integer(setup->is_aside),
                     sql_text(pilot->groups == place.groups ? pilot->conditions : NULL),
                     sql_text(pilot->unit), sql_real(cells->all),
                     sql_real(is_one_type ? cells->of_type : 0),
                     sql_text(is_one_type ? cells->type : NULL)));
        }
    }
}

static void add_search(arena *memory, database *db, const plan *experiment)
{
    if (experiment->search_datasets == 0) {
        return;
    }
    database_run(db, "INSERT INTO experiment VALUES ('search', ?), ('search_folder', ?)",
                 BIND(sql_text(digest_to_text(memory, search_identity(memory, experiment))),
                      sql_text(path_resolve(memory, plan_lasting_folder(experiment)))));
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        const scenario *plain = &experiment->scenarios[i];
        for (const varied_key *key = plain->space.keys;
             key < plain->space.keys + plain->space.count; key++) {
            for (size_t step = 0; step < key->count; step += key->is_range ? key->count - 1 : 1) {
                database_run(db, "INSERT INTO search_keys VALUES (?, ?, ?, ?)",
                             BIND(sql_text(plain->name), sql_text(key->name->text),
                                  sql_text(key_label(memory, key, step)),
                                  sql_integer(key->is_range)));
            }
        }
    }
}

/* Numbers are stored as numbers, so that they sort and compare as such. */
static sql_value parameter_value(const char *written)
{
    double number = 0;
    if (!text_to_number(written, &number)) {
        return sql_text(written);
    }
    return number == floor(number) && fabs(number) < 0x1p53 ? sql_integer((int64_t)number)
                                                            : sql_real(number);
}

static const char *option_in_brief(arena *memory, const option *set)
{
    const bool is_command = set->spec->type == OPTION_COMMAND;
    return set->written->kind == VALUE_SCALAR || is_command ? set->text
                                                            : value_label(memory, set->written);
}

static void add_method_parameter(database *db, size_t id, const char *name, const char *written)
{
    database_run(db,
                 "UPDATE plan_methods SET parameters = json_patch(parameters, json_object(?, ?))"
                 "  WHERE id = ?",
                 BIND(sql_text(name), parameter_value(written), sql_size(id)));
}

static void add_source(database *db, const char *role, const char *name, const char *source_code)
{
    if (source_code) {
        database_run(db, "INSERT OR IGNORE INTO function_sources VALUES (?, ?, ?)",
                     BIND(sql_text(role), sql_text(name), sql_text(source_code)));
    }
}

static void add_method(arena *memory, database *db, size_t id, const planned_method *entry)
{
    database_run(
        db, "INSERT INTO plan_methods VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, '{}')",
        BIND(sql_size(id), sql_text(entry->label), sql_text(entry->chosen->name),
             sql_integer(entry->chosen->revision),
             sql_text(options_describe(memory, &entry->given)), sql_text(entry->chosen->citation),
             sql_text(method_score_name(entry->chosen, &entry->given)),
             sql_integer(entry->chosen->only_describes), sql_text(entry->chosen->follows)));
    add_source(db, "method", entry->family, entry->source_code);
    add_method_parameter(db, id, "label", entry->family);
    for (size_t i = 0; i < entry->given.count; i++) {
        const option *set = &entry->given.items[i];
        if (set->text) {
            add_method_parameter(db, id, set->spec->name, option_in_brief(memory, set));
        }
    }
}

static void add_parameter(database *db, size_t id, const scenario *setup, const char *name,
                          const char *written)
{
    sql_value axis = sql_text(NULL);
    for (size_t i = 0; i < setup->swept->count; i++) {
        axis = text_equal(setup->swept->entries[i].key->text, name) ? sql_size(i + 1) : axis;
    }
    database_run(db, "INSERT INTO plan_parameters VALUES (?, ?, ?, ?)",
                 BIND(sql_size(id), sql_text(name), parameter_value(written), axis));
}

static void add_scenario(arena *memory, database *db, size_t id, const scenario *setup)
{
    const simulation *prepared = &setup->prepared;
    database_run(
        db, "INSERT INTO plan_scenarios VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        BIND(sql_size(id), sql_text(setup->name), sql_text(setup->family),
             sql_text(setup->source->name), sql_integer(scenario_revision(setup)),
             sql_size(setup->replicates), sql_size(prepared->genes),
             sql_size(prepared->samples.rows), sql_text(prepared->model.formula),
             sql_text(prepared->model.hypothesis), sql_size(setup->sweep_step),
             sql_size(setup->keep_replicates),
             sql_text(digest_to_text(memory, scenario_identity(setup))),
             sql_integer(prepared->is_fixed), sql_text(prepared->account),
             sql_text(prepared->changes)));
    add_source(db, "simulator", setup->family, setup->source_code);
    add_parameter(db, id, setup, "simulator", setup->source->name);
    add_parameter(db, id, setup, "filter", setup->filter.text);
    for (const option *set = setup->given.items; set < setup->given.items + setup->given.count;
         set++) {
        if (set->text) {
            add_parameter(db, id, setup, set->spec->name, option_in_brief(memory, set));
        }
    }
}

static int64_t find_record(arena *memory, database *db, digest fit, digest scoring)
{
    const char *name = digest_to_text(memory, digest_add_digest(fit, scoring));
    database_run(db, "INSERT OR IGNORE INTO records (identity, fit) VALUES (?, ?)",
                 BIND(sql_text(name), sql_text(digest_to_text(memory, fit))));
    return database_run(db, "SELECT id FROM records WHERE identity = ?", BIND(sql_text(name)));
}

void store_clear_plan(store *results)
{
    database_script(
        results->db,
        "DELETE FROM experiment; DELETE FROM inputs; DELETE FROM plan_records;"
        "DELETE FROM plan_parameters; DELETE FROM plan_scenarios; DELETE FROM plan_methods;"
        "DELETE FROM claim_values; DELETE FROM check_results; DELETE FROM method_differences;"
        "DELETE FROM gene_counts; DELETE FROM sample_map; DELETE FROM dataset_quantiles;"
        "DELETE FROM plan_points; DELETE FROM outcome_values; DELETE FROM size_values;"
        "DELETE FROM advice_values; DELETE FROM finding; DELETE FROM function_sources;"
        "DELETE FROM search_keys; DELETE FROM search_failures; DELETE FROM search_onsets;"
        "DELETE FROM search_efforts; DELETE FROM search_ended");
    input_tables_drop(results->db);
}

/* Sums are like the real ones only at the real depth. Single cells are at any, but take long to
 * deal. */
static bool is_like_real(const scenario *setup)
{
    const double most_depth = 4;
    const double depth = scenario_depth(setup);
    return setup->prepared.real &&
           (depth == 1 || (setup->prepared.cells.real && depth <= most_depth));
}

static bool is_closer_to_real(const scenario *other, const scenario *chosen)
{
    const double gain = fabs(log(scenario_depth(chosen))) - fabs(log(scenario_depth(other)));
    const simulation *own = &other->prepared;
    const bool is_too_large = own->cells.real && own->samples.rows > own->real->samples;
    return gain > 0 || (gain == 0 && !is_too_large);
}

/* One scenario of each family and cell type is: the last of those nearest to the real depth. */
static bool is_compared_with_real(const plan *experiment, const scenario *setup)
{
    const scenario *chosen = NULL;
    const scenario *const end = experiment->scenarios + experiment->scenario_count;
    for (const scenario *other = experiment->scenarios; setup->prepared.real && other < end;
         other++) {
        if (other->family == setup->family &&
            other->prepared.cells.type == setup->prepared.cells.type && is_like_real(other) &&
            (!chosen || is_closer_to_real(other, chosen))) {
            chosen = other;
        }
    }
    return chosen == setup;
}

status store_set_plan(store *results, const plan *experiment, int64_t *records, problem *why)
{
    database *db = results->db;
    arena scratch = {0};
    database_script(db, "BEGIN IMMEDIATE");
    store_clear_plan(results);
    input_tables_set(&scratch, db, experiment, true);
    status outcome = STATUS_OK;
    const threshold_list levels = plan_levels(&scratch, experiment);
    add_experiment(&scratch, db, experiment);
    add_target(&scratch, db, experiment);
    add_search(&scratch, db, experiment);
    for (size_t i = 0; i < experiment->own_metric_count; i++) {
        add_source(db, "metric", experiment->own_metrics[i].kind.name,
                   experiment->own_metrics[i].query);
    }
    for (size_t m = 0; m < experiment->method_count; m++) {
        add_method(&scratch, db, m + 1, &experiment->methods[m]);
    }
    for (size_t s = 0; s < experiment->scenario_count; s++) {
        const scenario *setup = &experiment->scenarios[s];
        add_scenario(&scratch, db, s + 1, setup);
        outcome =
            outcome == STATUS_OK
                ? input_tables_describe(db, setup, is_compared_with_real(experiment, setup), why)
                : outcome;
        for (size_t m = 0; m < experiment->method_count; m++, records++) {
            const char *left_out = setup->left_out[m];
            const digest fit = plan_identity(setup, &experiment->methods[m]);
            const digest scoring =
                plan_scoring_identity(experiment, levels, setup, &experiment->methods[m]);
            *records = left_out ? 0 : find_record(&scratch, db, fit, scoring);
            database_run(
                db, "INSERT INTO plan_records VALUES (?, ?, nullif(?, 0), nullif(?, ''))",
                BIND(sql_size(s + 1), sql_size(m + 1), sql_integer(*records), sql_text(left_out)));
        }
    }
    database_script(db, outcome == STATUS_OK ? "COMMIT" : "ROLLBACK");
    arena_free(&scratch);
    return outcome == STATUS_OK ? database_check(db, why) : outcome;
}
