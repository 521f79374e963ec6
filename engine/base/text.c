#include "base/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

text text_start(arena *memory)
{
    return (text){.memory = memory, .chars = NEW(memory, char, 1), .capacity = 1};
}

void text_reserve(text *built, size_t extra)
{
    const size_t needed = built->length + extra + 1;
    if (needed > built->capacity) {
        built->capacity = needed > 2 * built->capacity ? needed : 2 * built->capacity;
        built->chars = arena_resize(built->memory, built->chars, built->capacity, 1);
    }
}

void text_add_bytes(text *built, const char *bytes, size_t count)
{
    text_reserve(built, count);
    memcpy(built->chars + built->length, bytes, count);
    built->length += count;
    built->chars[built->length] = '\0';
}

void text_add(text *built, const char *string)
{
    text_add_bytes(built, string, strlen(string));
}

__attribute__((format(printf, 2, 0))) static void add_arguments(text *built, const char *format,
                                                                va_list arguments)
{
    /* Most texts are short, and an argument may be the text that is being added to. */
    char room[256];
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(room, sizeof room, format, again);
    va_end(again);
    if (length >= 0 && (size_t)length < sizeof room) {
        text_add_bytes(built, room, (size_t)length);
        return;
    }
    arena scratch = {0};
    char *formatted = NEW(&scratch, char, (size_t)length + 1);
    vsnprintf(memory_require(length < 0 ? NULL : formatted), (size_t)length + 1, format, arguments);
    text_add_bytes(built, formatted, (size_t)length);
    arena_free(&scratch);
}

void text_add_format(text *built, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_arguments(built, format, arguments);
    va_end(arguments);
}

char *text_copy(arena *memory, const char *string)
{
    const size_t bytes = strlen(string) + 1;
    return memcpy(NEW(memory, char, bytes), string, bytes);
}

char *text_format(arena *memory, const char *format, ...)
{
    text built = text_start(memory);
    va_list arguments;
    va_start(arguments, format);
    add_arguments(&built, format, arguments);
    va_end(arguments);
    return built.chars;
}

char *text_join(arena *memory, const char *const *words, size_t count, const char *separator)
{
    text built = text_start(memory);
    for (size_t i = 0; i < count; i++) {
        text_add(&built, i ? separator : "");
        text_add(&built, words[i]);
    }
    return built.chars;
}

bool text_equal(const char *first, const char *second)
{
    return strcmp(first, second) == 0;
}

bool text_equal_ignoring_case(const char *first, const char *second)
{
    return strcasecmp(first, second) == 0;
}

bool text_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool text_is_among(const char *word, const char *const *words)
{
    while (*words && !text_equal(word, *words)) {
        words++;
    }
    return *words != NULL;
}

size_t text_find(const char *word, const char *const *words, size_t count)
{
    size_t i = 0;
    /* Most differ in their first letter, which costs no call. */
    while (i < count && (*words[i] != *word || strcmp(words[i], word) != 0)) {
        i++;
    }
    return i;
}

size_t text_find_ignoring_case(const char *word, const char *const *words, size_t count)
{
    size_t position = 0;
    while (position < count && !text_equal_ignoring_case(word, words[position])) {
        position++;
    }
    return position;
}

size_t name_set_add(arena *memory, name_set *set, const char *name)
{
    const size_t position = text_find(name, set->names, set->count);
    if (position == set->count) {
        APPEND(memory, const char *, set->names, set->count, name);
    }
    return position;
}

size_t text_width(const char *string)
{
    size_t width = 0;
    for (; *string; string++) {
        width += ((unsigned char)*string & 0xC0) != 0x80;
    }
    return width;
}

bool text_to_number(const char *string, double *number)
{
    /* Count tables are millions of short integers, which need no strtod. */
    enum {
        EXACT_DIGITS = 15
    };
    size_t digits = 0;
    int64_t whole = 0;
    while (digits < EXACT_DIGITS && string[digits] >= '0' && string[digits] <= '9') {
        whole = 10 * whole + (string[digits++] - '0');
    }
    if (string[digits] == '\0') {
        *number = (double)whole;
        return digits > 0;
    }
    char *end = NULL;
    *number = strtod(string, &end);
    return *end == '\0' && string[strspn(string, "0123456789+-.eE")] == '\0' && isfinite(*number);
}

char *text_from_number(arena *memory, double number)
{
    char *shorter = text_format(memory, "%.15g", number);
    return strtod(shorter, NULL) == number ? shorter : text_format(memory, "%.17g", number);
}

static size_t smaller(size_t first, size_t second)
{
    return first < second ? first : second;
}

/* Levenshtein distance, ignoring case. */
static size_t edit_distance(arena *memory, const char *from, const char *to)
{
    const size_t width = strlen(to);
    size_t *row = NEW(memory, size_t, width + 1);
    for (size_t j = 0; j <= width; j++) {
        row[j] = j;
    }
    for (; *from; from++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            const bool differs = tolower((unsigned char)*from) != tolower((unsigned char)to[j - 1]);
            const size_t best = smaller(diagonal + differs, smaller(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[width];
}

char *text_suggest(arena *memory, const char *unknown, const char *const *known, size_t count)
{
    enum {
        MOST_LISTED = 20
    };
    size_t nearest = count;
    size_t least = (strlen(unknown) + 2) / 3 + 1;
    for (size_t i = 0; i < count; i++) {
        const size_t distance = edit_distance(memory, unknown, known[i]);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    if (nearest < count) {
        return text_format(memory, "did you mean '%s'?", known[nearest]);
    }
    if (count == 0) {
        return text_copy(memory, "there are none");
    }
    return text_format(memory, "the choices are %s%s",
                       text_join(memory, known, smaller(count, MOST_LISTED), ", "),
                       count > MOST_LISTED ? ", ..." : "");
}

char *text_from_duration(arena *memory, double seconds)
{
    const long whole = lround(seconds);
    if (whole < 60) {
        return text_format(memory, "%ld s", whole);
    }
    return whole < 3600 ? text_format(memory, "%ld min %02ld s", whole / 60, whole % 60)
                        : text_format(memory, "%ld h %02ld min", whole / 3600, whole / 60 % 60);
}

bool text_matches_any(const char *string, const char *const *patterns, size_t count)
{
    bool found = false;
    for (size_t i = 0; i < count && !found; i++) {
        found = fnmatch(patterns[i], string, FNM_CASEFOLD) == 0;
    }
    return found;
}
