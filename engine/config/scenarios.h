/* The section `scenarios`, with its sweeps expanded. Private to engine/config. */
#ifndef DEBENCH_CONFIG_SCENARIOS_H
#define DEBENCH_CONFIG_SCENARIOS_H

#include "config/builder.h"

/* The keys of a scenario that are not its simulator's; ends with NULL. */
extern const char *const scenario_keys[];

/* Reads an entry's options into `setup`, which has its simulator and its name, and prepares its
 * simulation. It does not look at any dataset from outside. */
MUST_CHECK status scenario_prepare(const plan_builder *builder, const value *written,
                                   scenario *setup);

/* Refuses datasets that its filter cannot take, or that the memory cannot hold. */
MUST_CHECK status scenario_check_data(const plan_builder *builder, const scenario *setup);

MUST_CHECK status scenarios_read(const plan_builder *builder, const value *written);

#endif
