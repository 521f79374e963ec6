#include "run/recorder.h"

#include "base/clock.h"

/* Call with the guard held. Once memory has run out, half a task may be in the open transaction, so
 * nothing more is written. */
static void write_guarded(recorder *writer, void (*step)(void *argument), void *argument)
{
    if (writer->outcome == STATUS_OK) {
        const status cause = context_attempt(step, argument);
        writer->outcome = cause == STATUS_OK ? writer->outcome : cause;
    }
    writer->has_failed = writer->outcome != STATUS_OK;
}

static void commit_if_due(void *argument)
{
    recorder *writer = argument;
    writer->outcome = store_commit_if_due(writer->results, &writer->why);
}

/* Tasks must not wait for the next one, which may take an hour. */
static void save_regularly(void *argument)
{
    recorder *writer = argument;
    pthread_mutex_lock(&writer->guard);
    while (!writer->is_finished) {
        const struct timespec until = clock_deadline(0.1);
        pthread_cond_timedwait(&writer->finished, &writer->guard, &until);
        write_guarded(writer, commit_if_due, writer);
    }
    pthread_mutex_unlock(&writer->guard);
}

void recorder_start(recorder *writer)
{
    writer->guard = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    writer->finished = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    if (!context_thread_start(&writer->saver, save_regularly, writer)) {
        context_abandon(STATUS_NO_MEMORY);
    }
    context_progress(0, writer->pending);
}

typedef struct {
    arena *memory;
    database *db;
    int64_t record;
    size_t replicate;
    earlier_fit found;
} lookup;

static void find_answer(void *argument)
{
    lookup *wanted = argument;
    wanted->found = answers_find(wanted->memory, wanted->db, wanted->record, wanted->replicate);
}

earlier_fit recorder_find_answer(arena *memory, recorder *writer, int64_t record, size_t replicate)
{
    lookup wanted = {
        .memory = memory, .db = writer->results->db, .record = record, .replicate = replicate};
    pthread_mutex_lock(&writer->guard);
    write_guarded(writer, find_answer, &wanted);
    pthread_mutex_unlock(&writer->guard);
    return wanted.found;
}

typedef struct {
    recorder *writer;
    const task_record *task;
} arrival;

static void add_task(void *argument)
{
    const arrival *added = argument;
    recorder *writer = added->writer;
    writer->outcome = store_add_task(writer->results, added->task, &writer->why);
}

void recorder_add(recorder *writer, const scenario *setup, size_t method_index,
                  const task_record *task, double finished)
{
    enum {
        MOST_FAILURES_SHOWN = 5
    };
    pthread_mutex_lock(&writer->guard);
    write_guarded(writer, add_task, &(arrival){writer, task});
    write_guarded(writer, commit_if_due, writer);
    run_tally *tally = writer->tally;
    tally->scoring_seconds += clock_seconds() - finished;
    tally->computed++;
    tally->rescored += task->is_rescored;
    if (task->failed && ++tally->failed <= MOST_FAILURES_SHOWN) {
        notice("%s failed on %s, replicate %zu: %s",
               writer->experiment->methods[method_index].label, setup->name, task->replicate,
               task->message);
    }
    context_progress(tally->computed, writer->pending);
    pthread_mutex_unlock(&writer->guard);
}

status recorder_finish(recorder *writer, problem *why)
{
    pthread_mutex_lock(&writer->guard);
    writer->is_finished = true;
    pthread_cond_signal(&writer->finished);
    pthread_mutex_unlock(&writer->guard);
    context_thread_join(&writer->saver);
    context_progress(0, 0);
    if (writer->outcome == STATUS_NO_MEMORY) {
        context_abandon(STATUS_NO_MEMORY);
    }
    *why = writer->why;
    TRY(writer->outcome);
    return store_commit(writer->results, why);
}
