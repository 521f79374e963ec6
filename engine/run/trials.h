/* Has other programs repeat their work, in processes that start afresh. */
#ifndef DEBENCH_RUN_TRIALS_H
#define DEBENCH_RUN_TRIALS_H

#include "store/versions.h"

/* Of a program's trials, the one that comes last here decides. */
typedef enum {
    TRIAL_REPEATED,
    TRIAL_FAILED,
    TRIAL_CHANGED,
    TRIAL_ERRATIC /* it gave something unexpected, and then yet another thing */
} trial_outcome;

typedef struct {
    size_t position; /* of the scenario */
    size_t method;   /* not read for a dataset */
    size_t replicate;
    const char *expected; /* a digest */

    trial_outcome outcome;
    char given[2 * sizeof(digest) + 1]; /* empty if it failed */
} trial;

typedef struct {
    work_kind kind;
    trial *items;
    size_t count;
} trial_list;

/* Sets the last two fields of each. */
void trials_run(const plan *experiment, size_t at_once, trial_list trials);

#endif
