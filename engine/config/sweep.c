#include "config/sweep.h"

static status count_setups(const value *sweep, sweep_rules rules, size_t *setups, problem *why)
{
    if (sweep->kind != VALUE_MAP) {
        return BAD_INPUT(why, sweep->at,
                         "sweep must be a map of lists, like {fold_change: [2, 4]}");
    }
    *setups = 1;
    for (size_t i = 0; i < sweep->count; i++) {
        const value_entry *axis = &sweep->entries[i];
        const char *key = axis->key->text;
        if (text_is_among(key, rules.fixed_keys)) {
            return BAD_INPUT(why, axis->key->at, "'%s' cannot be swept; write a %s for each", key,
                             rules.noun);
        }
        if (axis->item->kind != VALUE_LIST || axis->item->count == 0) {
            return BAD_INPUT(why, axis->item->at, "a sweep needs a list of values for '%s'", key);
        }
        *setups *= axis->item->count;
        if (rules.earlier + *setups > rules.most) {
            return BAD_INPUT(why, sweep->at, "this sweep makes more than %zu %ss", rules.most,
                             rules.noun);
        }
    }
    return STATUS_OK;
}

status sweep_expand(arena *memory, const value *entry, const char *family, sweep_rules rules,
                    sweep_setup **setups, size_t *count, problem *why)
{
    const value *sweep = value_get(entry, "sweep");
    sweep = sweep ? sweep : value_new(memory, VALUE_MAP, entry->at);
    TRY(count_setups(sweep, rules, count, why));
    *setups = NEW(memory, sweep_setup, *count);
    for (size_t index = 0; index < *count; index++) {
        value *swept = value_new(memory, VALUE_MAP, sweep->at);
        sweep_setup setup = {.name = family, .settings = entry, .swept = swept};
        size_t stride = *count;
        for (size_t i = 0; i < sweep->count; i++) {
            const value_entry axis = sweep->entries[i];
            stride /= axis.item->count;
            setup.step = index / stride % axis.item->count;
            const value *item = axis.item->entries[setup.step].item;
            setup.settings = value_with(memory, setup.settings, axis.key, item);
            value_append(memory, swept, axis.key, item);
            setup.name = text_format(memory, "%s/%s=%s", setup.name, axis.key->text,
                                     value_label(memory, item));
        }
        (*setups)[index] = setup;
    }
    return STATUS_OK;
}

bool sweep_says(const value *entry, const char *key, const char *word)
{
    const value *sweep = value_get(entry, "sweep");
    const value *values = sweep ? value_get(sweep, key) : NULL;
    return values && text_equal(values->text, word);
}

const value *sweep_with(arena *memory, const value *entry, const char *key, const value *values)
{
    const value *sweep = value_get(entry, "sweep");
    const origin at = value_get(sweep, key)->at;
    return value_with(memory, entry, value_scalar(memory, "sweep", at),
                      values ? value_with(memory, sweep, value_scalar(memory, key, at), values)
                             : value_without(memory, sweep, key));
}
