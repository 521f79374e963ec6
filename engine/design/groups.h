/* Samples listed group by group, or numbered by class. */
#ifndef DEBENCH_DESIGN_GROUPS_H
#define DEBENCH_DESIGN_GROUPS_H

#include "base/arena.h"

typedef struct {
    size_t groups;
    size_t samples;
    const size_t *starts;  /* group g is members[starts[g]] up to members[starts[g + 1]] */
    const size_t *members; /* positions of the samples */
} grouping;

/* `group_of` may be NULL if there is one group. */
grouping grouping_new(arena *memory, size_t samples, size_t groups, const size_t *group_of);

/* Whether the samples of each group all have one level. */
bool grouping_is_within(const grouping *layout, const size_t *level_of);

static inline size_t grouping_size(const grouping *layout, size_t group)
{
    return layout->starts[group + 1] - layout->starts[group];
}

/* Classes of samples, numbered from 0 without gaps. */
typedef struct {
    size_t *class_of;
    size_t count;
} partition;

/* A class for each distinct key, in rising order. */
partition partition_by(arena *memory, const double *keys, size_t samples);

/* Splits each class by `other`, which holds numbers up to `samples`. */
partition partition_refine(arena *memory, partition parts, const size_t *other, size_t samples);

#endif
