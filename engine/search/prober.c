#include "search/prober.h"

#include "base/little_endian.h"
#include "base/parallel.h"
#include "config/search/points.h"
#include "plugin/each_type.h"
#include "run/task.h"

#include <stdatomic.h>
#include <string.h>

enum {
    JOBS_A_THREAD = 16, /* between saves */
    RECHECK_EVERY = 10  /* of the stored scores that need another program */
};

/* A thread's use of a simulator's program, which it keeps while the command allows. */
typedef struct {
    arena memory;
    const char *command;
    void *state;
} kept_program;

typedef struct {
    arena memory;
    workbench bench;
    kept_program *simulators; /* by scenario */
} worker_bench;

struct prober {
    arena *memory;
    plan *experiment;
    plan for_tasks; /* without gene_metrics, as points may differ in their genes */
    store *results;
    threshold_list levels;
    worker_bench *benches; /* by thread */
    int64_t last_earlier;  /* the last row that an earlier run stored */
    size_t recalled;       /* of those that need a program */
    bool found_change;
};

/* One method on one dataset. */
typedef struct {
    probe *of;
    const scenario *setup;
    const char *fit;
    size_t replicate;
    bool needs_program;
    const void *stored; /* or NULL */
    bool must_run;

    bool is_done;
    uint64_t *scores; /* by goal, packed */
    bool failed;
    bool has_bad_query; /* of the user's, which is no fault of the method */
    problem why;
} job;

typedef struct {
    prober *state;
    job *jobs;
    size_t count;
    arena *points; /* that hold the jobs' scenarios */
    size_t point_count;
    double bytes; /* of the largest dataset */
    atomic_size_t next;
} batch;

probe *probe_new(arena *memory, quarry *hunted, const space_step *steps, probe_stage stage,
                 size_t wanted)
{
    const probe made = {.of = hunted,
                        .steps = COPY(memory, space_step, steps, hunted->plain->space.count),
                        .stage = stage,
                        .wanted = wanted,
                        .scores = NEW(memory, running_mean, hunted->goal_count)};
    return COPY(memory, probe, &made, 1);
}

estimate probe_excess(const probe *tried, size_t goal_index)
{
    estimate found = running_mean_estimate(&tried->scores[goal_index]);
    found.mean = goal_excess(&tried->of->goals[goal_index], found.mean);
    return found;
}

prober *prober_new(arena *memory, plan *experiment, store *results)
{
    const size_t threads = context_current()->threads;
    prober made = {.memory = memory,
                   .experiment = experiment,
                   .for_tasks = *experiment,
                   .results = results,
                   .levels = plan_levels(memory, experiment),
                   .benches = NEW(memory, worker_bench, threads),
                   .last_earlier = database_run(results->db, "SELECT max(rowid) FROM search_probes",
                                                BIND_NOTHING)};
    made.for_tasks.gene_metrics = false;
    for (worker_bench *own = made.benches; own < made.benches + threads; own++) {
        own->bench = workbench_new(&own->memory, experiment);
        own->simulators = NEW(memory, kept_program, experiment->scenario_count);
    }
    return COPY(memory, prober, &made, 1);
}

void prober_close(prober *state)
{
    for (worker_bench *own = state->benches; own < state->benches + context_current()->threads;
         own++) {
        for (size_t i = 0; i < state->experiment->scenario_count; i++) {
            arena_free(&own->simulators[i].memory);
        }
        arena_free(&own->memory);
    }
}

bool prober_found_change(const prober *state)
{
    return state->found_change;
}

/* The workers of debench's own packages take any settings, and others may have read theirs when
 * they started. */
static void suit_program(kept_program *kept, const scenario *setup)
{
    const char *command = options_number(&setup->given, "typed_tables") != 0
                              ? ""
                              : options_get(&setup->given, "command")->text;
    if (!kept->command || !text_equal(kept->command, command)) {
        arena_free(&kept->memory);
        *kept = (kept_program){0};
        kept->command = text_copy(&kept->memory, command);
    }
}

