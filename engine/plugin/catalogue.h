/* The methods and simulators that a program offers. */
#ifndef DEBENCH_PLUGIN_CATALOGUE_H
#define DEBENCH_PLUGIN_CATALOGUE_H

#include "plugin/method.h"
#include "plugin/simulator.h"

/* Both lists end with NULL. */
typedef struct {
    const method *const *methods;
    const simulator *const *simulators;
    const method *external; /* runs an entry that has a `command` */
} catalogue;

/* Each refuses an unknown name, suggesting the nearest. */
MUST_CHECK status catalogue_find_method(arena *memory, catalogue offered, const value *name,
                                        const method **found, problem *why);
MUST_CHECK status catalogue_find_simulator(arena *memory, catalogue offered, const value *name,
                                           const simulator **found, problem *why);

#endif
