/* What the commands that take an experiment, or write its report, have in common. */
#ifndef DEBENCH_CLI_EXPERIMENTS_H
#define DEBENCH_CLI_EXPERIMENTS_H

#include "cli/command.h"
#include "reports/report.h"

/* clang-format off */
#define EXPERIMENT_FLAGS                                                                           \
    {.name = "set", .placeholder = "KEY=VALUE", .help = "override a key of the experiment",        \
     .repeats = true},                                                                             \
    {.name = "data", .placeholder = "DIR",                                                         \
     .help = "also look for input files here (default: $DEBENCH_DATA)"},                           \
    THREADS_FLAG

#define FORMAT_FLAGS                                                                               \
    {.name = "pdf", .help = "also draw each figure as a PDF"},                                     \
    {.name = "png", .help = "also draw each figure as a PNG"}
/* clang-format on */

catalogue built_in_catalogue(void);

/* The experiments that come with debench, by name. */
const char **experiments_installed(arena *memory, size_t *count);

/* Loads the first operand, a path or an installed name, as EXPERIMENT_FLAGS say. */
MUST_CHECK status experiment_load(const invocation *call, plan *loaded, problem *why);

/* Prints the summary table; then, unless --no-report, writes the report and prints its path. */
MUST_CHECK status experiment_present(const invocation *call, store *results, problem *why);

#endif
