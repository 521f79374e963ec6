#include "run/ladder.h"

#include "config/planning/target.h"
#include "run/runner.h"

enum {
    SCOUTING_REPLICATES = 3,
    /* Sizes this small cost little, and show how the curve goes on. */
    LEAST_TOP_SIZE = 10,
    /* A method that still exceeds the FDR here is not worth the larger sizes' time. */
    COSTLY_SIZE = 20,
    /* A method that is so many sizes behind the first is not waited for. */
    MOST_RUNGS_BEHIND = 3,
    /* The advice rests on the FDR at the first sizes that reach the target, so they get more. */
    DECIDING_RUNGS = 2,
    DECIDING_FACTOR = 5
};

/* Beyond the target, so that the other replicates do not bring the power back under it. */
#define POWER_MARGIN 0.02
/* Of the genes that pass the filter. More samples can add little then. */
#define POWER_AT_PLATEAU 0.99

/* What is known of one scenario. A method goes up all the depths of a curve together. */
typedef struct {
    curve_place place;
    bool is_waiting;         /* it is a rung that has not been run */
    bool is_unneeded;        /* the curve ends below it */
    size_t rungs_past_first; /* since a method first reached the target */
    size_t deciding_below;   /* rungs under it */
} rung;

/* The smallest size that is waiting, or 0. */
static size_t next_size(const rung *rungs, size_t count)
{
    size_t size = 0;
    for (const rung *step = rungs; step < rungs + count; step++) {
        size = step->is_waiting && (size == 0 || step->place.size < size) ? step->place.size : size;
    }
    return size;
}

static plan scouts_of(arena *memory, const plan *experiment, const rung *rungs, size_t size)
{
    plan scouts = *experiment;
    scouts.name = text_format(memory, "%s (%zu a group)", experiment->name, size);
    scouts.scenarios = NULL;
    scouts.scenario_count = 0;
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        if (rungs[i].is_waiting && rungs[i].place.size == size) {
            scenario setup = experiment->scenarios[i];
            setup.replicates =
                setup.replicates < SCOUTING_REPLICATES ? setup.replicates : SCOUTING_REPLICATES;
            setup.prepared.real = NULL;
            APPEND(memory, scenario, scouts.scenarios, scouts.scenario_count, setup);
        }
    }
    return scouts;
}

/* Each method that has results on the curve, whether it has got there at every depth, and how its
 * FDR stands at most of them. With so few cells that too many genes fail the filter, it never will.
 */
static const char arrivals_sql[] =
    "SELECT method_id - 1 AS position, min(power >= ?2 OR mean >= ?3"
    "  OR (cells NOT NULL AND power < ?2 * mean)) AS has_arrived,"
    "  avg(fdr_verdict = 'exceeded') > 0.5 AS exceeds_fdr, sum(failed) AS failures,"
    "  avg(is_within_limit) > 0.5 AND NOT sum(failed) AS is_usable"
    "  FROM curve_points c JOIN metric_summary USING (scenario, method, threshold)"
    "  WHERE curve = ?1 AND metric = 'power' GROUP BY method_id";

/* Returns whether the scenario still has a method. */
static bool keep_only(const plan *experiment, const scenario *setup, const bool *goes_on)
{
    bool has_any = false;
    for (size_t m = 0; m < experiment->method_count; m++) {
        if (!goes_on[m] && !setup->left_out[m]) {
            setup->left_out[m] = "";
        }
        has_any |= !setup->left_out[m];
    }
    return has_any;
}

static void review_curve(arena *memory, const plan *experiment, database *db, rung done,
                         rung *rungs)
{
    const double power = experiment->target.power;
    const sql_table arrivals =
        database_query(memory, db, arrivals_sql,
                       BIND(sql_text(done.place.curve), sql_real(power + POWER_MARGIN),
                            sql_real(fmax(POWER_AT_PLATEAU, (1 + power) / 2))));
    bool *goes_on = NEW(memory, bool, experiment->method_count);
    bool any_has_arrived = done.rungs_past_first > 0;
    for (size_t row = 0; row < arrivals.rows; row++) {
        any_has_arrived |= sql_get(&arrivals, row, "has_arrived")->integer &&
                           sql_get(&arrivals, row, "is_usable")->integer;
    }
    for (size_t row = 0; row < arrivals.rows; row++) {
        const bool exceeds_fdr = sql_get(&arrivals, row, "exceeds_fdr")->integer != 0;
        /* Until some method gives an answer, one whose FDR is in doubt may yet give it. */
        const bool is_done =
            sql_get(&arrivals, row, "has_arrived")->integer &&
            (any_has_arrived || exceeds_fdr || sql_get(&arrivals, row, "failures")->integer);
        const bool is_hopeless = done.place.size >= COSTLY_SIZE && exceeds_fdr;
        goes_on[sql_get(&arrivals, row, "position")->integer] =
            !is_done && !is_hopeless && done.rungs_past_first < MOST_RUNGS_BEHIND;
    }
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        rung *step = &rungs[i];
        if (!step->is_waiting || !text_equal(step->place.curve, done.place.curve)) {
            continue;
        }
        const bool is_higher = step->place.size > done.place.size;
        if (is_higher && done.place.size >= LEAST_TOP_SIZE) {
            step->is_unneeded = !keep_only(experiment, &experiment->scenarios[i], goes_on);
        }
        step->is_waiting = is_higher && !step->is_unneeded;
        step->rungs_past_first += any_has_arrived;
    }
}

