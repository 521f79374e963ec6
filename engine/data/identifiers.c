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
static size_t first_slot(const identifier_table *table, identifier name)
{
    uint64_t hash = 0xCBF29CE484222325;
    for (size_t i = 0; i < name.length; i++) {
        hash = (hash ^ ((unsigned char)name.chars[i] | 0x20U)) * 0x100000001B3;
    }
    return (hash ^ hash >> 32) & (table->slot_count - 1);
}

/* The slot that has the name, or the empty one where it belongs. */
static size_t *slot_of(const identifier_table *table, identifier name)
{
    const size_t mask = table->slot_count - 1;
    size_t slot = first_slot(table, name);
    for (; table->slots[slot]; slot = (slot + 1) & mask) {
        const identifier *held = &table->known[table->slots[slot] - 1];
        if (held->length == name.length && memcmp(held->chars, name.chars, name.length) == 0) {
            break;
        }
    }
    return &table->slots[slot];
}

static void grow(identifier_table *table)
{
    table->slot_count = table->slot_count ? 2 * table->slot_count : 64;
    table->slots = NEW(table->memory, size_t, table->slot_count);
    for (size_t i = 0; i < table->count; i++) {
        *slot_of(table, table->known[i]) = i + 1;
    }
}

size_t identifiers_add(identifier_table *table, identifier name)
{
    if (2 * table->count >= table->slot_count) {
        grow(table);
    }
    name = plain(name);
    size_t *slot = slot_of(table, name);
    if (!*slot) {
        APPEND(table->memory, identifier, table->known, table->count, name);
        *slot = table->count;
    }
    return *slot - 1;
}

size_t identifiers_find(const identifier_table *table, identifier name)
{
    const size_t held = table->count > 0 ? *slot_of(table, plain(name)) : 0;
    return held ? held - 1 : NO_IDENTIFIER;
}

size_t identifiers_find_in_any_case(const identifier_table *table, identifier name)
{
    size_t found = identifiers_find(table, name);
    if (found != NO_IDENTIFIER || table->count == 0) {
        return found;
    }
    name = plain(name);
    const size_t mask = table->slot_count - 1;
    size_t cases = 0;
    for (size_t slot = first_slot(table, name); table->slots[slot]; slot = (slot + 1) & mask) {
        const identifier *held = &table->known[table->slots[slot] - 1];
        if (held->length == name.length && strncasecmp(held->chars, name.chars, name.length) == 0) {
            found = table->slots[slot] - 1;
            cases++;
        }
    }
    return cases == 1 ? found : NO_IDENTIFIER;
}
