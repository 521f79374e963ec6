/* The search for one method's failures. Private to engine/search. */
#ifndef DEBENCH_SEARCH_HUNT_H
#define DEBENCH_SEARCH_HUNT_H

#include "run/runner.h"
#include "search/prober.h"

enum {
    /* For each method and shard. With one chance in 2,000 for each, shared among the shards, a
     * sound method is accused in at most one search of 20. */
    MOST_SUSPECTS = 100,
    /* A case that is this many times as far over the limit as another has a cause of its own. */
    DISTINCT_FACTOR = 4
};

/* A suspect that was shrunk. It explains the points that go at least as far in each of its causes,
 * unless they are far worse. */
typedef struct {
    const quarry *of;
    size_t goal;
    const space_step *steps;
    double excess;    /* with its causes at their extremes */
    const char *kind; /* NULL unless it was reported */
} known_case;

typedef struct {
    arena *memory;
    plan *experiment;
    store *results;
    prober *probes;
    run_share share;
    problem *why;

    known_case *known;
    size_t known_count;
    size_t suspects; /* that held up on fresh datasets */
} hunt;

/* Of the test that accuses a method. */
static inline double hunt_confidence(const hunt *state)
{
    return 1 - 2 * 0.05 / (double)MOST_SUSPECTS / (double)state->share.shards;
}

/* The first case that explains this excess at this point, or NULL. */
const known_case *hunt_explanation(const hunt *state, const quarry *hunted, size_t goal_index,
                                   const space_step *steps, double excess);

/* Tries a suspect on fresh datasets. If it holds up, shrinks it, adds it to the known cases, and
 * stores it if it is a new kind of failure. */
MUST_CHECK status hunt_pursue(hunt *state, const probe *suspect, size_t goal_index);

/* Spends the shard's part of the budget on these, pursues each suspect, and stores the effort. */
MUST_CHECK status hunt_explore(hunt *state, quarry *quarries, size_t count);

#endif
