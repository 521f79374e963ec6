#include "run/gate.h"

typedef struct {
    const char *scenario;
    const char *method;
    const char *metric;
    double threshold;
    bool is_change; /* from the baseline */
    bool is_error_rate;
    metric_scale scale;
    interval limits;
    estimate found;
    interval plausible;
    gate_verdict verdict;
    const char *note;
} judgement;

typedef struct {
    arena *memory;
    database *db;
    judgement *items;
    size_t count;
} gate;

static const char *settling_note(arena *memory, const judgement *item, double confidence)
{
    if (item->found.replicates < 2) {
        return "one replicate gives no Monte Carlo error; run more";
    }
    const double needed = replicates_to_settle(item->found, item->scale, confidence, item->limits);
    return isinf(needed) ? "even a million replicates may not settle it"
                         : text_format(memory, "about %.0f replicates would settle it", needed);
}

/* Returns whether the state of the tasks decides, whatever the metric says. */
static bool judge_tasks(const gate *all, judgement *item)
{
    const sql_table tasks =
        database_query(all->memory, all->db,
                       "SELECT replicates, count(status), total(status = 'failed') FROM "
                       "current_cells LEFT JOIN current_tasks USING (scenario, method)"
                       "  WHERE scenario = ? AND method = ?",
                       BIND(sql_text(item->scenario), sql_text(item->method)));
    const double untested =
        store_estimate(all->db, item->scenario, item->method, "untested", NOT_AVAILABLE).mean;
    const double filtered =
        store_estimate(all->db, item->scenario, item->method, "filtered", NOT_AVAILABLE).mean;
    item->verdict = GATE_FAIL;
    if (tasks.rows == 0 || tasks.cells[2].real > 0) {
        item->note = tasks.rows
                         ? text_format(all->memory, "the method failed on %.0f of %s datasets",
                                       tasks.cells[2].real, tasks.cells[0].text)
                         : "";
    } else if (untested - filtered > 0.5 * (1 - filtered)) {
        item->note = text_format(
            all->memory, "it left %.0f%% of the genes untested; if they have no reads, filter them",
            100 * (untested - filtered) / (1 - filtered));
    } else if (tasks.cells[1].integer < tasks.cells[0].integer) {
        item->verdict = GATE_INCONCLUSIVE;
        item->note = text_format(all->memory, "only %s of %s replicates have run",
                                 tasks.cells[1].text, tasks.cells[0].text);
    } else if (item->found.replicates == 0) {
        item->verdict = GATE_INCONCLUSIVE;
        item->note = "this metric has no value here";
    }
    return item->note != NULL;
}

static void judge(const gate *all, judgement *item, double confidence)
{
    const estimate found = item->found;
    const bool is_fixed =
        database_run(all->db, "SELECT is_fixed FROM plan_scenarios WHERE name = ?",
                     BIND(sql_text(item->scenario)));
    /* A fixed table has no Monte Carlo error, and the same results on every dataset are no change.
     */
    const bool is_exact = is_fixed || found.replicates == 0 ||
                          (item->is_change && found.mean == 0 && !(found.mcse > 0));
    item->plausible = is_exact          ? (interval){found.mean, found.mean}
                      : item->is_change ? student_interval(found, confidence)
                                        : metric_interval(found, item->scale, confidence);
    if (judge_tasks(all, item)) {
        return;
    }
    item->verdict = judge_interval(item->plausible, item->limits);
    if (item->is_error_rate && item->verdict != GATE_PASS) {
        /* A conservative method loses nothing by coming nearer to its nominal rate. */
        const estimate rate =
            store_estimate(all->db, item->scenario, item->method, item->metric, item->threshold);
        if (share_interval(rate, confidence).high <= item->threshold + item->limits.high) {
            item->verdict = GATE_PASS;
            item->note = "the rate is still within its nominal level";
        } else if (rate.mean <= item->threshold) {
            item->verdict = GATE_INCONCLUSIVE;
            item->note = "the rate may still be within its nominal level; run more replicates";
        }
    }
    if (item->verdict == GATE_INCONCLUSIVE && !item->note) {
        item->note = settling_note(all->memory, item, confidence);
    }
}

static const char *baseline_scenario(arena *memory, const store *baseline, const scenario *cell,
                                     const char *label)
{
    const sql_table found = database_query(
        memory, baseline->db,
        "SELECT name FROM plan_scenarios s JOIN current_cells ON scenario_id = s.id"
        "  WHERE datasets = ? AND method = ? ORDER BY s.replicates DESC",
        BIND(sql_text(digest_to_text(memory, scenario_identity(cell))), sql_text(label)));
    return found.rows ? found.cells->text : NULL;
}

/* `rows` are replicates, rising from 1, and their values. */
static double *by_replicate(arena *memory, const sql_table *rows, size_t replicates)
{
    double *values = missing_values(memory, replicates);
    for (size_t i = 0; i < rows->rows && (size_t)sql_row(rows, i)->integer <= replicates; i++) {
        values[sql_row(rows, i)->integer - 1] = sql_row(rows, i)[1].real;
    }
    return values;
}

