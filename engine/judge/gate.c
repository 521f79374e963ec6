#include "judge/gate.h"

#include "config/margins.h"

typedef struct {
    const char *scenario;
    const char *method;
    const metric_kind *metric;
    double threshold;
    const watched_metric *watched; /* NULL unless it is a change from the baseline */
    paired_runs runs;              /* of such a change */
    interval limits;
    estimate found;
    interval plausible;
    gate_verdict verdict;
    const char *note;
} judgement;

typedef struct {
    arena *memory;
    database *db;
    baseline_margins margins;
    judgement *items;
    size_t count;
    bool is_new[WATCHED_METRIC_COUNT]; /* some method has it now, and not in the baseline */
} gate;

static const char *settling_note(arena *memory, const judgement *item, double confidence)
{
    if (item->found.replicates < 2) {
        return "one replicate gives no Monte Carlo error; run more";
    }
    const metric_scale scale = item->watched ? SCALE_SIGNED : item->metric->scale;
    const double needed = replicates_to_settle(item->found, scale, confidence, item->limits);
    /* The estimate is rough, so it shows two digits. */
    const double step = pow(10, fmax(floor(log10(needed)) - 1, 0));
    return isinf(needed) ? "even a million replicates may not settle it"
                         : text_format(memory, "about %.0f replicates would settle it",
                                       step * ceil(needed / step));
}

static double mean_of_metric(const gate *all, const judgement *item, metric_id metric)
{
    return store_estimate(all->db, item->scenario, item->method, metric_name(metric), NOT_AVAILABLE)
        .mean;
}

/* Returns whether the state of the tasks decides, whatever the metric says. */
static bool judge_tasks(const gate *all, judgement *item)
{
    const sql_table tasks =
        database_query(all->memory, all->db,
                       "SELECT replicates, count(status) AS run, total(status = 'failed') AS failed"
                       "  FROM current_records LEFT JOIN current_tasks USING (scenario, method)"
                       "  WHERE scenario = ? AND method = ?",
                       BIND(sql_text(item->scenario), sql_text(item->method)));
    item->verdict = GATE_FAIL;
    if (tasks.rows == 0) {
        return true; /* the store has failed, and will say so */
    }
    const double planned = sql_get(&tasks, 0, "replicates")->real;
    const double run = sql_get(&tasks, 0, "run")->real;
    const double failed = sql_get(&tasks, 0, "failed")->real;
    const double neglected = neglected_share(mean_of_metric(all, item, METRIC_untested),
                                             mean_of_metric(all, item, METRIC_filtered));
    if (failed > 0) {
        item->note =
            text_format(all->memory, "the method failed on %.0f of %.0f datasets", failed, planned);
    } else if (neglected > MOST_NEGLECTED) {
        item->note = text_format(
            all->memory, "it left %.0f%% of the genes untested; if they have no reads, filter them",
            100 * neglected);
    } else if (run < planned) {
        item->verdict = GATE_INCONCLUSIVE;
        item->note =
            text_format(all->memory, "only %.0f of %.0f replicates have run", run, planned);
    } else if (item->found.replicates == 0) {
        item->verdict = GATE_INCONCLUSIVE;
        item->note = "this metric has no value here";
    }
    return item->note != NULL;
}

static void judge(const gate *all, judgement *item, double confidence)
{
    const estimate found = item->found;
    /* A fixed table has no Monte Carlo error. */
    const bool is_fixed =
        database_run(all->db, "SELECT is_fixed FROM plan_scenarios WHERE name = ?",
                     BIND(sql_text(item->scenario)));
    change_verdict judged = {.limits = item->limits};
    if (item->watched) {
        item->runs.is_exact = is_fixed;
        judged = judge_change(item->watched, &item->runs, &all->margins, confidence);
    } else {
        judged.plausible = is_fixed || found.replicates == 0
                               ? (interval){found.mean, found.mean}
                               : metric_interval(found, item->metric->scale, confidence);
        judged.verdict = judge_interval(judged.plausible, judged.limits);
    }
    item->limits = judged.limits;
    item->plausible = judged.plausible;
    if (judge_tasks(all, item)) {
        return;
    }
    item->verdict = judged.verdict;
    item->note = judged.note;
    if (item->verdict == GATE_INCONCLUSIVE && !item->note) {
        item->note = settling_note(all->memory, item, confidence);
    }
}

static const char *note_with_stratum(arena *memory, const judgement *item)
{
    const char *stratum = metric_stratum_in_words(memory, item->metric, item->threshold);
    if (stratum && item->note) {
        return text_format(memory, "%s: %s", stratum, item->note);
    }
    const char *either = stratum ? stratum : item->note;
    return either ? either : "";
}

static const char *baseline_scenario(arena *memory, const store *baseline, const scenario *setup,
                                     const char *label)
{
    const sql_table found = database_query(
        memory, baseline->db,
        "SELECT name FROM plan_scenarios s JOIN current_records ON scenario_id = s.id"
        "  WHERE datasets = ? AND method = ? ORDER BY s.replicates DESC",
        BIND(sql_text(digest_to_text(memory, scenario_identity(setup))), sql_text(label)));
    return found.rows ? sql_get(&found, 0, "name")->text : NULL;
}

