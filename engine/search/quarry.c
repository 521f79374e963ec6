#include "search/quarry.h"

/* Of two limits on one side of a metric, the stricter says all. */
static void add_goal(arena *memory, quarry *hunted, const planned_check *check, double sign)
{
    const goal added = {check->metric, check->limits,
                        sign > 0 ? check->limits.high : check->limits.low, sign};
    for (size_t i = 0; i < hunted->goal_count; i++) {
        goal *known = &hunted->goals[i];
        if (known->metric.kind == added.metric.kind && known->sign == sign &&
            (isnan(added.metric.threshold) || known->metric.threshold == added.metric.threshold)) {
            *known = goal_excess(&added, known->bound) > 0 ? added : *known;
            return;
        }
    }
    if (isfinite(added.bound)) {
        APPEND(memory, goal, hunted->goals, hunted->goal_count, added);
    }
}

quarry *quarries_of(arena *memory, const plan *experiment, size_t method_index, size_t *count)
{
    const planned_check implied[] = {
        {.metric = {&failed_metric, NOT_AVAILABLE}, .limits = {-HUGE_VAL, 0}},
        {.metric = {&neglected_metric, NOT_AVAILABLE}, .limits = {-HUGE_VAL, MOST_NEGLECTED}}};
    quarry *all = NULL;
    *count = 0;
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        quarry hunted = {.plain = &experiment->scenarios[i], .method = method_index};
        for (size_t j = 0; j < COUNT_OF(implied); j++) {
            add_goal(memory, &hunted, &implied[j], 1);
        }
        for (const planned_check *check = experiment->checks;
             check < experiment->checks + experiment->check_count; check++) {
            if (text_equal(check->scenario, hunted.plain->name) &&
                text_equal(check->method, experiment->methods[method_index].label)) {
                add_goal(memory, &hunted, check, 1);
                add_goal(memory, &hunted, check, -1);
            }
        }
        if (hunted.goal_count > COUNT_OF(implied)) {
            APPEND(memory, quarry, all, *count, hunted);
        }
    }
    return all;
}
