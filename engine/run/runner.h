/* Runs what a plan still lacks in a store. */
#ifndef DEBENCH_RUN_RUNNER_H
#define DEBENCH_RUN_RUNNER_H

#include "store/store.h"

/* A task is one method on one replicate of one scenario. */
typedef struct {
    size_t total;
    size_t computed; /* in this run, failures included */
    size_t failed;
    double seconds;
    double scoring_seconds; /* and storing; summed over the threads */
} run_tally;

/* The datasets are dealt to `shards` in turn, of which this run takes one, counting from 0. */
typedef struct {
    size_t threads;
    size_t shard;
    size_t shards;
} run_share;

/* A task that fails is logged and stops nothing else; only a failure of the store is returned.
 * On SIGINT or SIGTERM the store is closed with every finished task, and the signal ends the
 * process. */
MUST_CHECK status run_plan(const plan *experiment, store *results, run_share share,
                           run_tally *tally, problem *why);

#endif
