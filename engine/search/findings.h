/* Stores what a search found, and what it tried. Private to engine/search. */
#ifndef DEBENCH_SEARCH_FINDINGS_H
#define DEBENCH_SEARCH_FINDINGS_H

#include "search/hunt.h"

typedef struct {
    size_t key; /* the cause that was moved */
    const probe *measured;
} onset_point;

typedef struct {
    const char *kind; /* the same for cases with the same causes, moved the same way */
    size_t goal;
    probe *measured;
    onset_point *onsets;
    size_t onset_count;
} found_failure;

/* It is saved at once, so that a search that is stopped still shows it. */
MUST_CHECK status findings_add_failure(const hunt *state, const found_failure *found);

typedef struct {
    size_t points;
    size_t even_draws; /* of points, with every value equally likely */
    size_t refused;    /* further points, whose settings do not go together or suit the method */
    size_t scored;     /* datasets on which the metric had a value */
    /* A point that is this far over the limit gets a second dataset five times in six, if it is no
     * noisier than the others. */
    double unseen_excess;
} search_effort;

void findings_add_effort(const hunt *state, const quarry *hunted, size_t goal_index,
                         search_effort effort);

#endif