/* At the depth nearest 1; or with any number of cells, as the pilot's may be far too few. */
static const char may_decide_sql[] =
    "SELECT count(*) FROM curve_points c, plan_target t"
    "  WHERE scenario = ?1 AND c.power >= t.power - ?2 AND is_within_limit"
    "  AND (cells NOT NULL OR depth = (SELECT depth FROM plan_points WHERE curve = c.curve"
    "    ORDER BY max(depth, 1 / depth) LIMIT 1))";

static void add_replicates_if_deciding(const plan *experiment, database *db, size_t position,
                                       rung *rungs)
{
    scenario *setup = &experiment->scenarios[position];
    if (setup->is_aside || rungs[position].deciding_below >= DECIDING_RUNGS ||
        !database_run(db, may_decide_sql, BIND(sql_text(setup->name), sql_real(POWER_MARGIN)))) {
        return;
    }
    setup->replicates =
        (size_t)fmin((double)(setup->replicates * DECIDING_FACTOR), MOST_REPLICATES);
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        rungs[i].deciding_below +=
            text_equal(rungs[i].place.curve, rungs[position].place.curve) &&
            experiment->scenarios[i].prepared.cells.all == setup->prepared.cells.all;
    }
}

/* Whether the check is of a method that is left out of this scenario. */
static bool is_idle(const plan *experiment, const scenario *setup, const planned_check *check)
{
    for (size_t m = 0; m < experiment->method_count; m++) {
        if (setup->left_out[m] && text_equal(check->method, experiment->methods[m].label)) {
            return text_equal(check->scenario, setup->name);
        }
    }
    return false;
}

static void drop_idle_checks(plan *experiment, const scenario *setup)
{
    size_t kept = 0;
    for (size_t i = 0; i < experiment->check_count; i++) {
        if (!is_idle(experiment, setup, &experiment->checks[i])) {
            experiment->checks[kept++] = experiment->checks[i];
        }
    }
    experiment->check_count = kept;
}

static void drop_unneeded(plan *experiment, const rung *rungs)
{
    size_t kept = 0;
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        if (experiment->scenarios[i].is_rung) {
            drop_idle_checks(experiment, &experiment->scenarios[i]);
        }
        if (!rungs[i].is_unneeded) {
            experiment->scenarios[kept++] = experiment->scenarios[i];
        }
    }
    experiment->scenario_count = kept;
}

status ladder_climb(arena *memory, plan *experiment, store *results, problem *why)
{
    const size_t count = experiment->scenario_count;
    rung *rungs = NEW(memory, rung, count);
    for (size_t i = 0; i < count; i++) {
        const scenario *setup = &experiment->scenarios[i];
        rungs[i] = (rung){.place = scenario_place(memory, setup), .is_waiting = setup->is_rung};
    }
    run_tally all = {0};
    size_t top = 0;
    for (size_t size = next_size(rungs, count); size > 0; size = next_size(rungs, count)) {
        const plan scouts = scouts_of(memory, experiment, rungs, size);
        run_tally tally;
        TRY(run_plan(&scouts, results, (run_share){.shards = 1}, &tally, why));
        all.computed += tally.computed;
        all.seconds += tally.seconds;
        top = size;
        for (size_t i = 0; i < count; i++) {
            if (rungs[i].is_waiting && rungs[i].place.size == size) {
                add_replicates_if_deciding(experiment, results->db, i, rungs);
            }
        }
        for (size_t i = 0; i < count; i++) {
            if (rungs[i].is_waiting && rungs[i].place.size == size) {
                review_curve(memory, experiment, results->db, rungs[i], rungs);
            }
        }
    }
    if (all.computed > 0) {
        notice("the group sizes go up to %zu; finding that took the first %zu tasks and %s", top,
               all.computed, text_from_duration(memory, all.seconds));
    }
    drop_unneeded(experiment, rungs);
    return database_check(results->db, why);
}
