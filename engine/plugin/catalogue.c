#include "plugin/catalogue.h"

static status find_name(arena *memory, const char *kind, const value *name,
                        const char *const *known, size_t count, size_t *position, problem *why)
{
    *position = text_find_ignoring_case(name->text, known, count);
    if (*position < count) {
        return STATUS_OK;
    }
    return BAD_INPUT(why, name->at, "unknown %s '%s'; %s", kind, name->text,
                     text_suggest(memory, name->text, known, count));
}

status catalogue_find_method(arena *memory, catalogue offered, const value *name,
                             const method **found, problem *why)
{
    const char **known = NULL;
    size_t count = 0;
    while (offered.methods[count]) {
        APPEND(memory, const char *, known, count, offered.methods[count]->name);
    }
    size_t position = 0;
    TRY(find_name(memory, "method", name, known, count, &position, why));
    *found = offered.methods[position];
    return STATUS_OK;
}

status catalogue_find_simulator(arena *memory, catalogue offered, const value *name,
                                const simulator **found, problem *why)
{
    const char **known = NULL;
    size_t count = 0;
    while (offered.simulators[count]) {
        APPEND(memory, const char *, known, count, offered.simulators[count]->name);
    }
    size_t position = 0;
    TRY(find_name(memory, "simulator", name, known, count, &position, why));
    *found = offered.simulators[position];
    return STATUS_OK;
}
