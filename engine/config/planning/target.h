/* An experiment's `target`, and the scenarios as points on curves of power against sample size. */
#ifndef DEBENCH_CONFIG_PLANNING_TARGET_H
#define DEBENCH_CONFIG_PLANNING_TARGET_H

#include "config/builder.h"

/* Also adds the target's FDR to the thresholds. */
MUST_CHECK status target_read(const plan_builder *builder);

/* Whether a scenario sweeps `group_sizes: auto`. */
bool target_has_ladder(const value *written);

/* Spells that out as a ladder of sizes, for so many groups unless the target allocates them. */
MUST_CHECK status target_expand_ladder(const plan_builder *builder, size_t groups,
                                       const value **written);

/* Refuses an allocation that a study like the pilot cannot have. */
MUST_CHECK status target_check_allocation(const plan_builder *builder, const pilot_facts *pilot);

/* A rung counts subjects, whereas `group_sizes` counts their samples. */
const value *target_rung_in_samples(arena *memory, const value *written,
                                    size_t samples_per_subject);

/* If reads have a cost, gives every scenario its reads at a depth of 1. */
MUST_CHECK status target_measure_reads(const plan_builder *builder);

/* Its sizes count subjects where there are any. */
typedef struct {
    const char
        *curve;  /* the scenario's name, without its group_sizes, and its cells or else its depth */
    size_t size; /* of the smallest group */
    const char *layout; /* such as "4 v 8" */
    size_t groups;
    bool is_balanced;
} curve_place;

curve_place scenario_place(arena *memory, const scenario *setup);

#endif
