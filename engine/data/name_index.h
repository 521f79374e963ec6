/* Finds genes by name in constant time. */
#ifndef DEBENCH_DATA_NAME_INDEX_H
#define DEBENCH_DATA_NAME_INDEX_H

#include "base/arena.h"

typedef struct {
    const char *const *names;
    size_t *order; /* the positions, with those of each name together */
    size_t count;
    struct name_slot *slots;
    size_t slot_count;
} name_index;

name_index name_index_new(arena *memory, const char *const *names, size_t count);

/* How often the name occurs; `positions` points at where, in rising order. */
size_t name_index_find(const name_index *index, const char *name, const size_t **positions);

/* The positions by rising name, as strcmp has it. Equal names keep their order. */
size_t *order_of_names(arena *memory, const char *const *names, size_t count);

/* The first name other than "" that occurs more than once, or NULL. */
const char *name_repeated(arena *memory, const char *const *names, size_t count);

#endif
