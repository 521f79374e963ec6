/* A truth that the user gives is about one hypothesis, and a scenario may test another. */
#ifndef DEBENCH_SIMULATORS_GIVEN_TRUTH_H
#define DEBENCH_SIMULATORS_GIVEN_TRUTH_H

#include "plugin/dataset.h"

/* What is known of the hypothesis that a truth is about. Short of a statement, the counts decide if
 * they clearly can. */
typedef enum {
    TRUTH_STATED,       /* its files name it */
    TRUTH_LIKELY_PLAIN, /* the last term of the formula, over the first level by name */
    TRUTH_LIKELY_TESTED /* whatever the scenario tests */
} truth_basis;

/* Makes the dataset's truth that of its model. `own` is the stated or the plain hypothesis, on the
 * same samples. Effects change sign or scale with the hypothesis, or become unknown where the truth
 * has only the largest of several. Refuses a hypothesis of which the truth says nothing. `path` is
 * the truth's file. */
MUST_CHECK status given_truth_follow(arena *memory, const design *own, truth_basis basis,
                                     bool log_scale, const char *path, dataset *data, problem *why);

/* Refuses true effects that clearly run against the counts. */
MUST_CHECK status given_truth_check_direction(arena *memory, const dataset *data, bool log_scale,
                                              const char *path, problem *why);

#endif
