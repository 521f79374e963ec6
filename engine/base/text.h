/* Building strings, and reading numbers and names as users type them. */
#ifndef DEBENCH_BASE_TEXT_H
#define DEBENCH_BASE_TEXT_H

#include "base/arena.h"
#include "base/status.h"

/* A growing string. Start one with text_start; `chars` is always terminated. */
typedef struct {
    arena *memory;
    char *chars;
    size_t length;
    size_t capacity;
} text;

text text_start(arena *memory);
void text_add_bytes(text *built, const char *bytes, size_t count);
void text_add(text *built, const char *string);
PRINTF_LIKE(2) void text_add_format(text *built, const char *format, ...);

/* Makes room for `extra` more bytes and a final zero. */
void text_reserve(text *built, size_t extra);

char *text_copy(arena *memory, const char *string);
PRINTF_LIKE(2) char *text_format(arena *memory, const char *format, ...);
char *text_join(arena *memory, const char *const *words, size_t count, const char *separator);

bool text_equal(const char *first, const char *second);
bool text_equal_ignoring_case(const char *first, const char *second);
bool text_starts_with(const char *string, const char *prefix);

/* The position of `word` among `words`, or `count` if it is not there. */
size_t text_find(const char *word, const char *const *words, size_t count);
size_t text_find_ignoring_case(const char *word, const char *const *words, size_t count);

/* A few distinct names, in the order in which they came. It starts as {0}. */
typedef struct {
    const char **names;
    size_t count;
} name_set;

/* Returns the name's position, which is the last if it is new. */
size_t name_set_add(arena *memory, name_set *set, const char *name);

/* The list ends with NULL. */
bool text_is_among(const char *word, const char *const *words);

/* Characters, not bytes, in a UTF-8 string. */
size_t text_width(const char *string);

/* Reads the whole string as a finite decimal number, such as 12, -0.5 or 1e+05. */
MUST_CHECK bool text_to_number(const char *string, double *number);

/* A short spelling that reads back as exactly this number. */
char *text_from_number(arena *memory, double number);

/* Such as "42 s", "3 min 05 s" or "1 h 12 min". */
char *text_from_duration(arena *memory, double seconds);

/* The end of an "unknown name" message: the nearest known word if one is near, else all of them. */
char *text_suggest(arena *memory, const char *unknown, const char *const *known, size_t count);

/* Whether any of the shell's patterns matches, in any letter case. */
bool text_matches_any(const char *string, const char *const *patterns, size_t count);

#endif
