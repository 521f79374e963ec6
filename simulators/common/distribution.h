/* A gene's parameter, written as a number or as a distribution such as "1 + gamma(2, 0.7)". */
#ifndef DEBENCH_SIMULATORS_DISTRIBUTION_H
#define DEBENCH_SIMULATORS_DISTRIBUTION_H

#include "base/value.h"

#include <gsl/gsl_rng.h>

typedef struct distribution_family distribution_family;

/* shift + factor x family(first, second) */
typedef struct {
    const distribution_family *family; /* NULL for the constant `shift` */
    double shift, factor;
    double first, second;
} distribution;

/* What a parameter may be. A least value of 0 means "above 0". */
typedef struct {
    const char *name;
    double least;
    double most;
} parameter_range;

/* Refuses a distribution that can leave the range. */
MUST_CHECK status distribution_parse(arena *memory, const value *written, parameter_range range,
                                     distribution *parsed, problem *why);

/* Between `first` and `second`. */
bool distribution_is_uniform(const distribution *law);

double distribution_draw(const distribution *law, gsl_rng *random);

#endif
