/* The section `search`, and the scenarios at the points of a space. */
#ifndef DEBENCH_CONFIG_SEARCH_POINTS_H
#define DEBENCH_CONFIG_SEARCH_POINTS_H

#include "config/builder.h"

/* Follows the scenarios and the checks. Refuses a search that could find nothing, and a value that
 * no scenario can take. */
MUST_CHECK status search_read(const plan_builder *builder);

/* Everything that a search depends on, besides the fits of its plain cases. */
digest search_identity(arena *memory, const plan *loaded);

/* Prepares the scenario at a point of `plain`'s space, which fails if the settings do not go
 * together. It is named as in a sweep, by the keys that are not plain. It may add to the plan's
 * inputs, so one thread at a time. `memory` must be an arena for this alone. */
MUST_CHECK status point_prepare(arena *memory, plan *loaded, const scenario *plain,
                                const space_step *steps, scenario *made, problem *why);

/* An entry as it must be written in an experiment whose files are relative to `folder`. `given` are
 * its options. */
const value *entry_relative_to(arena *memory, const value *entry, const options *given,
                               const char *folder);

#endif
