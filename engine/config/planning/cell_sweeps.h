/* The sweeps `cell_type: each` and `cells_per_sample: auto`, whose values the cells decide. */
#ifndef DEBENCH_CONFIG_PLANNING_CELL_SWEEPS_H
#define DEBENCH_CONFIG_PLANNING_CELL_SWEEPS_H

#include "plugin/simulator.h"

/* Of a scenario as it is written. */
bool sweeps_each_type(const value *written);
bool sweeps_usual_cells(const value *written);

/* Spells both out. Cells that have no types lose the first. */
MUST_CHECK status cell_sweeps_expand(arena *memory, cell_census found, const value **written,
                                     problem *why);

#endif