typedef struct {
    double *values; /* NaN where there is none */
    bool has_any;   /* in any replicate, wanted or not */
} replicate_values;

/* The item's metric in the first replicates of a store's scenario. */
static replicate_values by_replicate(arena *memory, database *db, const char *scenario_name,
                                     const judgement *item, size_t replicates)
{
    const sql_table rows =
        database_query(memory, db,
                       "SELECT replicate, value FROM replicate_metrics"
                       "  WHERE scenario = ? AND method = ? AND metric = ? AND threshold IS ?",
                       BIND(sql_text(scenario_name), sql_text(item->method),
                            sql_text(item->metric->name), sql_real(item->threshold)));
    double *values = missing_values(memory, replicates);
    for (size_t i = 0; i < rows.rows; i++) {
        const size_t index = (size_t)sql_get(&rows, i, "replicate")->integer - 1;
        if (index < replicates) {
            values[index] = sql_get(&rows, i, "value")->real;
        }
    }
    return (replicate_values){values, rows.rows > 0};
}

static void add_changes(gate *all, const store *baseline, const scenario *setup, const char *label)
{
    const char *earlier = baseline_scenario(all->memory, baseline, setup, label);
    if (!earlier) {
        notice("not compared: the baseline has no %s on the datasets of %s", label, setup->name);
        return;
    }
    for (size_t i = 0; i < WATCHED_METRIC_COUNT; i++) {
        const watched_metric *watched = &watched_metrics[i];
        judgement item = {.scenario = setup->name,
                          .method = label,
                          .metric = &metric_kinds[watched->metric],
                          .threshold = watched->threshold,
                          .watched = watched};
        const replicate_values before =
            by_replicate(all->memory, baseline->db, earlier, &item, setup->replicates);
        const replicate_values now =
            by_replicate(all->memory, all->db, setup->name, &item, setup->replicates);
        item.runs = runs_pair(before.values, now.values, setup->replicates);
        item.found = item.runs.change;
        all->is_new[i] |= now.has_any && !before.has_any;
        /* A stratum, or a list of calls, may be empty by chance. Estimates do not vanish so. */
        const bool may_be_empty = watched->is_screen && !isnan(watched->threshold);
        if (may_be_empty ? item.found.replicates > 0 : before.has_any) {
            APPEND(all->memory, judgement, all->items, all->count, item);
        }
    }
}

static void tell_new_metrics(const gate *all)
{
    text names = text_start(all->memory);
    for (size_t i = 0; i < WATCHED_METRIC_COUNT; i++) {
        const watched_metric *watched = &watched_metrics[i];
        if (all->is_new[i]) {
            text_add_format(&names, "%s%s", names.length ? ", " : "", metric_name(watched->metric));
        }
        if (all->is_new[i] && !isnan(watched->threshold)) {
            text_add_format(&names, " at %g", watched->threshold);
        }
    }
    if (names.length > 0) {
        notice("not compared where the baseline has no values: %s; if an older debench made the "
               "baseline, make it again",
               names.chars);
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

status gate_judge(const plan *experiment, store *results, const store *baseline, problem *why)
{
    static const char *const words[] = {
        [GATE_PASS] = "pass", [GATE_INCONCLUSIVE] = "inconclusive", [GATE_FAIL] = "fail"};
    arena scratch = {0};
    gate all = {.memory = &scratch, .db = results->db};
    const status read = margins_read(&scratch, experiment->tree, &all.margins, why);
    if (read != STATUS_OK) {
        arena_free(&scratch);
        return read;
    }
    for (size_t check_index = 0; check_index < experiment->check_count; check_index++) {
        const planned_check *check = &experiment->checks[check_index];
        const judgement item = {.scenario = check->scenario,
                                .method = check->method,
                                .metric = check->metric.kind,
                                .threshold = check->metric.threshold,
                                .limits = check->limits,
                                .found = store_estimate(all.db, check->scenario, check->method,
                                                        check->metric.kind->name,
                                                        check->metric.threshold)};
        APPEND(&scratch, judgement, all.items, all.count, item);
    }
    for (size_t pair = 0; baseline && pair < experiment->scenario_count * experiment->method_count;
         pair++) {
        const scenario *setup = &experiment->scenarios[pair / experiment->method_count];
        if (!setup->left_out[pair % experiment->method_count]) {
            add_changes(&all, baseline, setup,
                        experiment->methods[pair % experiment->method_count].label);
        }
    }
    tell_new_metrics(&all);
    database_script(all.db, "BEGIN IMMEDIATE; DELETE FROM check_results");
    for (size_t i = 0; i < all.count; i++) {
        judgement *item = &all.items[i];
        judge(&all, item, 1 - 0.05 / (double)all.count);
        database_run(
            all.db, "INSERT INTO check_results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            BIND(sql_text(item->scenario), sql_text(item->method), sql_text(item->metric->name),
                 sql_real(item->threshold), sql_text(item->watched ? "baseline" : "limit"),
                 sql_finite(item->limits.low), sql_finite(item->limits.high),
                 sql_real(item->found.mean), sql_finite(item->plausible.low),
                 sql_finite(item->plausible.high), sql_real(item->found.replicates),
                 sql_text(words[item->verdict]), sql_text(note_with_stratum(&scratch, item))));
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
