/* A simulator's sentence on its differentially expressed genes. */
#ifndef DEBENCH_SIMULATORS_CHANGES_H
#define DEBENCH_SIMULATORS_CHANGES_H

#include "base/options.h"
#include "simulators/common/distribution.h"

/* For a simulation's `changes`. `fold_change` is NULL if the simulator has a law of its own.
 * `is_from_table` says that only the genes with some mean count in a real table could change. */
const char *changes_in_words(arena *memory, const options *given, const distribution *fold_change,
                             bool is_from_table);

/* For a simulation's `effect`. */
const char *effect_in_words(arena *memory, const options *given, const distribution *fold_change);

#endif
