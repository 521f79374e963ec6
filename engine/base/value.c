#include "base/value.h"

value *value_new(arena *memory, value_kind kind, origin at)
{
    value *node = NEW(memory, value, 1);
    *node = (value){.kind = kind, .at = at, .text = ""};
    return node;
}

value *value_scalar(arena *memory, const char *string, origin at)
{
    value *node = value_new(memory, VALUE_SCALAR, at);
    node->text = text_copy(memory, string);
    return node;
}

void value_append(arena *memory, value *container, const value *key, const value *item)
{
    APPEND(memory, value_entry, container->entries, container->count, ((value_entry){key, item}));
}

void value_add(arena *memory, value *map, const char *key, const value *item)
{
    if (item) {
        value_append(memory, map, value_scalar(memory, key, map->at), item);
    }
}

void value_add_text(arena *memory, value *map, const char *key, const char *string)
{
    value_add(memory, map, key, string ? value_scalar(memory, string, map->at) : NULL);
}

const value *value_get(const value *map, const char *key)
{
    for (size_t i = 0; map->kind == VALUE_MAP && i < map->count; i++) {
        if (text_equal(map->entries[i].key->text, key)) {
            return map->entries[i].item;
        }
    }
    return NULL;
}

value *value_with(arena *memory, const value *map, const value *key, const value *item)
{
    value *copy = value_new(memory, VALUE_MAP, map->at);
    for (size_t i = 0; i < map->count; i++) {
        const value_entry old = map->entries[i];
        const bool replaced = text_equal(old.key->text, key->text);
        value_append(memory, copy, replaced ? key : old.key, replaced ? item : old.item);
    }
    if (!value_get(map, key->text)) {
        value_append(memory, copy, key, item);
    }
    return copy;
}

value *value_without(arena *memory, const value *map, const char *key)
{
    value *copy = value_new(memory, VALUE_MAP, map->at);
    for (size_t i = 0; i < map->count; i++) {
        if (!text_equal(map->entries[i].key->text, key)) {
            value_append(memory, copy, map->entries[i].key, map->entries[i].item);
        }
    }
    return copy;
}

status value_check_keys(arena *memory, const value *map, const char *const *known, size_t count,
                        const char *owner, problem *why)
{
    for (size_t i = 0; i < map->count; i++) {
        const value *key = map->entries[i].key;
        if (text_find(key->text, known, count) == count) {
            return BAD_INPUT(why, key->at, "unknown key '%s' for %s; %s", key->text, owner,
                             text_suggest(memory, key->text, known, count));
        }
    }
    return STATUS_OK;
}

char *value_label(arena *memory, const value *node)
{
    text label = text_start(memory);
    text_add(&label, node->text);
    for (size_t i = 0; i < node->count; i++) {
        if (i > 0) {
            text_add(&label, node->kind == VALUE_LIST ? "x" : ",");
        }
        if (node->kind == VALUE_MAP) {
            text_add_format(&label, "%s:", node->entries[i].key->text);
        }
        text_add(&label, value_label(memory, node->entries[i].item));
    }
    return label.chars;
}
