/* A pilot whose subjects each gave several samples plans a study in subjects. */
#ifndef DEBENCH_SIMULATORS_PILOT_SUBJECTS_H
#define DEBENCH_SIMULATORS_PILOT_SUBJECTS_H

#include "base/options.h"
#include "plugin/inputs.h"

typedef struct {
    const study *source;
    options given;
    const char *subject; /* the column whose samples were added up; NULL if nothing was done */
} pilot_subjects;

/* If the option `design` is in the table's own columns and has (1 | subject), gives a table with
 * the sum of each subject's samples, and options whose design lacks that term. Refuses a subject
 * whose samples differ in another term. Otherwise it gives back what it got. */
MUST_CHECK status pilot_subjects_pool(const options *given, const study *source,
                                      input_cache *inputs, pilot_subjects *pooled, problem *why);

#endif
