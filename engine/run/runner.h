/* Runs what a plan still lacks in a store. */
#ifndef DEBENCH_RUN_RUNNER_H
#define DEBENCH_RUN_RUNNER_H

#include "run/recorder.h"

/* The datasets are dealt to `shards` in turn, of which this run takes one, counting from 0. */
typedef struct {
    size_t shard;
    size_t shards;
} run_share;

/* A task that fails is logged and stops nothing else; only a failure of the store, or of recheck.h,
 * is returned. If the host cancels, every finished task is saved and summarised first. */
MUST_CHECK status run_plan(const plan *experiment, store *results, run_share share,
                           run_tally *tally, problem *why);

#endif
