/* How much noisier one of a pilot's conditions is than another. */
#ifndef DEBENCH_SIMULATORS_CONDITION_NOISE_H
#define DEBENCH_SIMULATORS_CONDITION_NOISE_H

#include "data/counts.h"
#include "design/design.h"

/* A factor for each condition on the genes' pooled dispersions; NULL if the conditions differ
 * little. The design's tested factor is the conditions. */
const double *condition_noise_ratios(arena *memory, const count_table *counts,
                                     const double *size_factors, const design *model);

#endif
