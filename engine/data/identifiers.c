#include "data/identifiers.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

bool name_is_protected(const char *name)
{
    return name[0] == '\'' && name[1] && strchr(FORMULA_MARKS, name[1]);
}

identifier identifier_of(const char *string)
{
    return (identifier){string, strlen(string)};
}

bool identifier_next(const char **list, const char *separators, identifier *next)
{
    const char *start = *list + strspn(*list, separators);
    *next = (identifier){start, strcspn(start, separators)};
    *list = start + next->length;
    return next->length > 0;
}

static bool is_digits(const char *start, const char *end)
{
    const char *c = start;
    while (c < end && isdigit((unsigned char)*c)) {
        c++;
    }
    return c == end && start < end;
}

/* Other names may end in a number too, as AC012314.7 does, and there it tells genes apart. */
static identifier without_suffix(identifier name)
{
    const char *end = name.chars + name.length;
    const char *dot = memchr(name.chars, '.', name.length);
    if (!dot || !is_digits(dot + 1, end)) {
        return name;
    }
    const size_t stem = (size_t)(dot - name.chars);
    const size_t ensembl_digits = 11;
    const bool is_ensembl = stem > ensembl_digits + 3 && strncasecmp(name.chars, "ENS", 3) == 0 &&
                            is_digits(dot - ensembl_digits, dot);
    const bool is_whole = is_digits(name.chars, dot) && end == dot + 2 && dot[1] == '0';
    return (identifier){name.chars, is_ensembl || is_whole ? stem : name.length};
}

static identifier plain(identifier name)
{
    const bool is_protected = name.length > 1 && name_is_protected(name.chars);
    return without_suffix((identifier){name.chars + is_protected, name.length - is_protected});
}

/* By Fowler, Noll and Vo's hash, blind to letter case, so that all cases of a name lie in one run
 * of slots. */
static uint32_t hash_of(identifier name)
{
    uint64_t hash = 0xCBF29CE484222325;
    for (size_t i = 0; i < name.length; i++) {
        hash = (hash ^ ((unsigned char)name.chars[i] | 0x20U)) * 0x100000001B3;
    }
    return (uint32_t)(hash ^ hash >> 32);
}

/* The slot that has the name, or the empty one where it belongs. */
static identifier_slot *slot_of(const identifier_table *table, identifier name, uint32_t hash)
{
    const size_t mask = table->slot_count - 1;
    size_t slot = hash & mask;
    for (; table->slots[slot].number; slot = (slot + 1) & mask) {
        const identifier *held = &table->known[table->slots[slot].number - 1];
        if (table->slots[slot].hash == hash && held->length == name.length &&
            memcmp(held->chars, name.chars, name.length) == 0) {
            break;
        }
    }
    return &table->slots[slot];
}

static void grow(identifier_table *table)
{
    const identifier_table old = *table;
    ENSURE(old.count < UINT32_MAX / 2);
    table->slot_count = old.slot_count ? 2 * old.slot_count : 64;
    table->slots = NEW(table->memory, identifier_slot, table->slot_count);
    for (size_t i = 0; i < old.slot_count; i++) {
        const identifier_slot slot = old.slots[i];
        if (slot.number) {
            *slot_of(table, old.known[slot.number - 1], slot.hash) = slot;
        }
    }
}

size_t identifiers_add(identifier_table *table, identifier name)
{
    if (2 * table->count >= table->slot_count) {
        grow(table);
    }
    name = plain(name);
    const uint32_t hash = hash_of(name);
    identifier_slot *slot = slot_of(table, name, hash);
    if (!slot->number) {
        APPEND(table->memory, identifier, table->known, table->count, name);
        *slot = (identifier_slot){(uint32_t)table->count, hash};
    }
    return slot->number - 1;
}

size_t identifiers_find(const identifier_table *table, identifier name)
{
    name = plain(name);
    const size_t held = table->count > 0 ? slot_of(table, name, hash_of(name))->number : 0;
    return held ? held - 1 : NO_IDENTIFIER;
}

size_t identifiers_find_in_any_case(const identifier_table *table, identifier name)
{
    if (table->count == 0) {
        return NO_IDENTIFIER;
    }
    name = plain(name);
    const uint32_t hash = hash_of(name);
    const size_t mask = table->slot_count - 1;
    size_t found = NO_IDENTIFIER;
    size_t cases = 0;
    for (size_t slot = hash & mask; table->slots[slot].number; slot = (slot + 1) & mask) {
        const size_t number = table->slots[slot].number - 1;
        const identifier *held = &table->known[number];
        if (table->slots[slot].hash != hash || held->length != name.length) {
            continue;
        }
        if (memcmp(held->chars, name.chars, name.length) == 0) {
            return number;
        }
        if (strncasecmp(held->chars, name.chars, name.length) == 0) {
            found = number;
            cases++;
        }
    }
    return cases == 1 ? found : NO_IDENTIFIER;
}