static void run_job(const prober *state, worker_bench *own, job *task)
{
    const plan *experiment = &state->for_tasks;
    const quarry *hunted = task->of->of;
    kept_program *kept = &own->simulators[hunted->plain - experiment->scenarios];
    if (scenario_has_program(task->setup)) {
        suit_program(kept, task->setup);
    }
    arena memory = {0};
    supply source = {&kept->memory, task->setup, kept->state};
    task_input input;
    task_input_make(&memory, experiment, &source, task->replicate, &input);
    kept->state = source.state;
    task_output done = task_run(&memory, experiment, &own->bench.sessions[hunted->method], &input);
    task->failed = done.failed;
    measurements scores = task_score(&memory, experiment, state->levels, &input,
                                     experiment->methods[hunted->method].label, &done);
    task->has_bad_query = done.failed && !task->failed;
    if (done.failed) {
        /* The rest of a message says how to replay a dataset of the plan, which this is not. */
        problem_describe(&task->why, NOWHERE, "%.*s", (int)strcspn(done.message, "\n"),
                         done.message);
    }
    scores.memory = &memory;
    measurements_add_kind(&scores, &failed_metric, NOT_AVAILABLE, task->failed);
    measurements_add_kind(
        &scores, &neglected_metric, NOT_AVAILABLE,
        neglected_share(measurements_get(&scores, METRIC_untested, NOT_AVAILABLE),
                        measurements_get(&scores, METRIC_filtered, NOT_AVAILABLE)));
    for (size_t i = 0; i < hunted->goal_count; i++) {
        const chosen_metric metric = hunted->goals[i].metric;
        double_pack(&task->scores[i],
                    measurements_get_kind(&scores, metric.kind, metric.threshold));
    }
    arena_free(&memory);
    context_check();
    task->is_done = true;
}

static void take_jobs(void *argument, size_t thread)
{
    batch *work = argument;
    for (size_t index; (index = work->next++) < work->count;) {
        context_check();
        if (work->jobs[index].must_run) {
            run_job(work->state, &work->state->benches[thread], &work->jobs[index]);
        }
    }
}

static void run_batch(void *argument)
{
    batch *work = argument;
    parallel_jobs(datasets_that_fit(work->bytes), take_jobs, work);
}

/* NULL if it is refused. */
static const scenario *prepare_point(arena *memory, batch *work, const probe *tried)
{
    scenario *setup = NEW(memory, scenario, 1);
    arena own = {0};
    problem ignored;
    const status prepared = point_prepare(&own, work->state->experiment, tried->of->plain,
                                          tried->steps, setup, &ignored);
    APPEND(memory, arena, work->points, work->point_count, own);
    if (prepared != STATUS_OK || setup->left_out[tried->of->method]) {
        return NULL;
    }
    /* Points that differ only in depth, or in a program's keys, would share their luck. */
    if (tried->stage == STAGE_EXPLORE) {
        setup->stream_key = digest_add_digest(setup->stream_key, scenario_identity(setup));
    }
    if (tried->stage != STAGE_REPORT) {
        setup->stream_key =
            digest_add_integer(digest_add_text(setup->stream_key, "search"), tried->stage);
    }
    return setup;
}

static const char *fit_of(arena *memory, const prober *state, const quarry *hunted,
                          const scenario *setup)
{
    const planned_method *entry = &state->experiment->methods[hunted->method];
    digest fit =
        digest_add_digest(plan_identity(setup, entry),
                          plan_scoring_identity(state->experiment, state->levels, setup, entry));
    for (size_t i = 0; i < hunted->goal_count; i++) {
        const chosen_metric metric = hunted->goals[i].metric;
        fit = digest_add_text(fit,
                              text_format(memory, "%s %.17g", metric.kind->name, metric.threshold));
    }
    return digest_to_text(memory, fit);
}

/* A program can change in ways that its files do not show, so some of its scores are made again. */
static void recall(arena *memory, prober *state, job *task)
{
    const sql_table row =
        database_query(memory, state->results->db,
                       "SELECT rowid, scores FROM search_probes WHERE fit = ? AND replicate = ? "
                       "AND length(scores) = ?",
                       BIND(sql_text(task->fit), sql_size(task->replicate),
                            sql_size(task->of->of->goal_count * sizeof *task->scores)));
    task->stored = row.rows ? sql_get(&row, 0, "scores")->text : NULL;
    const bool is_doubted =
        task->stored && task->needs_program && sql_row(&row, 0)->integer <= state->last_earlier;
    task->must_run = !task->stored || (is_doubted && state->recalled++ % RECHECK_EVERY == 0);
}

