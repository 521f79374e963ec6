/* Numbers the distinct identifiers of genes from 0, and finds them in constant time.
 *
 * Spellings of one identifier get one number: an Ensembl identifier with any version or none, a
 * whole number with or without the ".0" that pandas gives it in a column with gaps, and a name with
 * or without the apostrophe that protects it from a spreadsheet. */
#ifndef DEBENCH_DATA_IDENTIFIERS_H
#define DEBENCH_DATA_IDENTIFIERS_H

#include "base/arena.h"

#include <stdint.h>

#define NO_IDENTIFIER SIZE_MAX

/* A spreadsheet takes a name that starts with one of these for a formula. */
#define FORMULA_MARKS "=@+-"

/* Whether it starts with the apostrophe that tables for people put before such a name. */
bool name_is_protected(const char *name);

/* Part of a longer text. */
typedef struct {
    const char *chars;
    size_t length;
} identifier;

typedef struct {
    uint32_t number; /* plus 1, or 0 if the slot is empty */
    uint32_t hash;   /* spares a look at the text of most others */
} identifier_slot;

/* Starts as {.memory = ...}. The text of the identifiers is not copied. */
typedef struct {
    arena *memory;
    identifier *known;
    size_t count;
    identifier_slot *slots;
    size_t slot_count;
} identifier_table;

identifier identifier_of(const char *string);

/* Takes the next identifier of a list, and moves `list` past it. Returns false at the end. */
bool identifier_next(const char **list, const char *separators, identifier *next);

/* Its number, which is new if the identifier is. */
size_t identifiers_add(identifier_table *table, identifier name);

/* Its number, or NO_IDENTIFIER. */
size_t identifiers_find(const identifier_table *table, identifier name);

/* The same, but failing that, the number of the only one that differs just in letter case. */
size_t identifiers_find_in_any_case(const identifier_table *table, identifier name);

#endif
