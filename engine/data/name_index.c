#include "data/name_index.h"

#include <stdlib.h>
#include <string.h>

/* Of two places in one array of names. */
static int compare_places(const void *first, const void *second)
{
    const char *const *one = *(const char *const *const *)first;
    const char *const *another = *(const char *const *const *)second;
    const int order = strcmp(*one, *another);
    return order != 0 ? order : (one > another) - (one < another);
}

name_index name_index_new(arena *memory, const char *const *names, size_t count)
{
    const name_index index = {names, NEW(memory, size_t, count), count};
    arena scratch = {0};
    const char *const **places = NEW_UNSET(&scratch, const char *const *, count);
    for (size_t i = 0; i < count; i++) {
        places[i] = &names[i];
    }
    qsort(places, count, sizeof *places, compare_places);
    for (size_t i = 0; i < count; i++) {
        index.order[i] = (size_t)(places[i] - names);
    }
    arena_free(&scratch);
    return index;
}

size_t name_index_find(const name_index *index, const char *name, const size_t **positions)
{
    size_t first = 0;
    for (size_t end = index->count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (strcmp(index->names[index->order[middle]], name) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    size_t end = first;
    while (end < index->count && strcmp(index->names[index->order[end]], name) == 0) {
        end++;
    }
    *positions = index->order + first;
    return end - first;
}

const char *name_repeated(arena *memory, const char *const *names, size_t count)
{
    const name_index index = name_index_new(memory, names, count);
    for (size_t i = 1; i < count; i++) {
        if (*names[index.order[i]] &&
            strcmp(names[index.order[i]], names[index.order[i - 1]]) == 0) {
            return names[index.order[i]];
        }
    }
    return NULL;
}
