/* One replicate of a scenario: its dataset, and the pipeline on it. */
#ifndef DEBENCH_CONFIG_REPLICATE_H
#define DEBENCH_CONFIG_REPLICATE_H

#include "analysis/pipeline.h"
#include "config/plan.h"

/* A scenario's datasets, on one thread. It starts with its first two fields set. The simulator is
 * opened for the first dataset, and closed when the arena is freed. */
typedef struct {
    arena *memory;
    const scenario *setup;
    void *state;
} supply;

/* Belongs to one thread. */
typedef struct {
    const scenario *setup;
    size_t number; /* from 1 */
    digest key;
    const char *notes; /* these two as in dataset_order; "" where there is nothing to say */
    const char *replay;
    dataset data;
    pipeline *tables; /* one for each of its types */
    scored_genes scored;
} replicate_data;

/* Draws the dataset, with its sheet and its design. The fields before `data` are set after a
 * failure too. */
MUST_CHECK status replicate_draw(arena *memory, supply *source, size_t number,
                                 replicate_data *drawn, problem *why);

/* Starts the pipelines, with the scenario's filter, and sets the last two fields. */
MUST_CHECK status replicate_filter(arena *memory, replicate_data *drawn, problem *why);

#endif
