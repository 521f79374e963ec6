/* The key `sweep` of a scenario or a method. Private to engine/config. */
#ifndef DEBENCH_CONFIG_SWEEP_H
#define DEBENCH_CONFIG_SWEEP_H

#include "base/value.h"

/* One combination of the swept values. */
typedef struct {
    const char *name;      /* such as nb/group_sizes=5x5; the family itself if nothing is swept */
    const value *settings; /* the entry, with these values in place */
    const value *swept;    /* a map of these values alone, in the sweep's order */
    size_t step;           /* the position of its value of the last swept key */
} sweep_setup;

typedef struct {
    const char *noun;              /* "scenario" or "method" */
    const char *const *fixed_keys; /* that cannot be swept; ends with NULL */
    size_t most;                   /* in an experiment, which already has */
    size_t earlier;
} sweep_rules;

/* Every combination, with the last key varying fastest. An entry with no sweep has one. */
MUST_CHECK status sweep_expand(arena *memory, const value *entry, const char *family,
                               sweep_rules rules, sweep_setup **setups, size_t *count,
                               problem *why);

/* Whether the entry sweeps a key over a word, such as auto, and not over a list. */
bool sweep_says(const value *entry, const char *key, const char *word);

/* A copy of an entry that sweeps the key, with other values for it; or if they are NULL, without
 * it.
 */
const value *sweep_with(arena *memory, const value *entry, const char *key, const value *values);

#endif
