/* Each command and its options, declared once. The library checks a call against these, and the
 * program makes its flags, its help and its manual page of them. */
#ifndef DEBENCH_API_COMMANDS_H
#define DEBENCH_API_COMMANDS_H

#include <stddef.h>

enum {
    FLAG_REQUIRED = 1,
    FLAG_REPEATS = 2,
    FLAG_OPERANDS = 4, /* the program takes it as its operands, and has no such flag */
    FLAG_ONLY_LIBRARY = 8,
    FLAG_ONLY_PROGRAM = 16,
    FLAG_PROGRAM_REQUIRES = 32 /* as it cannot give its result in memory */
};

/* A table of these ends with {0}. */
typedef struct {
    const char *name;
    const char *placeholder; /* NULL for a switch */
    const char *help;
    unsigned traits;
    const char *const *choices;   /* the words that it takes, ending with NULL; may be NULL */
    const char *program_fallback; /* what the program passes if the flag is missing; may be NULL */
} flag_spec;

typedef struct {
    const char *name;
    const char *operands; /* as in the usage line: X is one, X... several, and [X] at most one */
    const char *operand;  /* in words, if the library's function takes one */
    const char *summary;
    const char *description;
    const flag_spec *flags;
    const char *examples;
} command_spec;

extern const command_spec run_command, check_command, search_command, report_command,
    simulate_command, merge_command, export_command, query_command, analyze_command, enrich_command,
    pseudobulk_command, fit_command, normalize_command, copy_command, list_command;

#endif
