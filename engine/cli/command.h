/* The program: its commands are the library's, as api/commands.h declares them. */
#ifndef DEBENCH_CLI_COMMAND_H
#define DEBENCH_CLI_COMMAND_H

#include "api/commands.h"
#include "base/options.h"

#include <debench.h>

/* The words after a command's name, as the library takes them. */
typedef struct {
    const char *operand; /* the first, unless the operands are an option; may be NULL */
    const debench_option *options;
    size_t threads; /* 0 unless they are given */
} invocation;

MUST_CHECK status invocation_parse(arena *memory, const command_spec *chosen,
                                   const char *const *words, size_t count, invocation *call,
                                   problem *why);

static inline bool flag_is_typed(const flag_spec *flag)
{
    return !(flag->traits & (FLAG_OPERANDS | FLAG_ONLY_LIBRARY));
}

static inline bool flag_must_be_typed(const flag_spec *flag)
{
    return flag->traits & (FLAG_REQUIRED | FLAG_PROGRAM_REQUIRES);
}

/* Ends with NULL. */
extern const command_spec *const program_commands[];

const char *help_usage(arena *memory, const command_spec *chosen);
const char *help_spell_flag(arena *memory, const flag_spec *flag);
const char *help_explain_flag(arena *memory, const flag_spec *flag);

void help_print_overview(FILE *file);
void help_print_command(arena *memory, const command_spec *chosen);
void help_print_manual_page(arena *memory);

/* Print what debench_list gave: all of it, or if `name` is not NULL, one method or simulator. */
MUST_CHECK status list_print(arena *memory, const debench_result *result, const char *name,
                             problem *why);
void list_print_version(const debench_result *result);

/* Runs debench and returns its exit status. */
int cli_main(int count, char **words);

#endif
