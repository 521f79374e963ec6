#include "config/search/space.h"

enum {
    RANGE_STEPS = 100,
    MOST_VALUES = 250
};

static bool takes_whole_numbers(const option_spec *table, const char *name)
{
    while (table->name && !text_equal(table->name, name)) {
        table++;
    }
    return table->name && table->type == OPTION_INTEGER;
}

static status read_range(arena *memory, const value *written, bool is_whole, varied_key *key,
                         problem *why)
{
    static const option_spec keys[] = {
        {.name = "from", .type = OPTION_REAL, .required = true, .least = -1e15, .most = 1e15},
        {.name = "to", .type = OPTION_REAL, .required = true, .least = -1e15, .most = 1e15},
        {.name = "step", .type = OPTION_REAL, .least = 1e-15, .most = 1e15},
        {0}};
    options given;
    TRY(options_resolve(memory, keys, written, NULL, "a range", &given, why));
    const double from = options_number(&given, "from");
    const double span = options_number(&given, "to") - from;
    const bool has_step = options_has_given(&given, "step");
    const double steps = has_step ? fabs(span) / options_number(&given, "step")
                                  : fmin(is_whole ? fabs(span) : HUGE_VAL, RANGE_STEPS);
    if (span == 0 || steps >= (double)MOST_VALUES || fabs(steps - round(steps)) > 1e-9 * steps) {
        return BAD_INPUT(why, written->at,
                         "the range of '%s' must reach 'to' in 1 to %d whole steps",
                         key->name->text, MOST_VALUES - 1);
    }
    key->is_range = true;
    for (size_t i = 0; i <= (size_t)round(steps); i++) {
        const double number = from + span * (double)i / round(steps);
        /* Rounding must leave neither 0.30000000000000004 nor 1e-17. */
        const double tidy = is_whole                            ? round(number)
                            : fabs(number) < 1e-12 * fabs(span) ? 0
                                                                : number;
        APPEND(memory, const value *, key->values, key->count,
               value_scalar(memory, text_format(memory, "%.12g", tidy), written->at));
    }
    return STATUS_OK;
}

static status read_list(arena *memory, const value *written, varied_key *key, problem *why)
{
    if (written->kind != VALUE_LIST || written->count < 2 || written->count > MOST_VALUES) {
        return BAD_INPUT(
            why, written->at,
            "to vary '%s', give a range such as {from: 0, to: 1}, or a list of 2 to %d "
            "values with the plain one first",
            key->name->text, MOST_VALUES);
    }
    for (size_t i = 0; i < written->count; i++) {
        const value *item = written->entries[i].item;
        const bool is_unset =
            text_is_among(item->text, (const char *[]){"unset", "~", "null", NULL});
        APPEND(memory, const value *, key->values, key->count, is_unset ? NULL : item);
        for (size_t j = 0; j < i; j++) {
            if (text_equal(key_label(memory, key, i), key_label(memory, key, j))) {
                return BAD_INPUT(why, item->at, "'%s' has the value %s twice", key->name->text,
                                 key_label(memory, key, i));
            }
        }
    }
    return STATUS_OK;
}

static size_t width_of(const value *item)
{
    return !item ? 0 : item->kind == VALUE_LIST ? item->count : 1;
}

static void find_numbers(arena *memory, varied_key *key)
{
    ENSURE(key->count > 1);
    const size_t width = width_of(key->values[0]);
    key->numbers = NEW(memory, double, key->count *width);
    for (size_t i = 0; i < key->count * width; i++) {
        const value *item = key->values[i / width];
        if (width_of(item) != width ||
            !text_to_number(item->kind == VALUE_LIST ? item->entries[i % width].item->text
                                                     : item->text,
                            &key->numbers[i])) {
            return;
        }
    }
    key->width = width;
}

status space_read(arena *memory, const value *entry, const option_spec *table,
                  const char *const *fixed_keys, scenario_space *space, problem *why)
{
    const value *written = value_get(entry, "vary");
    const value *sweep = value_get(entry, "sweep");
    *space = (scenario_space){0};
    if (written && written->kind != VALUE_MAP) {
        return BAD_INPUT(why, written->at,
                         "vary must be a map, like {up_share: {from: 0.5, to: 1}}");
    }
    for (size_t i = 0; written && i < written->count; i++) {
        varied_key key = {.name = written->entries[i].key};
        const char *name = key.name->text;
        const value *values = written->entries[i].item;
        if (text_is_among(name, fixed_keys)) {
            return BAD_INPUT(why, key.name->at, "'%s' cannot vary; write a scenario for each",
                             name);
        }
        if (sweep && value_get(sweep, name)) {
            return BAD_INPUT(why, key.name->at, "'%s' cannot both be swept and vary", name);
        }
        TRY(values->kind == VALUE_MAP
                ? read_range(memory, values, takes_whole_numbers(table, name), &key, why)
                : read_list(memory, values, &key, why));
        find_numbers(memory, &key);
        APPEND(memory, varied_key, space->keys, space->count, key);
    }
    return STATUS_OK;
}

const value *space_entry(arena *memory, const scenario_space *space, const value *entry,
                         const space_step *steps)
{
    for (size_t i = 0; i < space->count; i++) {
        const varied_key *key = &space->keys[i];
        const value *item = key->values[steps ? steps[i] : 0];
        entry = item ? value_with(memory, entry, key->name, item)
                     : value_without(memory, entry, key->name->text);
    }
    return entry;
}

const char *key_label(arena *memory, const varied_key *key, size_t step)
{
    return key->values[step] ? value_label(memory, key->values[step]) : "unset";
}

static double departure(const varied_key *key, size_t step, size_t place)
{
    return key->numbers[step * key->width + place] - key->numbers[place];
}

bool key_is_milder(const varied_key *key, size_t first, size_t second)
{
    bool is_milder = key->width > 0 || first <= second;
    for (size_t place = 0; first > 0 && place < key->width; place++) {
        const double reach = departure(key, second, place);
        const double moved = departure(key, first, place);
        is_milder =
            is_milder && (reach == 0 ? moved == 0 : moved / reach > 0 && moved / reach <= 1);
    }
    return is_milder;
}

const char *key_direction(arena *memory, const varied_key *key, size_t step)
{
    char *signs = NEW(memory, char, key->width + 1);
    for (size_t place = 0; place < key->width; place++) {
        const double moved = departure(key, step, place);
        signs[place] = "-0+"[(moved >= 0) + (moved > 0)];
    }
    return signs;
}

bool key_is_landmark(const varied_key *key, size_t step, size_t parts)
{
    const size_t last = key->count - 1;
    return !key->is_range || step == last || step % ((last + parts - 1) / parts) == 0;
}
