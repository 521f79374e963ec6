/* A job is one dataset with all its methods, so that they share work. Jobs go replicate by
 * replicate across the scenarios, which keeps the time left honest and a partial store balanced. */
#include "run/runner.h"

#include "base/parallel.h"
#include "base/scratch.h"
#include "numeric/order.h"
#include "run/progress.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    const plan *experiment;
    run_share share;
    thresholds levels;
    int64_t *cells; /* by scenario, then method */
    bool **done;    /* likewise, then by replicate */
    atomic_bool is_over;

    pthread_mutex_t guard; /* of all that follows */
    store *results;
    progress shown;
    run_tally *tally;
    status outcome;
    problem *why;
} runner;

typedef struct {
    const scenario *cell;
    size_t replicate;
    size_t first_pair; /* of this scenario in `cells` and `done` */
    digest key;
    dataset data;
    filtered_counts kept;
    workspace shared;
    status outcome; /* of making the dataset */
    problem why;
} job;

static bool is_pending(const runner *run, const job *work, size_t method_index)
{
    const size_t pair = work->first_pair + method_index;
    return run->cells[pair] != 0 && !run->done[pair][work->replicate - 1];
}

static void record(runner *run, const job *work, const planned_method *entry,
                   const task_record *task, double finished)
{
    enum {
        MOST_FAILURES_SHOWN = 5
    };
    pthread_mutex_lock(&run->guard);
    if (run->outcome == STATUS_OK) {
        run->outcome = store_add_task(run->results, task, run->why);
        run->is_over = run->outcome != STATUS_OK;
    }
    run->tally->scoring_seconds += clock_seconds() - finished;
    run->tally->computed++;
    if (task->failed && ++run->tally->failed <= MOST_FAILURES_SHOWN) {
        progress_clear(&run->shown);
        notice("%s failed on %s, replicate %zu: %s", entry->label, work->cell->name,
               work->replicate, task->message);
    }
    progress_advance(&run->shown);
    pthread_mutex_unlock(&run->guard);
}

static const char *describe_failure(const runner *run, const job *work, const problem *why,
                                    const text *replay)
{
    if (replay->length == 0) {
        return why->message;
    }
    return text_format(replay->memory,
                       "%s\nTo replay it: debench simulate %s --scenario %s --replicate %zu%s "
                       "--out replay && cd replay && %s",
                       why->message, run->experiment->arguments,
                       process_quote(replay->memory, &work->cell->name, 1), work->replicate,
                       work->cell->filter.kind == FILTER_NONE ? "" : " --filtered", replay->chars);
}

static void run_task(runner *run, job *work, size_t method_index)
{
    const planned_method *entry = &run->experiment->methods[method_index];
    arena memory = {0};
    text notes = text_start(&memory);
    text replay = text_start(&memory);
    const method_call call = {.memory = &memory,
                              .shared = &work->shared,
                              .options = &entry->given,
                              .stream_key = digest_add_text(work->key, entry->chosen->name),
                              .notes = &notes,
                              .replay = &replay};
    gene_results genes;
    problem why = work->why;
    const double started = clock_seconds();
    const bool failed = work->outcome != STATUS_OK ||
                        method_apply(entry->chosen, &call, &work->kept, &genes, &why) != STATUS_OK;
    task_record task = {.cell = run->cells[work->first_pair + method_index],
                        .replicate = work->replicate,
                        .failed = failed,
                        .message =
                            failed ? describe_failure(run, work, &why, &replay) : notes.chars,
                        .seconds = clock_seconds() - started,
                        .data = &work->data,
                        .genes = &genes,
                        .keeps_genes = work->replicate <= work->cell->keep_replicates,
                        .keeps_pvalues = run->experiment->gene_metrics};
    if (!failed) {
        task.scores = measure_all(&memory, &work->data.truth, &genes, run->levels);
    }
    record(run, work, entry, &task, started + task.seconds);
    arena_free(&memory);
}

static status make_dataset(arena *memory, job *work)
{
    const simulation *prepared = &work->cell->prepared;
    TRY(work->cell->source->generate(memory, prepared, work->key, &work->data, &work->why));
    TRY(filter_apply(memory, work->cell->filter, &work->data.counts, &prepared->model, &work->kept,
                     &work->why));
    const count_table *counts = &work->data.counts;
    double *means = work->data.truth.mean_count =
        prepared->log_scale ? NULL : NEW(memory, double, counts->genes);
    for (size_t gene = 0; means && gene < counts->genes; gene++) {
        means[gene] = mean_of(counts_row(counts, gene), counts->samples);
    }
    work->shared = simulation_workspace(memory, prepared);
    work->shared.counts = work->kept.counts;
    return STATUS_OK;
}

static void run_job(void *context, size_t index)
{
    runner *run = context;
    const plan *experiment = run->experiment;
    const size_t position = index % experiment->scenario_count;
    job work = {.cell = &experiment->scenarios[position],
                .replicate = index / experiment->scenario_count + 1,
                .first_pair = position * experiment->method_count};
    arena memory = {0};
    bool has_data = false;
    for (size_t i = 0; work.replicate <= work.cell->replicates && i < experiment->method_count;
         i++) {
        if (run->is_over || !is_pending(run, &work, i)) {
            continue;
        }
        if (!has_data) {
            work.key = scenario_replicate_key(work.cell, work.replicate);
            work.outcome = make_dataset(&memory, &work);
            has_data = true;
        }
        run_task(run, &work, i);
    }
    arena_free(&memory);
}

