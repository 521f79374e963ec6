/* The key `vary` of a scenario: the values that a search may give its settings. */
#ifndef DEBENCH_CONFIG_SEARCH_SPACE_H
#define DEBENCH_CONFIG_SEARCH_SPACE_H

#include "base/options.h"

/* The position of a value among those of its key. 0 is the plain one. A point of a space has a step
 * for each key. */
typedef uint8_t space_step;

typedef struct {
    const value *name;
    const value **values; /* NULL leaves the key out */
    size_t count;
    bool is_range;
    /* If all values are numbers, or lists of as many numbers, `width` of them for each. */
    double *numbers;
    size_t width;
} varied_key;

/* A scenario with no `vary` has no keys, and so one point. */
typedef struct {
    varied_key *keys;
    size_t count;
} scenario_space;

/* `table` has the simulator's options, and `fixed_keys`, which ends with NULL, those of a scenario
 * that cannot vary. */
MUST_CHECK status space_read(arena *memory, const value *entry, const option_spec *table,
                             const char *const *fixed_keys, scenario_space *space, problem *why);

/* The entry with the values of that point in place, or the plain ones if `steps` is NULL. */
const value *space_entry(arena *memory, const scenario_space *space, const value *entry,
                         const space_step *steps);

/* As value_label. */
const char *key_label(arena *memory, const varied_key *key, size_t step);

/* Whether the first value lies on the way from the plain one to the second, both included. Numbers
 * say so by themselves, and anything else by its place in the list. */
bool key_is_milder(const varied_key *key, size_t first, size_t second);

/* The same for all values that differ from the plain one in one way, such as "-+" for [5, 15] from
 * [6, 6]. */
const char *key_direction(arena *memory, const varied_key *key, size_t step);

/* Whether the value is among those that cut a range into so many parts. All of a list's are. */
bool key_is_landmark(const varied_key *key, size_t step, size_t parts);

#endif
