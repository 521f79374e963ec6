/* A job is one dataset with all its methods, so that they share work. Jobs go replicate by
 * replicate across the scenarios, which keeps the time left honest and a partial store balanced. */
#include "run/runner.h"

#include "base/clock.h"
#include "base/parallel.h"
#include "judge/judge.h"
#include "plugin/each_type.h"
#include "run/recheck.h"
#include "run/task.h"

typedef struct {
    const plan *experiment;
    store *results;
    run_share share;
    run_tally *tally;
    size_t datasets_at_once;
    threshold_list levels;
    int64_t *records; /* by scenario, then method */
    bool **done;      /* likewise, then by replicate */
    size_t jobs;
    atomic_size_t next_job;
    atomic_size_t turns; /* that programs have been given */
    recorder writer;
} runner;

static void run_task(runner *run, task_input *input, size_t dataset_turn, size_t pair,
                     method_session *session)
{
    const replicate_data *drawn = &input->drawn;
    arena memory = {0};
    const earlier_fit earlier =
        method_is_external(session->chosen)
            ? recorder_find_answer(&memory, &run->writer, run->records[pair], drawn->number)
            : (earlier_fit){0};
    const size_t turn = ++run->turns;
    task_output done;
    const bool is_rescored = task_recall(&memory, run->experiment, session, input, earlier, &done);
    if (!is_rescored) {
        done = task_run(&memory, run->experiment, session, input);
    }
    const bool is_confirmed = is_rescored && !earlier.is_unconfirmed;
    const double finished = clock_seconds();
    const size_t method_index = pair % run->experiment->method_count;
    const char *label = run->experiment->methods[method_index].label;
    const measurements scores =
        task_score(&memory, run->experiment, run->levels, input, label, &done);
    const measurements *type_scores =
        drawn->data.next_type
            ? task_score_types(&memory, run->experiment, run->levels, input, label, &done)
            : &scores;
    const task_record task = {.record = run->records[pair],
                              .replicate = drawn->number,
                              .failed = done.failed,
                              .message = done.message,
                              .seconds = done.seconds,
                              .program = done.program,
                              .data = &drawn->data,
                              .scored = &drawn->scored,
                              .genes = &done.genes,
                              .scores = scores,
                              .type_scores = type_scores,
                              .answer = done.answer,
                              .is_rescored = is_rescored,
                              .new_dataset = {input->digest, dataset_turn},
                              .new_answer = {is_confirmed ? NULL : done.answer.digest, turn},
                              .keeps_genes = drawn->number <= drawn->setup->keep_replicates,
                              .keeps_pvalues = run->experiment->gene_metrics};
    recorder_add(&run->writer, drawn->setup, method_index, &task, finished);
    arena_free(&memory);
}

static void run_job(runner *run, size_t index, workbench bench)
{
    const plan *experiment = run->experiment;
    ENSURE(experiment->scenario_count > 0);
    const size_t position = index % experiment->scenario_count;
    const size_t replicate = index / experiment->scenario_count + 1;
    const scenario *setup = &experiment->scenarios[position];
    task_input input;
    size_t dataset_turn = 0; /* until it is drawn */
    arena memory = {0};
    for (size_t i = 0; replicate <= setup->replicates && i < experiment->method_count; i++) {
        const size_t pair = position * experiment->method_count + i;
        if (run->writer.has_failed || run->records[pair] == 0 || run->done[pair][replicate - 1]) {
            continue;
        }
        context_check();
        if (dataset_turn == 0) {
            dataset_turn = ++run->turns;
            task_input_make(&memory, experiment, &bench.supplies[position], replicate, &input);
        }
        run_task(run, &input, dataset_turn, pair, &bench.sessions[i]);
    }
    arena_free(&memory);
}

/* A worker holds one dataset at a time. */
static void take_jobs(void *argument)
{
    runner *run = argument;
    arena memory = {0};
    const workbench bench = workbench_new(&memory, run->experiment);
    for (size_t index; !run->writer.has_failed && (index = run->next_job++) < run->jobs;) {
        run_job(run, index, bench);
    }
    arena_free(&memory);
}

/* One worker that runs out of memory ends the others' work too. */
static void work(void *argument, size_t worker)
{
    (void)worker;
    runner *run = argument;
    const status cause = context_attempt(take_jobs, run);
    if (cause != STATUS_OK) {
        run->next_job = run->jobs;
        context_abandon(cause);
    }
}

static void run_workers(void *argument)
{
    runner *run = argument;
    parallel_jobs(run->datasets_at_once, work, run);
}

/* `earlier` counts the datasets of the scenarios before. A shard with any task of another program
 * has it answer the first replicate too, by which a merge tells whether the shards had one version.
 */
