#include "config/own_keys.h"

#include "plugin/placeholders.h"

#include <string.h>

static const char *placeholder_of(arena *memory, const char *key)
{
    return text_format(memory, "{%s}", key);
}

bool own_key_is_used(arena *memory, const value *entry, const char *key)
{
    const value *command = value_get(entry, "command");
    const char *placeholder = placeholder_of(memory, key);
    bool is_used = false;
    for (size_t i = 0; command && i < command->count; i++) {
        is_used |= strstr(command->entries[i].item->text, placeholder) != NULL;
    }
    return is_used && !placeholder_is_among(placeholder, method_placeholders) &&
           !placeholder_is_among(placeholder, simulator_placeholders);
}

static const value *with_command_filled(arena *memory, const value *entry, const value *own)
{
    const char **names = NEW(memory, const char *, own->count);
    const char **values = NEW(memory, const char *, own->count);
    for (size_t i = 0; i < own->count; i++) {
        names[i] = placeholder_of(memory, own->entries[i].key->text);
        values[i] = own->entries[i].item->text;
    }
    const placeholder_list known = {names, own->count};
    const value *command = value_get(entry, "command");
    value *filled = value_new(memory, command->kind, command->at);
    for (size_t i = 0; i < command->count; i++) {
        const value *word = command->entries[i].item;
        if (word->kind == VALUE_SCALAR) {
            word = value_scalar(memory, placeholders_fill(memory, word->text, known, values),
                                word->at);
        }
        value_append(memory, filled, command->entries[i].key, word);
    }
    return value_with(memory, entry, value_scalar(memory, "command", command->at), filled);
}

status own_keys_resolve(arena *memory, const option_spec *table, const value *entry,
                        const char *const *reserved, const char *owner, options *resolved,
                        problem *why)
{
    value *own = value_new(memory, VALUE_MAP, entry->at);
    const value *declared = entry;
    for (size_t i = 0; i < entry->count; i++) {
        const char *key = entry->entries[i].key->text;
        if (!option_table_has(table, key) && !text_is_among(key, reserved) &&
            own_key_is_used(memory, entry, key)) {
            value_append(memory, own, entry->entries[i].key, entry->entries[i].item);
            declared = value_without(memory, declared, key);
        }
    }
    if (own->count > 0) {
        declared = with_command_filled(memory, declared, own);
    }
    TRY(options_resolve(memory, table, declared, reserved, owner, resolved, why));
    for (option *set = resolved->items; own->count > 0 && set < resolved->items + resolved->count;
         set++) {
        if (text_equal(set->spec->name, "command")) {
            option as_written;
            TRY(option_parse(memory, set->spec, value_get(entry, "command"), &as_written, why));
            set->unfilled = as_written.text;
        }
    }
    for (size_t i = 0; i < own->count; i++) {
        /* The command already holds the value, and so makes results stale when it changes. */
        option_spec *spec = NEW(memory, option_spec, 1);
        *spec = (option_spec){
            .name = own->entries[i].key->text, .type = OPTION_TEXT, .leaves_results = true};
        TRY(options_add(memory, resolved, spec, own->entries[i].item, why));
    }
    return STATUS_OK;
}
