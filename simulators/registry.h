/* Every built-in simulator. */
#ifndef DEBENCH_SIMULATORS_REGISTRY_H
#define DEBENCH_SIMULATORS_REGISTRY_H

#include "plugin/simulator.h"

/* One line a simulator, in the order of `debench list`. */
#define EACH_SIMULATOR(X)                                                                          \
    X(gamma_poisson)                                                                               \
    X(poisson_tweedie)                                                                             \
    X(mixture)                                                                                     \
    X(like_pilot)                                                                                  \
    X(cells)                                                                                       \
    X(resample)                                                                                    \
    X(thinning)                                                                                    \
    X(split)                                                                                       \
    X(table)

#define DECLARE_SIMULATOR(name) extern const simulator name##_simulator;
EACH_SIMULATOR(DECLARE_SIMULATOR)

/* Ends with NULL. */
extern const simulator *const all_simulators[];

#endif