/* Returns whether the batch now has all that the probe lacks. */
static bool add_jobs(arena *memory, batch *work, size_t room, probe *tried)
{
    prober *state = work->state;
    const scenario *setup = prepare_point(memory, work, tried);
    tried->is_refused = !setup;
    if (!setup) {
        return true;
    }
    const bool with_cells = state->experiment->inputs.wants_cells;
    work->bytes =
        fmax(work->bytes, fmax(simulation_bytes(&setup->prepared, with_cells),
                               simulation_bytes(&tried->of->plain->prepared, with_cells)));
    job task = {.of = tried,
                .setup = setup,
                .fit = fit_of(memory, state, tried->of, setup),
                .replicate = tried->taken,
                .needs_program =
                    scenario_has_program(setup) ||
                    method_is_external(state->experiment->methods[tried->of->method].chosen)};
    while (task.replicate < tried->wanted && work->count < room) {
        task.replicate++;
        task.scores = NEW(memory, uint64_t, tried->of->goal_count);
        recall(memory, state, &task);
        work->jobs[work->count++] = task;
    }
    return task.replicate == tried->wanted;
}

/* Failures are not kept, so that the next run tries them again. */
static void save(prober *state, const job *task)
{
    database *db = state->results->db;
    const size_t bytes = task->of->of->goal_count * sizeof *task->scores;
    if (task->stored) {
        state->found_change |= memcmp(task->stored, task->scores, bytes) != 0;
    } else if (!task->failed) {
        store_begin(state->results);
        database_run(db, "INSERT OR REPLACE INTO search_probes VALUES (?, ?, ?, ?)",
                     BIND(sql_text(task->fit), sql_size(task->replicate),
                          sql_blob(task->scores, bytes), sql_integer(task->needs_program)));
    }
}

static void count_in(prober *state, const job *task)
{
    probe *tried = task->of;
    quarry *hunted = tried->of;
    const char *scores = task->must_run ? (const void *)task->scores : task->stored;
    for (size_t i = 0; i < hunted->goal_count; i++) {
        const double number = double_unpack(scores + i * sizeof *task->scores);
        if (!isnan(number)) {
            running_mean_add(&tried->scores[i], number);
        }
    }
    tried->taken++;
    hunted->explored += tried->stage == STAGE_EXPLORE;
    hunted->pursued += tried->stage != STAGE_EXPLORE;
    hunted->failed += task->failed;
    if (task->failed && !tried->failure) {
        tried->failure = text_copy(state->memory, task->why.message);
        hunted->first_failure = hunted->first_failure ? hunted->first_failure : tried->failure;
    }
}

static status finish_batch(batch *work, problem *why)
{
    prober *state = work->state;
    const status cause = context_attempt(run_batch, work);
    if (cause != STATUS_OK && cause != STATUS_CANCELLED) {
        context_abandon(cause);
    }
    for (size_t i = 0; i < work->count; i++) {
        if (work->jobs[i].has_bad_query) {
            return BAD_INPUT(why, NOWHERE, "%s, in %s", work->jobs[i].why.message,
                             work->jobs[i].setup->name);
        }
        if (work->jobs[i].is_done) {
            save(state, &work->jobs[i]);
        }
    }
    if (state->found_change) {
        database_run(state->results->db, "DELETE FROM search_probes WHERE needs_program",
                     BIND_NOTHING);
        TRY(store_commit(state->results, why));
        return FAILURE(why,
                       "a program no longer gives the stored scores, so the search starts again");
    }
    if (cause == STATUS_CANCELLED) {
        TRY(store_commit(state->results, why));
        problem_describe(
            why, NOWHERE,
            "interrupted; the datasets that were scored are kept, and the same command resumes");
        return STATUS_CANCELLED;
    }
    for (size_t i = 0; i < work->count; i++) {
        count_in(state, &work->jobs[i]);
    }
    return store_commit_if_due(state->results, why);
}

status prober_run(prober *state, probe *const *probes, size_t count, problem *why)
{
    const size_t room = JOBS_A_THREAD * context_current()->threads;
    status outcome = STATUS_OK;
    for (size_t next = 0; next < count && outcome == STATUS_OK;) {
        arena memory = {0};
        batch work = {.state = state, .jobs = NEW(&memory, job, room)};
        while (next < count && work.count < room) {
            probe *tried = probes[next];
            next += tried->taken >= tried->wanted || tried->is_refused ||
                    add_jobs(&memory, &work, room, tried);
        }
        outcome = finish_batch(&work, why);
        for (size_t i = 0; i < work.point_count; i++) {
            arena_free(&work.points[i]);
        }
        arena_free(&memory);
    }
    return outcome;
}
