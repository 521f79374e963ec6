/* Scores a method at points of a space, on all threads, and keeps the scores in the store. Whatever
 * decides from them is thus the same on any number of threads, and resumes by being repeated.
 * Private to engine/search. */
#ifndef DEBENCH_SEARCH_PROBER_H
#define DEBENCH_SEARCH_PROBER_H

#include "search/quarry.h"
#include "store/store.h"

/* Each has datasets of its own, so what was chosen in one is judged afresh in the next. */
typedef enum {
    STAGE_EXPLORE,
    STAGE_SHRINK,
    STAGE_REPORT /* those that an ordinary experiment draws */
} probe_stage;

/* The first replicates of a point. */
typedef struct {
    quarry *of;
    const space_step *steps;
    probe_stage stage;
    size_t wanted; /* set by the caller */

    size_t taken;
    bool is_refused;      /* the settings do not go together, or the method cannot take them */
    running_mean *scores; /* by goal */
    const char *failure;  /* the first cause, if a dataset gave no result */
} probe;

/* It copies the steps. */
probe *probe_new(arena *memory, quarry *hunted, const space_step *steps, probe_stage stage,
                 size_t wanted);

/* With the excess over the goal's limit as its mean. */
estimate probe_excess(const probe *tried, size_t goal_index);

typedef struct prober prober;

prober *prober_new(arena *memory, plan *experiment, store *results);

/* Stops its programs. */
void prober_close(prober *state);

/* Takes each probe to the replicates that are wanted. If the host cancels, what is done is saved.
 */
MUST_CHECK status prober_run(prober *state, probe *const *probes, size_t count, problem *why);

/* Whether the last run failed because a program no longer gives its stored scores. All such scores
 * are then dropped, and the search must start again. */
bool prober_found_change(const prober *state);

#endif
