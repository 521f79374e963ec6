/* Deals real samples to groups, so that the groups are alike in their blocks: pairs or batches. */
#ifndef DEBENCH_SIMULATORS_DEALING_H
#define DEBENCH_SIMULATORS_DEALING_H

#include "design/groups.h"
#include "simulators/common/layout.h"

#include <gsl/gsl_rng.h>

/* The real samples, in the units that are drawn whole: subjects, or else single samples. Each unit
 * is in one block and one condition. */
typedef struct {
    grouping units;
    const size_t *unit_of; /* by sample */
    size_t blocks;
    const size_t *block_of; /* by unit */
    size_t conditions;      /* 1, or one for each group, which then takes units only of its own */
    const size_t *condition_of; /* by unit */
} sample_deck;

/* Each of the three may be NULL. Returns false if a subject is in two blocks or two conditions. */
MUST_CHECK bool deck_new(arena *memory, size_t samples, const covariate *subjects,
                         const covariate *blocks, const covariate *conditions, sample_deck *deck);

static inline bool deck_has_subjects(const sample_deck *deck)
{
    return deck->units.groups < deck->units.samples;
}

/* A stack is the units of one block and one condition. */
static inline size_t deck_stack(const sample_deck *deck, size_t block, size_t condition)
{
    return block * deck->conditions + condition;
}

/* The blocks take turns, in random order, to give a random unit to each group that is not yet
 * full. Of a subject that would overfill it, a group takes some samples, and no group the rest. A
 * block with too few left is passed over. Sets the real sample for each of the layout's, or returns
 * false if the blocks run out. */
MUST_CHECK bool deck_deal(arena *memory, const sample_deck *deck, const group_layout *layout,
                          gsl_rng *random, size_t *dealt);

/* The units that were not dealt, stack by stack. */
typedef struct {
    size_t *units;
    size_t *starts;            /* stack s is units[starts[s]] up to units[starts[s + 1]] */
    size_t dealt[MOST_GROUPS]; /* how many units of each condition were */
} left_out_units;

/* Omits the blocks in which a condition has no unit left, since they compare nothing. */
left_out_units deck_left_out(arena *memory, const sample_deck *deck, const size_t *dealt,
                             size_t dealt_count);

/* How many of them are of this condition. */
size_t deck_count_left_out(const sample_deck *deck, const left_out_units *left, size_t condition);

#endif
