#include "cli/command.h"

#include <string.h>

typedef struct {
    arena *memory;
    const command_spec *chosen;
    debench_option *options;
    size_t count;
    size_t threads;
} parser;

static void add_option(parser *state, const char *name, const char *given)
{
    APPEND(state->memory, debench_option, state->options, state->count,
           ((debench_option){name, given}));
}

static bool has_option(const parser *state, const char *name)
{
    bool found = false;
    for (size_t i = 0; i < state->count; i++) {
        found |= text_equal(state->options[i].name, name);
    }
    return found;
}

static status find_flag(const parser *state, const char *word, const flag_spec **found,
                        problem *why)
{
    const char *name = text_format(state->memory, "%.*s", (int)strcspn(word, "="), word);
    const char **known = NULL;
    size_t count = 0;
    for (*found = state->chosen->flags; (*found)->name; ++*found) {
        if (flag_is_typed(*found)) {
            APPEND(state->memory, const char *, known, count,
                   text_format(state->memory, "--%s", (*found)->name));
            if (text_equal(name, known[count - 1])) {
                return STATUS_OK;
            }
        }
    }
    return BAD_INPUT(why, NOWHERE, "unknown option %s; %s", name,
                     text_suggest(state->memory, name, known, count));
}

/* Reads the flag at words[*next], and moves past it and its value. */
static status read_flag(parser *state, const char *const *words, size_t count, size_t *next,
                        problem *why)
{
    const char *word = words[(*next)++];
    const flag_spec *flag = NULL;
    TRY(find_flag(state, word, &flag, why));
    const char *given = strchr(word, '=') ? strchr(word, '=') + 1 : NULL;
    if (given && !flag->placeholder) {
        return BAD_INPUT(why, NOWHERE, "--%s takes no value", flag->name);
    }
    if (!given && flag->placeholder && *next < count && !text_starts_with(words[*next], "--")) {
        given = words[(*next)++];
    }
    if (flag->placeholder && (!given || !*given)) {
        return BAD_INPUT(why, NOWHERE, "--%s needs a value: %s", flag->name, flag->placeholder);
    }
    const bool is_threads = flag->traits & FLAG_ONLY_PROGRAM;
    if (is_threads ? state->threads > 0
                   : has_option(state, flag->name) && !(flag->traits & FLAG_REPEATS)) {
        return BAD_INPUT(why, NOWHERE, "--%s is given twice", flag->name);
    }
    if (is_threads) {
        return option_parse_count(state->memory,
                                  value_scalar(state->memory, given, IN_FILE("--threads")), 1024,
                                  &state->threads, why);
    }
    add_option(state, flag->name, given ? given : "true");
    return STATUS_OK;
}

static status check_operands(const command_spec *chosen, const char *const *operands, size_t count,
                             problem *why)
{
    if (count == 0 && *chosen->operands != '[') {
        return BAD_INPUT(why, NOWHERE, "%s needs %s", chosen->name, chosen->operands);
    }
    if (count > 1 && !strstr(chosen->operands, "...")) {
        return BAD_INPUT(why, NOWHERE,
                         "unexpected '%s': %s takes one %s, and a value with spaces needs quotes",
                         operands[1], chosen->name, chosen->operands);
    }
    return STATUS_OK;
}

status invocation_parse(arena *memory, const command_spec *chosen, const char *const *words,
                        size_t count, invocation *call, problem *why)
{
    parser state = {.memory = memory, .chosen = chosen};
    const char **operands = NEW(memory, const char *, count + 1);
    size_t operand_count = 0;
    bool only_operands = false;
    for (size_t next = 0; next < count;) {
        if (!only_operands && text_equal(words[next], "--")) {
            only_operands = true;
            next++;
        } else if (!only_operands && words[next][0] == '-' && words[next][1]) {
            TRY(read_flag(&state, words, count, &next, why));
        } else {
            operands[operand_count++] = words[next++];
        }
    }
    TRY(check_operands(chosen, operands, operand_count, why));
    for (const flag_spec *flag = chosen->flags; flag->name; flag++) {
        if (flag_must_be_typed(flag) && !has_option(&state, flag->name)) {
            return BAD_INPUT(why, NOWHERE, "%s needs --%s %s", chosen->name, flag->name,
                             flag->placeholder);
        }
        if (flag->program_fallback && !has_option(&state, flag->name)) {
            add_option(&state, flag->name, flag->program_fallback);
        }
        for (size_t i = 0; flag->traits & FLAG_OPERANDS && i < operand_count; i++) {
            add_option(&state, flag->name, operands[i]);
        }
    }
    add_option(&state, NULL, NULL);
    *call = (invocation){operands[0], state.options, state.threads};
    return STATUS_OK;
}
