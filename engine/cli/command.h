/* A subcommand is one constant descriptor; parsing and help come from it. */
#ifndef DEBENCH_CLI_COMMAND_H
#define DEBENCH_CLI_COMMAND_H

#include "base/options.h"

/* A table of these ends with {0}. */
typedef struct {
    const char *name;        /* without the -- */
    const char *placeholder; /* NULL for a switch */
    const char *help;
    bool required;
    bool repeats;
} flag_spec;

typedef struct {
    const flag_spec *spec;
    const char **values;
    size_t count;
} flag_values;

typedef struct {
    arena *memory;
    const char **operands;
    size_t operand_count;
    flag_values *flags;
    size_t flag_count;
    size_t threads;
} invocation;

typedef struct {
    const char *name;
    const char *operands; /* as in the usage line */
    size_t least_operands;
    size_t most_operands;
    const char *summary;
    const char *description;
    const flag_spec *flags;
    const char *examples;
    /* Whether it runs as the one job of a thread team; otherwise it starts its own. */
    bool shares_genes_among_threads;
    status (*run)(const invocation *call, problem *why);
} command;

#define EACH_COMMAND(X)                                                                            \
    X(run) X(check) X(report) X(simulate) X(merge) X(export) X(analyze) X(fit) X(normalize) X(list)
#define DECLARE_COMMAND(name) extern const command name##_command;
EACH_COMMAND(DECLARE_COMMAND)

/* clang-format off */
#define THREADS_FLAG {.name = "threads", .placeholder = "N", .help = "threads (default: one a processor)"}
/* clang-format on */

/* Runs debench and returns its exit status. */
int cli_main(int count, char **words);

/* Reads the words after the command's name. */
MUST_CHECK status invocation_parse(const command *chosen, const char *const *words, size_t count,
                                   invocation *call, problem *why);

/* Every value of a flag. A flag that the command does not have has none. */
flag_values flag_all(const invocation *call, const char *name);

/* A flag's value, or `otherwise`. A switch's value is "". */
const char *flag_text(const invocation *call, const char *name, const char *otherwise);

/* The same as a scalar that names the flag as its origin; NULL if both are missing. */
const value *flag_value(const invocation *call, const char *name, const char *otherwise);

/* A flag that holds a whole number from 1 to `most`; leaves `number` alone if it is missing. */
MUST_CHECK status flag_count(const invocation *call, const char *name, double most, size_t *number,
                             problem *why);

/* The KEY=VALUE settings of a repeated flag, as a map. */
MUST_CHECK status flag_map(const invocation *call, const char *name, const value **map,
                           problem *why);

#endif
