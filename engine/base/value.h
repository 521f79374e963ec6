/* A setting as the user wrote it, in YAML or on the command line, with its position. */
#ifndef DEBENCH_BASE_VALUE_H
#define DEBENCH_BASE_VALUE_H

#include "base/text.h"

typedef enum {
    VALUE_SCALAR,
    VALUE_LIST,
    VALUE_MAP
} value_kind;

typedef struct value value;

typedef struct {
    const value *key; /* a scalar in a map, NULL in a list */
    const value *item;
} value_entry;

/* Trees share nodes, so change a node only while building it. */
struct value {
    value_kind kind;
    origin at;
    const char *text; /* "" unless a scalar */
    value_entry *entries;
    size_t count;
};

value *value_new(arena *memory, value_kind kind, origin at);
value *value_scalar(arena *memory, const char *string, origin at);
void value_append(arena *memory, value *container, const value *key, const value *item);

/* Appends to a map, under a key that no one wrote. A NULL item or text is left out. */
void value_add(arena *memory, value *map, const char *key, const value *item);
void value_add_text(arena *memory, value *map, const char *key, const char *string);

/* The item under a map's key, or NULL. */
const value *value_get(const value *map, const char *key);

/* Copies of a map with one key set, or removed. */
value *value_with(arena *memory, const value *map, const value *key, const value *item);
value *value_without(arena *memory, const value *map, const char *key);

/* Refuses a key of `map` that is not among `known`, suggesting the nearest. `owner` completes
 * "unknown key 'x' for ...". */
MUST_CHECK status value_check_keys(arena *memory, const value *map, const char *const *known,
                                   size_t count, const char *owner, problem *why);

/* A compact form for names: 5x5 for [5, 5], and sex:female for {sex: female}. */
char *value_label(arena *memory, const value *node);

#endif
