#include "simulators/registry.h"

#define LIST_SIMULATOR(name) &name##_simulator,

const simulator *const all_simulators[] = {EACH_SIMULATOR(LIST_SIMULATOR) NULL};
