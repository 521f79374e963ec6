/* Runs other programs again on datasets that they have answered, to see whether they have changed
 * in a way that their files do not show. See store/versions.h. */
#ifndef DEBENCH_RUN_RECHECK_H
#define DEBENCH_RUN_RECHECK_H

#include "store/store.h"

typedef struct {
    const plan *experiment;
    store *results;
    const int64_t *records; /* as from store_set_plan */
    size_t datasets_at_once;
} recheck_scope;

/* Before a run. Sets aside the stored results that their programs no longer give, and confirms or
 * drops those that an earlier run left unconfirmed, with a notice. */
MUST_CHECK status recheck_stored(recheck_scope scope, problem *why);

/* After it. Confirms its results, or else fails. If a program has changed, its unconfirmed results
 * are dropped: they are of two versions, which no one can part. */
MUST_CHECK status recheck_computed(recheck_scope scope, problem *why);

#endif
