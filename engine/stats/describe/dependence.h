/* Samples that are not the independent replicates that a design takes them for. */
#ifndef DEBENCH_STATS_DESCRIBE_DEPENDENCE_H
#define DEBENCH_STATS_DESCRIBE_DEPENDENCE_H

#include "stats/workspace.h"

/* Refuses a sample that is a copy of another. `switch_name` is how the user says that the samples
 * are independent. */
MUST_CHECK status refuse_copied_samples(arena *memory, const count_table *counts,
                                        const char *switch_name, problem *why);

/* A column of the sheet that the design leaves out, although the samples that share a value
 * resemble each other and lie on one side of what is tested. */
typedef struct {
    const char *column; /* NULL if there is none */
    const char *cause;  /* in words */
    const char *design; /* the formula, with that column as (1 | column) */
} repeated_measures;

/* Of several such columns, finds the one whose samples are most alike. If nothing is
 * tested, only a column that is headed as subjects counts. */
MUST_CHECK status repeated_measures_find(arena *memory, workspace *shared, repeated_measures *found,
                                         problem *why);

#endif