static void add_changes(gate *all, const plan *experiment, const store *baseline,
                        const scenario *cell, const char *label)
{
    static const judgement compared[] = {
        {.metric = "efdr", .threshold = 0.05, .is_error_rate = true},
        {.metric = "type1", .threshold = 0.05, .is_error_rate = true},
        {.metric = "sensitivity", .threshold = 0.05},
        {.metric = "auc", .threshold = NOT_AVAILABLE}};
    static const char values[] =
        "SELECT replicate, value FROM replicate_metrics"
        "  WHERE scenario = ? AND method = ? AND metric = ? AND threshold IS ? ORDER BY replicate";
    const char *earlier = baseline_scenario(all->memory, baseline, cell, label);
    if (!earlier) {
        notice("not compared: the baseline has no %s on the datasets of %s", label, cell->name);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(compared); i++) {
        judgement item = compared[i];
        const sql_table before =
            database_query(all->memory, baseline->db, values,
                           BIND(sql_text(earlier), sql_text(label), sql_text(item.metric),
                                sql_real(item.threshold)));
        const sql_table now = database_query(all->memory, all->db, values,
                                             BIND(sql_text(cell->name), sql_text(label),
                                                  sql_text(item.metric), sql_real(item.threshold)));
        item.scenario = cell->name;
        item.method = label;
        item.is_change = true;
        item.scale = SCALE_UNBOUNDED;
        item.limits = item.is_error_rate ? (interval){-HUGE_VAL, experiment->calibration_margin}
                                         : (interval){-experiment->power_margin, HUGE_VAL};
        item.found = paired_difference(by_replicate(all->memory, &now, cell->replicates),
                                       by_replicate(all->memory, &before, cell->replicates),
                                       cell->replicates);
        if (before.rows > 0) {
            APPEND(all->memory, judgement, all->items, all->count, item);
        }
    }
}

status gate_check_baseline(const plan *experiment, const store *baseline, problem *why)
{
    arena scratch = {0};
    bool any = false;
    for (size_t pair = 0; !any && pair < experiment->scenario_count * experiment->method_count;
         pair++) {
        any = baseline_scenario(&scratch, baseline,
                                &experiment->scenarios[pair / experiment->method_count],
                                experiment->methods[pair % experiment->method_count].label);
    }
    arena_free(&scratch);
    TRY(database_check(baseline->db, why));
    return any ? STATUS_OK
               : BAD_INPUT(why, IN_FILE(baseline->folder),
                           "this baseline has none of these methods on the same datasets; it needs "
                           "the same labels, seed, scenarios and input files");
}

static sql_value finite_or_null(double number)
{
    return sql_real(isfinite(number) ? number : NOT_AVAILABLE);
}

status gate_judge(const plan *experiment, store *results, const store *baseline, problem *why)
{
    static const char *const words[] = {
        [GATE_PASS] = "pass", [GATE_INCONCLUSIVE] = "inconclusive", [GATE_FAIL] = "fail"};
    arena scratch = {0};
    gate all = {.memory = &scratch, .db = results->db};
    for (size_t check_index = 0; check_index < experiment->check_count; check_index++) {
        const planned_check *check = &experiment->checks[check_index];
        const judgement item = {.scenario = check->scenario,
                                .method = check->method,
                                .metric = check->metric.kind->name,
                                .threshold = check->metric.threshold,
                                .scale = check->metric.kind->scale,
                                .limits = check->limits,
                                .found = store_estimate(all.db, check->scenario, check->method,
                                                        check->metric.kind->name,
                                                        check->metric.threshold)};
        APPEND(&scratch, judgement, all.items, all.count, item);
    }
    for (size_t pair = 0; baseline && pair < experiment->scenario_count * experiment->method_count;
         pair++) {
        const scenario *cell = &experiment->scenarios[pair / experiment->method_count];
        if (!cell->left_out[pair % experiment->method_count]) {
            add_changes(&all, experiment, baseline, cell,
                        experiment->methods[pair % experiment->method_count].label);
        }
    }
    database_script(all.db, "BEGIN IMMEDIATE; DELETE FROM check_results");
    for (size_t i = 0; i < all.count; i++) {
        judgement *item = &all.items[i];
        judge(&all, item, 1 - 0.05 / (double)all.count);
        database_run(
            all.db, "INSERT INTO check_results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            BIND(sql_text(item->scenario), sql_text(item->method), sql_text(item->metric),
                 sql_real(item->threshold), sql_text(item->is_change ? "baseline" : "limit"),
                 finite_or_null(item->limits.low), finite_or_null(item->limits.high),
                 sql_real(item->found.mean), finite_or_null(item->plausible.low),
                 finite_or_null(item->plausible.high), sql_real(item->found.replicates),
                 sql_text(words[item->verdict]), sql_text(item->note ? item->note : "")));
    }
    database_script(all.db, "COMMIT");
    const size_t count = all.count;
    arena_free(&scratch);
    TRY(baseline ? database_check(baseline->db, why) : STATUS_OK);
    TRY(database_check(results->db, why));
    return count > 0
               ? STATUS_OK
               : BAD_INPUT(
                     why, NOWHERE,
                     "there is nothing to judge: the baseline has no results for these methods");
}
