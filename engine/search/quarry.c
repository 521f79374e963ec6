#include "search/quarry.h"

static void add_goal(arena *memory, quarry *hunted, const planned_check *check, double sign)
{
    const goal added = {check->metric, check->limits,
                        sign > 0 ? check->limits.high : check->limits.low, sign};
    if (isfinite(added.bound)) {
        APPEND(memory, goal, hunted->goals, hunted->goal_count, added);
    }
}

quarry *quarries_of(arena *memory, const plan *experiment, size_t method_index, size_t *count)
{
    static const metric_kind failing = {.name = FAILED_METRIC, .scale = SCALE_YES_OR_NO};
    const planned_check gives_results = {.metric = {&failing, NOT_AVAILABLE},
                                         .limits = {-HUGE_VAL, 0}};
    quarry *all = NULL;
    *count = 0;
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        quarry hunted = {.plain = &experiment->scenarios[i], .method = method_index};
        add_goal(memory, &hunted, &gives_results, 1);
        for (const planned_check *check = experiment->checks;
             check < experiment->checks + experiment->check_count; check++) {
            if (text_equal(check->scenario, hunted.plain->name) &&
                text_equal(check->method, experiment->methods[method_index].label)) {
                add_goal(memory, &hunted, check, 1);
                add_goal(memory, &hunted, check, -1);
            }
        }
        if (hunted.goal_count > 1) {
            APPEND(memory, quarry, all, *count, hunted);
        }
    }
    return all;
}
