/* Judges an experiment's checks, and its results against those of an earlier run. */
#ifndef DEBENCH_JUDGE_GATE_H
#define DEBENCH_JUDGE_GATE_H

#include "store/store.h"

/* Refuses a baseline that has no method on the datasets of any scenario. */
MUST_CHECK status gate_check_baseline(const plan *experiment, const store *baseline, problem *why);

/* Fills check_results. `baseline` may be NULL. */
MUST_CHECK status gate_judge(const plan *experiment, store *results, const store *baseline,
                             problem *why);

#endif