static bool is_ours(run_share share, size_t earlier, const scenario *setup, const method *chosen,
                    size_t index)
{
    const size_t first_dealt = (share.shard + share.shards - earlier % share.shards) % share.shards;
    return index % share.shards == first_dealt ||
           (index == 0 && first_dealt < setup->replicates && method_is_external(chosen));
}

/* Returns the number of tasks still to do. */
static size_t find_pending(arena *memory, runner *run)
{
    const plan *experiment = run->experiment;
    const size_t methods = experiment->method_count;
    const size_t pairs = experiment->scenario_count * methods;
    run->done = NEW(memory, bool *, pairs);
    size_t pending = 0;
    size_t earlier = 0;
    for (size_t pair = 0; pair < pairs; pair++) {
        const scenario *setup = &experiment->scenarios[pair / methods];
        const method *chosen = experiment->methods[pair % methods].chosen;
        earlier += pair > 0 && pair % methods == 0 ? setup[-1].replicates : 0;
        if (run->records[pair] != 0) {
            run->done[pair] = NEW(memory, bool, setup->replicates);
            store_find_done(run->results, experiment, setup, run->records[pair], run->done[pair]);
            for (size_t i = 0; i < setup->replicates; i++) {
                const bool is_wanted = is_ours(run->share, earlier, setup, chosen, i);
                run->done[pair][i] |= !is_wanted;
                run->tally->total += is_wanted;
                pending += !run->done[pair][i];
            }
        }
    }
    return pending;
}

static status compute(arena *memory, runner *run, problem *why)
{
    const recheck_scope scope = {run->experiment, run->results, run->records,
                                 run->datasets_at_once};
    TRY(recheck_stored(scope, why));
    const size_t pending = find_pending(memory, run);
    if (pending == 0) {
        return STATUS_OK;
    }
    /* First too, so that the views show what is already there while this run goes on. */
    TRY(store_summarize(run->results, why));
    run->writer = (recorder){.experiment = run->experiment,
                             .results = run->results,
                             .pending = pending,
                             .tally = run->tally};
    recorder_start(&run->writer);
    const status cause = context_attempt(run_workers, run);
    TRY(recorder_finish(&run->writer, why));
    if (cause == STATUS_CANCELLED) {
        problem_describe(
            why, NOWHERE,
            "interrupted after %zu of %zu tasks; they are kept, and the same command resumes",
            run->tally->computed, pending);
        return STATUS_CANCELLED;
    }
    if (cause != STATUS_OK) {
        context_abandon(cause);
    }
    if (run->tally->rescored > 0) {
        notice("scored %zu tasks from their programs' stored answers", run->tally->rescored);
    }
    return recheck_computed(scope, why);
}

/* Threads that get no dataset of their own help with the others' genes. */
static size_t datasets_at_once(const plan *experiment)
{
    double bytes = 0;
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        bytes = fmax(bytes, simulation_bytes(&experiment->scenarios[i].prepared,
                                             experiment->inputs.wants_cells));
    }
    const size_t fitting = datasets_that_fit(bytes);
    if (fitting < context_current()->threads) {
        notice("the memory holds only %zu of these datasets at once, so the threads share them",
               fitting);
    }
    return fitting;
}

status run_plan(const plan *experiment, store *results, run_share share, run_tally *tally,
                problem *why)
{
    const double started = clock_seconds();
    *tally = (run_tally){0};
    arena memory = {0};
    runner run = {.experiment = experiment,
                  .results = results,
                  .share = share,
                  .tally = tally,
                  .datasets_at_once = datasets_at_once(experiment),
                  .levels = plan_levels(&memory, experiment),
                  .records =
                      NEW(&memory, int64_t, experiment->scenario_count * experiment->method_count)};
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        const size_t jobs = experiment->scenarios[i].replicates * experiment->scenario_count;
        run.jobs = jobs > run.jobs ? jobs : run.jobs;
    }
    status outcome = store_set_plan(results, experiment, run.records, why);
    if (share.shards > 1) {
        database_run(results->db, "INSERT INTO experiment VALUES ('shard', ? || '/' || ?)",
                     BIND(sql_size(share.shard + 1), sql_size(share.shards)));
    }
    outcome = outcome == STATUS_OK ? compute(&memory, &run, why) : outcome;
    const double computed = clock_seconds();
    problem later;
    const status summarized = judge_refresh(results, outcome == STATUS_OK ? why : &later);
    tally->seconds = clock_seconds() - started;
    database_run(results->db, "INSERT INTO experiment VALUES ('scoring_seconds', ?)",
                 BIND(sql_real(tally->scoring_seconds + clock_seconds() - computed)));
    arena_free(&memory);
    return outcome == STATUS_OK ? summarized : outcome;
}
