/* The one writer of a run: takes finished tasks from any thread, stores them and counts them. */
#ifndef DEBENCH_RUN_RECORDER_H
#define DEBENCH_RUN_RECORDER_H

#include "store/store.h"

#include <stdatomic.h>

/* A task is one method on one replicate of one scenario. */
typedef struct {
    size_t total;
    size_t computed; /* in this run, failures included */
    size_t failed;
    size_t rescored; /* of those computed, from stored answers */
    double seconds;
    double scoring_seconds; /* and storing; summed over the threads */
} run_tally;

/* Set the fields down to `tally`. From recorder_start to recorder_finish it must not move, and
 * nothing else may use the store or its arena. */
typedef struct {
    const plan *experiment;
    store *results;
    size_t pending;
    run_tally *tally;

    atomic_bool has_failed; /* so that there is no use in going on */

    context_thread saver;
    pthread_mutex_t guard; /* of the store, the tally and all that follows */
    pthread_cond_t finished;
    bool is_finished;
    status outcome;
    problem why;
} recorder;

/* After this, recorder_finish must be called even if the work is abandoned. */
void recorder_start(recorder *writer);

/* As answers_find, which a worker may not call while the store is being written. */
earlier_fit recorder_find_answer(arena *memory, recorder *writer, int64_t record, size_t replicate);

/* `finished` is when the method returned, by clock_seconds. */
void recorder_add(recorder *writer, const scenario *setup, size_t method_index,
                  const task_record *task, double finished);

/* Saves what is left, and returns any failure of the store. */
MUST_CHECK status recorder_finish(recorder *writer, problem *why);

#endif
