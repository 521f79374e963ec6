#include "data/name_index.h"

#include "base/status.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

typedef struct name_slot {
    uint32_t hash;  /* spares a look at the text of most others */
    uint32_t first; /* position */
    uint32_t count; /* 0 if the slot is empty */
    uint32_t end;   /* of its positions in the order */
} name_slot;

/* That of the name, or else the empty one that it would take. */
static name_slot *slot_of(const name_index *index, const char *name, uint32_t *hash)
{
    *hash = (uint32_t)XXH3_64bits(name, strlen(name));
    for (size_t place = *hash;; place++) {
        name_slot *slot = &index->slots[place & (index->slot_count - 1)];
        if (slot->count == 0 ||
            (slot->hash == *hash && strcmp(index->names[slot->first], name) == 0)) {
            return slot;
        }
    }
}

name_index name_index_new(arena *memory, const char *const *names, size_t count)
{
    ENSURE(count <= UINT32_MAX);
    name_index index = {names, NEW_UNSET(memory, size_t, count), count, .slot_count = 1};
    while (index.slot_count <= count + count / 3) {
        index.slot_count *= 2;
    }
    index.slots = NEW(memory, name_slot, index.slot_count);
    arena scratch = {0};
    name_slot **slots = NEW_UNSET(&scratch, name_slot *, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t hash = 0;
        name_slot *slot = slots[i] = slot_of(&index, names[i], &hash);
        if (slot->count++ == 0) {
            slot->hash = hash;
            slot->first = (uint32_t)i;
        }
    }
    uint32_t taken = 0;
    for (size_t i = 0; i < count; i++) {
        if (slots[i]->first == i) {
            slots[i]->end = taken;
            taken += slots[i]->count;
        }
        index.order[slots[i]->end++] = i;
    }
    arena_free(&scratch);
    return index;
}

size_t name_index_find(const name_index *index, const char *name, const size_t **positions)
{
    uint32_t hash = 0;
    const name_slot found = index->count > 0 ? *slot_of(index, name, &hash) : (name_slot){0};
    *positions = found.count > 0 ? index->order + (found.end - found.count) : index->order;
    return found.count;
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

/* Only the distinct names are sorted. */
size_t *order_of_names(arena *memory, const char *const *names, size_t count)
{
    arena scratch = {0};
    const name_index index = name_index_new(&scratch, names, count);
    const char **distinct = NEW_UNSET(&scratch, const char *, count);
    size_t distinct_count = 0;
    for (const name_slot *slot = index.slots; slot < index.slots + index.slot_count; slot++) {
        if (slot->count > 0) {
            distinct[distinct_count++] = names[slot->first];
        }
    }
    qsort(distinct, distinct_count, sizeof *distinct, compare_names);
    size_t *order = NEW_UNSET(memory, size_t, count);
    for (size_t i = 0, placed = 0; i < distinct_count; i++) {
        const size_t *positions = NULL;
        const size_t found = name_index_find(&index, distinct[i], &positions);
        memcpy(order + placed, positions, found * sizeof *order);
        placed += found;
    }
    arena_free(&scratch);
    return order;
}

const char *name_repeated(arena *memory, const char *const *names, size_t count)
{
    const name_index index = name_index_new(memory, names, count);
    size_t first = count;
    for (const name_slot *slot = index.slots; slot < index.slots + index.slot_count; slot++) {
        if (slot->count > 1 && slot->first < first && *names[slot->first]) {
            first = slot->first;
        }
    }
    return first < count ? names[first] : NULL;
}
