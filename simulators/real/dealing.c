#include "simulators/real/dealing.h"

#include "numeric/distributions/draw.h"

/* Each unit's level of a factor, which may be NULL. NULL if a unit's samples differ in it. */
static const size_t *levels_of_units(arena *memory, const grouping *units, const covariate *factor)
{
    size_t *level_of = NEW(memory, size_t, units->groups);
    for (size_t unit = 0; factor && unit < units->groups; unit++) {
        level_of[unit] = factor->level_of[units->members[units->starts[unit]]];
    }
    return !factor || grouping_is_within(units, factor->level_of) ? level_of : NULL;
}

bool deck_new(arena *memory, size_t samples, const covariate *subjects, const covariate *blocks,
              const covariate *conditions, sample_deck *deck)
{
    size_t *unit_of = NEW(memory, size_t, samples);
    for (size_t i = 0; i < samples; i++) {
        unit_of[i] = subjects ? subjects->level_of[i] : i;
    }
    const grouping units =
        grouping_new(memory, samples, subjects ? subjects->levels : samples, unit_of);
    *deck = (sample_deck){.units = units,
                          .unit_of = unit_of,
                          .blocks = blocks ? blocks->levels : 1,
                          .block_of = levels_of_units(memory, &units, blocks),
                          .conditions = conditions ? conditions->levels : 1,
                          .condition_of = levels_of_units(memory, &units, conditions)};
    return deck->block_of && deck->condition_of;
}

typedef struct {
    const sample_deck *deck;
    grouping groups;
    grouping stacks;
    size_t *shuffled; /* the stacks' units, each stack in random order */
    size_t *samples;  /* the units' samples, likewise */
    size_t *taken;    /* units, by stack */
    size_t *filled;   /* samples, by group */
} dealer;

static size_t stack_of_unit(const sample_deck *deck, size_t unit)
{
    return deck_stack(deck, deck->block_of[unit], deck->condition_of[unit]);
}

static grouping stack_units(arena *memory, const sample_deck *deck)
{
    const size_t units = deck->units.groups;
    size_t *stack_of = NEW(memory, size_t, units);
    for (size_t unit = 0; unit < units; unit++) {
        stack_of[unit] = stack_of_unit(deck, unit);
    }
    return grouping_new(memory, units, deck->blocks * deck->conditions, stack_of);
}

static size_t *shuffle_within(arena *memory, const grouping *classes, gsl_rng *random)
{
    size_t *members = COPY(memory, size_t, classes->members, classes->samples);
    for (size_t class = 0; class < classes->groups; class ++) {
        const size_t size = grouping_size(classes, class);
        draw_without_replacement(random, members + classes->starts[class], size, size);
    }
    return members;
}

static bool is_full(const dealer *hands, size_t group)
{
    return hands->filled[group] == grouping_size(&hands->groups, group);
}

static size_t stack_for_group(const dealer *hands, size_t block, size_t group)
{
    return deck_stack(hands->deck, block, hands->deck->conditions > 1 ? group : 0);
}

static bool can_give_to_all(const dealer *hands, size_t block)
{
    size_t wanted[MOST_GROUPS] = {0};
    for (size_t group = 0; group < hands->groups.groups; group++) {
        const size_t stack = stack_for_group(hands, block, group);
        size_t *of_stack = &wanted[stack - deck_stack(hands->deck, block, 0)];
        *of_stack += !is_full(hands, group);
        if (hands->taken[stack] + *of_stack > grouping_size(&hands->stacks, stack)) {
            return false;
        }
    }
    return true;
}

/* Gives a unit to every group that is not full, and counts the samples. */
static size_t deal_round(const dealer *hands, size_t block, size_t *dealt)
{
    const grouping *units = &hands->deck->units;
    size_t count = 0;
    for (size_t group = 0; group < hands->groups.groups; group++) {
        if (is_full(hands, group)) {
            continue;
        }
        const size_t stack = stack_for_group(hands, block, group);
        const size_t unit = hands->shuffled[hands->stacks.starts[stack] + hands->taken[stack]++];
        for (size_t i = units->starts[unit]; i < units->starts[unit + 1] && !is_full(hands, group);
             i++) {
            dealt[hands->groups.starts[group] + hands->filled[group]++] = hands->samples[i];
            count++;
        }
    }
    return count;
}

bool deck_deal(arena *memory, const sample_deck *deck, const group_layout *layout, gsl_rng *random,
               size_t *dealt)
{
    dealer hands = {.deck = deck,
                    .groups =
                        grouping_new(memory, layout->samples, layout->groups, layout->group_of),
                    .stacks = stack_units(memory, deck),
                    .taken = NEW(memory, size_t, deck->blocks * deck->conditions),
                    .filled = NEW(memory, size_t, layout->groups)};
    hands.shuffled = shuffle_within(memory, &hands.stacks, random);
    const grouping all_blocks = grouping_new(memory, deck->blocks, 1, NULL);
    const size_t *turns = shuffle_within(memory, &all_blocks, random);
    hands.samples = shuffle_within(memory, &deck->units, random);

    size_t count = 0;
    for (size_t turn = 0, passes = 0; count < layout->samples && passes < deck->blocks; turn++) {
        const size_t block = turns[turn % deck->blocks];
        if (can_give_to_all(&hands, block)) {
            count += deal_round(&hands, block, dealt);
            passes = 0;
        } else {
            passes++;
        }
    }
    return count == layout->samples;
}

left_out_units deck_left_out(arena *memory, const sample_deck *deck, const size_t *dealt,
                             size_t dealt_count)
{
    const grouping stacks = stack_units(memory, deck);
    left_out_units left = {.units = NEW(memory, size_t, stacks.samples),
                           .starts = NEW(memory, size_t, stacks.groups + 1)};
    bool *is_dealt = NEW(memory, bool, stacks.samples);
    size_t *taken = NEW(memory, size_t, stacks.groups);
    bool *is_spent = NEW(memory, bool, deck->blocks);
    for (size_t i = 0; i < dealt_count; i++) {
        const size_t unit = deck->unit_of[dealt[i]];
        taken[stack_of_unit(deck, unit)] += !is_dealt[unit];
        left.dealt[deck->condition_of[unit]] += !is_dealt[unit];
        is_dealt[unit] = true;
    }
    for (size_t stack = 0; stack < stacks.groups; stack++) {
        is_spent[stack / deck->conditions] |= taken[stack] == grouping_size(&stacks, stack);
    }
    for (size_t stack = 0, count = 0; stack < stacks.groups; stack++) {
        for (size_t i = stacks.starts[stack]; i < stacks.starts[stack + 1]; i++) {
            const size_t unit = stacks.members[i];
            if (!is_dealt[unit] && !is_spent[deck->block_of[unit]]) {
                left.units[count++] = unit;
            }
        }
        left.starts[stack + 1] = count;
    }
    return left;
}

size_t deck_count_left_out(const sample_deck *deck, const left_out_units *left, size_t condition)
{
    size_t count = 0;
    for (size_t block = 0; block < deck->blocks; block++) {
        const size_t stack = deck_stack(deck, block, condition);
        count += left->starts[stack + 1] - left->starts[stack];
    }
    return count;
}
