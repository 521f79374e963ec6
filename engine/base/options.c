#include "base/options.h"

#include <math.h>
#include <string.h>

static size_t count_words(const char *const *words)
{
    size_t count = 0;
    while (words && words[count]) {
        count++;
    }
    return count;
}

char *option_name(arena *memory, const char *name)
{
    char *spelled = text_format(memory, "%s%s", context_current()->option_prefix, name);
    for (char *c = spelled; context_current()->option_underscores && (c = strchr(c, '-'));) {
        *c = '_';
    }
    return spelled;
}

char *option_expectation(arena *memory, const option_spec *spec)
{
    static const char *const nouns[] = {[OPTION_INTEGER] = "a whole number",
                                        [OPTION_REAL] = "a number",
                                        [OPTION_FLAG] = "true or false",
                                        [OPTION_CHOICE] = "one of ",
                                        [OPTION_TEXT] = "text",
                                        [OPTION_FILE] = "a file name",
                                        [OPTION_INTEGERS] = "a list, like [5, 5], of whole numbers",
                                        [OPTION_REALS] = "a list, like [0.5, 1], of numbers",
                                        [OPTION_TEXTS] = "one value or a list of values",
                                        [OPTION_COMMAND] =
                                            "a list of words, like [Rscript, mine.R]",
                                        [OPTION_MAP] = "a map, like {key: value}"};
    if (spec->least < spec->most) {
        return text_format(memory, "%s%s%s from %.16g to %.16g", spec->keyword ? spec->keyword : "",
                           spec->keyword ? " or " : "", nouns[spec->type], spec->least, spec->most);
    }
    return text_format(memory, "%s%s", nouns[spec->type],
                       text_join(memory, spec->choices, count_words(spec->choices), ", "));
}

static status refuse(arena *memory, const option_spec *spec, const value *written, problem *why)
{
    const char *found = written->kind == VALUE_LIST  ? "this list"
                        : written->kind == VALUE_MAP ? "this map"
                        : *written->text             ? text_format(memory, "'%s'", written->text)
                                                     : "empty";
    return BAD_INPUT(why, written->at, "%s must be %s, not %s", spec->name,
                     option_expectation(memory, spec), found);
}

static bool read_number(const option_spec *spec, const value *written, double *number)
{
    const bool whole = spec->type == OPTION_INTEGER || spec->type == OPTION_INTEGERS;
    return text_to_number(written->text, number) && *number >= spec->least &&
           *number <= spec->most && (!whole || *number == floor(*number));
}

static bool read_flag(const char *word, double *number)
{
    static const char *const spellings[] = {"false", "true", "no", "yes", "off", "on"};
    const size_t found = text_find_ignoring_case(word, spellings, COUNT_OF(spellings));
    *number = (double)(found % 2);
    return found < COUNT_OF(spellings);
}

static bool read_choice(const option_spec *spec, const char *word, option *parsed)
{
    const size_t found = text_find_ignoring_case(word, spec->choices, count_words(spec->choices));
    parsed->number = (double)found;
    parsed->text = spec->choices[found];
    return parsed->text != NULL;
}

/* Quotes a word that could pass for several, so that lists that differ never read the same. */
static const char *delimited(arena *memory, const char *word)
{
    if (*word && !strpbrk(word, ",\"") && !strstr(word, ": ")) {
        return word;
    }
    text quoted = text_start(memory);
    for (const char *c = word; *c; c++) {
        text_add_format(&quoted, strchr("\"\\", *c) ? "\\%c" : "%c", *c);
    }
    return text_format(memory, "\"%s\"", quoted.chars);
}

static status parse_entries(arena *memory, const value *written, option *parsed, problem *why)
{
    const option_spec *spec = parsed->spec;
    const bool is_map = spec->type == OPTION_MAP;
    const bool numeric = spec->type == OPTION_INTEGERS || spec->type == OPTION_REALS;
    if (written->kind != (is_map ? VALUE_MAP : VALUE_LIST) || written->count == 0) {
        return refuse(memory, spec, written, why);
    }
    double *numbers = NEW(memory, double, written->count);
    const char **words = NEW(memory, const char *, written->count);
    for (size_t i = 0; i < written->count; i++) {
        const value *item = written->entries[i].item;
        if ((spec->type == OPTION_COMMAND ? item->kind != VALUE_SCALAR : !*item->text) ||
            (numeric && !read_number(spec, item, &numbers[i]))) {
            return refuse(memory, spec, item, why);
        }
        words[i] = numeric ? text_from_number(memory, numbers[i]) : item->text;
        if (is_map) {
            words[i] =
                text_format(memory, "%s: %s", delimited(memory, written->entries[i].key->text),
                            delimited(memory, item->text));
        } else if (spec->type == OPTION_COMMAND) {
            words[i] = delimited(memory, item->text);
        }
    }
    parsed->numbers = numbers;
    parsed->count = written->count;
    parsed->text = text_format(memory, is_map ? "{%s}" : "[%s]",
                               text_join(memory, words, written->count, ", "));
    return STATUS_OK;
}

status option_parse(arena *memory, const option_spec *spec, const value *written, option *parsed,
                    problem *why)
{
    *parsed = (option){.spec = spec, .written = written, .at = written->at, .text = written->text};
    bool valid = *written->text != '\0';
    switch (spec->type) {
    case OPTION_INTEGER:
    case OPTION_REAL:
        if (spec->keyword && text_equal_ignoring_case(written->text, spec->keyword)) {
            parsed->number = NOT_AVAILABLE;
            parsed->text = spec->keyword;
            break;
        }
        valid = read_number(spec, written, &parsed->number);
        parsed->text = text_from_number(memory, parsed->number);
        break;
    case OPTION_FLAG:
        valid = read_flag(written->text, &parsed->number);
        parsed->text = parsed->number != 0 ? "true" : "false";
        break;
    case OPTION_CHOICE:
        valid = read_choice(spec, written->text, parsed);
        break;
    case OPTION_TEXT:
    case OPTION_FILE:
        break;
    case OPTION_TEXTS:
        if (written->kind == VALUE_SCALAR) {
            break;
        }
        return parse_entries(memory, written, parsed, why);
    case OPTION_COMMAND:
    case OPTION_INTEGERS:
    case OPTION_REALS:
    case OPTION_MAP:
        return parse_entries(memory, written, parsed, why);
    }
    return valid ? STATUS_OK : refuse(memory, spec, written, why);
}

