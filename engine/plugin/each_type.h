/* Prepares a simulator and draws from it, once for each of a scenario's cell types. */
#ifndef DEBENCH_PLUGIN_EACH_TYPE_H
#define DEBENCH_PLUGIN_EACH_TYPE_H

#include "plugin/simulator.h"

/* In no table. It names one of several types, which must then all have the same samples. */
extern const option_spec one_type_option;

MUST_CHECK status simulation_prepare(arena *memory, const simulator *source, const options *given,
                                     input_cache *inputs, simulation *prepared, problem *why);

/* Gives each type its sheet and its design too. */
MUST_CHECK status simulation_draw(arena *memory, const simulator *source,
                                  const simulation *prepared, const dataset_order *order,
                                  digest key, dataset *drawn, problem *why);

/* What work on one dataset takes. */
double simulation_bytes(const simulation *prepared, bool with_cells);

#endif