static sigset_t stop_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    if (process_heeds_signal(SIGHUP)) {
        sigaddset(&signals, SIGHUP);
    }
    return signals;
}

static void stop_on_signal(runner *run, int number)
{
    progress_clear(&run->shown);
    process_kill_all();
    scratch_remove_all();
    if (run->outcome != STATUS_OK || store_summarize(run->results, run->why) != STATUS_OK) {
        notice("debench: %s", run->why->message);
    }
    store_close(run->results);
    notice(
        "debench: interrupted after %zu of %zu tasks; they are kept, and the same command resumes",
        run->shown.done, run->shown.total);
    const sigset_t signals = stop_signals();
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    raise(number);
    _Exit(128 + number);
}

/* Draws the progress, and takes signals at a moment when no task is being stored. */
static void *watch(void *context)
{
    runner *run = context;
    const sigset_t signals = stop_signals();
    while (!run->is_over) {
        const int number = sigtimedwait(&signals, NULL, &(struct timespec){.tv_nsec = 100000000});
        pthread_mutex_lock(&run->guard);
        if (number > 0) {
            stop_on_signal(run, number);
        }
        progress_draw(&run->shown);
        pthread_mutex_unlock(&run->guard);
    }
    return NULL;
}

/* Returns the number of tasks still to do. */
static size_t find_pending(arena *memory, runner *run)
{
    const plan *experiment = run->experiment;
    const size_t pairs = experiment->scenario_count * experiment->method_count;
    run->done = NEW(memory, bool *, pairs);
    size_t pending = 0;
    size_t earlier = 0; /* datasets of the scenarios before */
    for (size_t pair = 0; pair < pairs; pair++) {
        const scenario *cell = &experiment->scenarios[pair / experiment->method_count];
        const size_t replicates = cell->replicates;
        earlier += pair > 0 && pair % experiment->method_count == 0 ? cell[-1].replicates : 0;
        size_t dealt = earlier;
        if (run->cells[pair] != 0) {
            run->done[pair] = NEW(memory, bool, replicates);
            store_find_done(run->results, experiment, cell, run->cells[pair], run->done[pair]);
            for (size_t i = 0; i < replicates; i++, dealt++) {
                const bool is_ours = dealt % run->share.shards == run->share.shard;
                run->done[pair][i] |= !is_ours;
                run->tally->total += is_ours;
                pending += !run->done[pair][i];
            }
        }
    }
    return pending;
}

static status run_pending(runner *run, size_t pending)
{
    const plan *experiment = run->experiment;
    size_t most_replicates = 0;
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        const size_t replicates = experiment->scenarios[i].replicates;
        most_replicates = replicates > most_replicates ? replicates : most_replicates;
    }
    run->shown = progress_start(pending);
    const sigset_t signals = stop_signals();
    sigset_t before;
    pthread_t watcher;
    pthread_sigmask(SIG_BLOCK, &signals, &before);
    if (pthread_create(&watcher, NULL, watch, run) == 0) {
        parallel_jobs(run->share.threads, most_replicates * experiment->scenario_count, run_job,
                      run);
        run->is_over = true;
        pthread_join(watcher, NULL);
    } else {
        run->outcome = FAILURE(run->why, "cannot start a thread");
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    progress_clear(&run->shown);
    return run->outcome;
}

status run_plan(const plan *experiment, store *results, run_share share, run_tally *tally,
                problem *why)
{
    static const double standard_levels[] = {0.01, 0.05, 0.1};
    const double started = clock_seconds();
    *tally = (run_tally){0};
    arena memory = {0};
    runner run = {
        .experiment = experiment,
        .share = share,
        .levels =
            thresholds_join(&memory, (thresholds){standard_levels, COUNT_OF(standard_levels)},
                            (thresholds){experiment->thresholds, experiment->threshold_count}),
        .cells = NEW(&memory, int64_t, experiment->scenario_count * experiment->method_count),
        .guard = PTHREAD_MUTEX_INITIALIZER,
        .results = results,
        .tally = tally,
        .why = why};
    status outcome = store_set_plan(results, experiment, run.cells, why);
    if (share.shards > 1) {
        database_run(results->db, "INSERT INTO experiment VALUES ('shard', ? || '/' || ?)",
                     BIND(sql_size(share.shard + 1), sql_size(share.shards)));
    }
    const size_t pending = outcome == STATUS_OK ? find_pending(&memory, &run) : 0;
    if (pending > 0) {
        /* First too, so that the views show what is already there while this run goes on. */
        outcome = store_summarize(results, why);
        outcome = outcome == STATUS_OK ? run_pending(&run, pending) : outcome;
    }
    const double computed = clock_seconds();
    outcome = outcome == STATUS_OK ? store_summarize(results, why) : outcome;
    tally->seconds = clock_seconds() - started;
    database_run(results->db, "INSERT INTO experiment VALUES ('scoring_seconds', ?)",
                 BIND(sql_real(tally->scoring_seconds + clock_seconds() - computed)));
    arena_free(&memory);
    return outcome;
}
