/* One method in one scenario's space, with what must hold for it there. Private to engine/search.
 */
#ifndef DEBENCH_SEARCH_QUARRY_H
#define DEBENCH_SEARCH_QUARRY_H

#include "config/plan.h"

/* One limit of a check. */
typedef struct {
    chosen_metric metric;
    interval limits; /* both of the check's */
    double bound;
    double sign; /* 1 for at_most, and -1 for at_least */
} goal;

/* How far a value lies on the wrong side; negative if it is within the limit. */
static inline double goal_excess(const goal *limit, double number)
{
    return limit->sign * (number - limit->bound);
}

typedef struct {
    const scenario *plain;
    size_t method;
    goal *goals; /* those on failed_metric and neglected_metric come first */
    size_t goal_count;

    size_t explored; /* datasets */
    size_t pursued;  /* datasets to confirm and shrink */
    size_t failed;   /* of all those */
    const char *first_failure;
} quarry;

/* Those of a method, in the scenarios where it has a check. */
quarry *quarries_of(arena *memory, const plan *experiment, size_t method_index, size_t *count);

#endif