status option_read_key(arena *memory, const option_spec *spec, const value *map, double *number,
                       problem *why)
{
    const value *written = value_get(map, spec->name);
    option parsed = {.number = *number};
    TRY(written ? option_parse(memory, spec, written, &parsed, why) : STATUS_OK);
    *number = parsed.number;
    return STATUS_OK;
}

status option_parse_count(arena *memory, const value *written, double most, size_t *count,
                          problem *why)
{
    const option_spec spec = {.name = "it", .type = OPTION_INTEGER, .least = 1, .most = most};
    option parsed;
    TRY(option_parse(memory, &spec, written, &parsed, why));
    *count = (size_t)parsed.number;
    return STATUS_OK;
}

static bool default_yields(const option_spec *spec, const value *map)
{
    for (const char *const *name = spec->yields_to; name && *name; name++) {
        if (value_get(map, *name)) {
            return true;
        }
    }
    return false;
}

status options_resolve(arena *memory, const option_spec *table, const value *map,
                       const char *const *reserved, const char *owner, options *resolved,
                       problem *why)
{
    const char **known = NULL;
    size_t known_count = 0;
    for (const option_spec *spec = table; spec->name; spec++) {
        APPEND(memory, const char *, known, known_count, spec->name);
    }
    *resolved = (options){.items = NEW(memory, option, known_count), .count = known_count};
    for (; reserved && *reserved; reserved++) {
        APPEND(memory, const char *, known, known_count, *reserved);
    }
    TRY(value_check_keys(memory, map, known, known_count, owner, why));

    for (size_t i = 0; i < resolved->count; i++) {
        const option_spec *spec = &table[i];
        const value *given = value_get(map, spec->name);
        option *parsed = &resolved->items[i];
        *parsed = (option){.spec = spec, .at = map->at};
        if (given || (spec->fallback && !default_yields(spec, map))) {
            const value *written = given ? given : value_scalar(memory, spec->fallback, map->at);
            TRY(option_parse(memory, spec, written, parsed, why));
            parsed->given = given != NULL;
        } else if (spec->required) {
            return BAD_INPUT(why, map->at, "%s needs '%s': %s", owner, spec->name,
                             option_expectation(memory, spec));
        }
    }
    return STATUS_OK;
}

status options_add(arena *memory, options *resolved, const option_spec *spec, const value *written,
                   problem *why)
{
    option *items = NEW(memory, option, resolved->count + 1);
    memcpy(items, resolved->items, resolved->count * sizeof *items);
    TRY(option_parse(memory, spec, written, &items[resolved->count], why));
    items[resolved->count].given = true;
    *resolved = (options){items, resolved->count + 1};
    return STATUS_OK;
}

const option *options_find(const options *resolved, const char *name)
{
    for (size_t i = 0; i < resolved->count; i++) {
        if (text_equal(resolved->items[i].spec->name, name)) {
            return &resolved->items[i];
        }
    }
    return NULL;
}

const option *options_get(const options *resolved, const char *name)
{
    const option *found = options_find(resolved, name);
    ENSURE(found);
    return found;
}

double options_number(const options *resolved, const char *name)
{
    return options_get(resolved, name)->number;
}

size_t options_size(const options *resolved, const char *name)
{
    return (size_t)options_number(resolved, name);
}

bool options_has_given(const options *resolved, const char *name)
{
    const option *found = options_find(resolved, name);
    return found && found->given;
}

status options_refuse_both(const options *resolved, const char *first, const char *second,
                           problem *why)
{
    const option *blamed = options_get(resolved, first);
    return blamed->given && options_get(resolved, second)->given
               ? BAD_INPUT(why, blamed->at, "give '%s' or '%s', not both", first, second)
               : STATUS_OK;
}

char *options_describe(arena *memory, const options *resolved)
{
    text settings = text_start(memory);
    for (const option *set = resolved->items; set < resolved->items + resolved->count; set++) {
        if (set->text) {
            text_add_format(&settings, "%s%s=%s", settings.length ? ", " : "", set->spec->name,
                            set->text);
        }
    }
    return settings.chars;
}

bool option_table_has(const option_spec *table, const char *name)
{
    while (table->name && !text_equal(table->name, name)) {
        table++;
    }
    return table->name != NULL;
}

digest options_fingerprint(const options *resolved, digest so_far)
{
    for (size_t i = 0; i < resolved->count; i++) {
        const option *set = &resolved->items[i];
        const char *now = set->text ? set->text : "";
        if (!text_equal(now, set->spec->fallback ? set->spec->fallback : "") &&
            set->spec->type != OPTION_FILE && !set->spec->leaves_results) {
            so_far = digest_add_text(digest_add_text(so_far, set->spec->name), now);
        }
    }
    return so_far;
}

digest options_fingerprint_files(const options *resolved, digest so_far)
{
    for (size_t i = 0; i < resolved->count; i++) {
        const option *set = &resolved->items[i];
        if (set->path) {
            so_far = digest_add_digest(digest_add_text(so_far, set->spec->name), set->content);
        }
    }
    return so_far;
}
