#include "stats/grouping.h"

#include "numeric/order.h"

grouping grouping_new(arena *memory, size_t samples, size_t groups, const size_t *group_of)
{
    size_t *starts = NEW(memory, size_t, groups + 1);
    size_t *members = NEW(memory, size_t, samples);
    for (size_t group = 0, placed = 0; group < groups; group++) {
        for (size_t i = 0; i < samples; i++) {
            if (!group_of || group_of[i] == group) {
                members[placed++] = i;
            }
        }
        starts[group + 1] = placed;
    }
    return (grouping){.groups = groups, .samples = samples, .starts = starts, .members = members};
}

grouping grouping_of_design(arena *memory, const design *model)
{
    return grouping_new(memory, model->samples, model->groups, model->group_of);
}

void grouping_gather(const grouping *layout, const double *values, double *grouped)
{
    for (size_t i = 0; i < layout->samples; i++) {
        grouped[i] = values[layout->members[i]];
    }
}

double grouping_log2_ratio(const grouping *layout, const double *grouped)
{
    const double first = mean_of(grouped, grouping_size(layout, 0));
    const double second = mean_of(grouped + layout->starts[1], grouping_size(layout, 1));
    if (first > 0 && second > 0) {
        return log2(second / first);
    }
    /* The stand-in stays below the other mean, so the sign is right for unequal groups too. */
    const double seen = first + second;
    const double stand_in = 0.5 * fmin(1 / (double)grouping_size(layout, first > 0), seen);
    return seen == 0 ? 0 : (first > 0 ? -1 : 1) * log2(seen / stand_in);
}
