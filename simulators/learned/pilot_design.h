/* A design that is written in a real table's own columns, such as ~ patient + tissue. Its last term
 * is the conditions, and the others are what a study like it would adjust for. */
#ifndef DEBENCH_SIMULATORS_PILOT_DESIGN_H
#define DEBENCH_SIMULATORS_PILOT_DESIGN_H

#include "base/options.h"
#include "data/study.h"
#include "design/design.h"

typedef struct {
    const char *group_column;  /* NULL if the design is not the pilot's; the rest is then unset */
    const char *drawn_formula; /* the same for drawn groups, such as ~ factor(patient) + group */
    const design *adjusted;    /* on the pilot; NULL if it adjusts for nothing */

    /* The factors that it adjusts for, taken as one. `block_column` is NULL if there are none. */
    const char *block_column; /* that of the pairs, or else the one with most levels */
    size_t blocks;
    bool is_paired; /* no block has two samples of a condition, so a larger study has more blocks */
    const char *covariate_column; /* the first that is a number; may be NULL */
} pilot_design;

/* The option `design` is the pilot's if `group_column` is auto or names its last term, and it uses
 * only columns of the sheet. */
MUST_CHECK status pilot_design_read(arena *memory, const options *given, const sheet *samples,
                                    pilot_design *read, problem *why);

/* The design ~ PAIRS + CONDITIONS, if exactly one column of the sheet gives each of its levels one
 * sample of every condition. Otherwise NULL. */
const design *pilot_design_of_pairs(arena *memory, const sheet *samples, const char *group_column);

/* The log2 values of the genes in which counting adds little noise. */
count_table well_expressed_logs(arena *memory, const count_table *counts,
                                const double *size_factors);

/* The standard deviations of the well-expressed genes' log2 effects, beyond what noise gives. */
typedef struct {
    double of_blocks;
    double of_covariate; /* for one standard deviation of it */
} pilot_effects;

MUST_CHECK status pilot_effects_measure(const pilot_design *read, const study *source,
                                        const double *size_factors, pilot_effects *measured,
                                        problem *why);

#endif
