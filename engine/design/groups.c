#include "design/groups.h"

#include "numeric/order.h"

grouping grouping_new(arena *memory, size_t samples, size_t groups, const size_t *group_of)
{
    size_t *starts = NEW(memory, size_t, groups + 1);
    size_t *members = NEW(memory, size_t, samples);
    for (size_t i = 0; i < samples; i++) {
        starts[group_of ? group_of[i] : 0]++;
    }
    /* Each start is first its group's end, and moves back as the group fills. */
    for (size_t group = 1; group <= groups; group++) {
        starts[group] += starts[group - 1];
    }
    for (size_t i = samples; i-- > 0;) {
        members[--starts[group_of ? group_of[i] : 0]] = i;
    }
    return (grouping){.groups = groups, .samples = samples, .starts = starts, .members = members};
}

bool grouping_is_within(const grouping *layout, const size_t *level_of)
{
    for (size_t group = 0; group < layout->groups; group++) {
        for (size_t i = layout->starts[group] + 1; i < layout->starts[group + 1]; i++) {
            if (level_of[layout->members[i]] != level_of[layout->members[i - 1]]) {
                return false;
            }
        }
    }
    return true;
}

partition partition_by(arena *memory, const double *keys, size_t samples)
{
    const size_t *rising = order_of(memory, keys, samples);
    partition parts = {NEW(memory, size_t, samples), 0};
    for (size_t i = 0; i < samples; i++) {
        parts.count += i == 0 || keys[rising[i]] != keys[rising[i - 1]];
        parts.class_of[rising[i]] = parts.count - 1;
    }
    return parts;
}

partition partition_refine(arena *memory, partition parts, const size_t *other, size_t samples)
{
    double *keys = NEW(memory, double, samples);
    for (size_t i = 0; i < samples; i++) {
        keys[i] = (double)parts.class_of[i] * (double)(samples + 1) + (double)other[i];
    }
    return partition_by(memory, keys, samples);
}
