/* An experiment's `target`, and the scenarios as points on curves of power against sample size. */
#ifndef DEBENCH_CONFIG_PLANNING_TARGET_H
#define DEBENCH_CONFIG_PLANNING_TARGET_H

#include "config/builder.h"

/* Also adds the target's FDR to the thresholds. */
MUST_CHECK status target_read(const plan_builder *builder);

/* Spells out `group_sizes: auto` in a scenario's sweep, as a ladder of sizes. */
MUST_CHECK status target_expand_ladder(const plan_builder *builder, const value **written,
                                       bool *is_ladder);

/* Its factor on the library sizes; 1 if its simulator has none. */
double scenario_depth(const scenario *setup);

typedef struct {
    const char *curve; /* the scenario's name, without a swept depth or group_sizes */
    size_t size;       /* of the smallest group */
    bool is_balanced;
} curve_place;

curve_place scenario_place(arena *memory, const scenario *setup);

#endif
