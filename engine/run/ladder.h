/* How far up a sweep of `group_sizes: auto` an experiment has to go to reach its target. */
#ifndef DEBENCH_RUN_LADDER_H
#define DEBENCH_RUN_LADDER_H

#include "store/store.h"

/* Runs the first replicates of each size in turn, and leaves a method out of the sizes that it
 * does not need. Sizes that no method needs are taken out of the plan, and those that decide the
 * answer get more replicates. The run proper finds those replicates in the store. Every shard
 * decides alike. */
MUST_CHECK status ladder_climb(arena *memory, plan *experiment, store *results, problem *why);

#endif
