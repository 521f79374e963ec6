#include "cli/experiments.h"

static void print_options(arena *memory, const option_spec *table)
{
    puts("\nOptions:");
    for (const option_spec *spec = table; spec->name; spec++) {
        printf("  %-15s%s\n", spec->name, spec->help);
        const char *state = spec->fallback   ? text_format(memory, "; default: %s", spec->fallback)
                            : spec->required ? "; required"
                                             : "";
        printf("  %-15s(%s%s)\n", "", option_expectation(memory, spec), state);
    }
}

static void print_heading(const char *name, const char *summary, const char *citation)
{
    printf("%s: %s\n", name, summary);
    if (citation) {
        printf("Source: %s\n", citation);
    }
}

static status describe(arena *memory, const char *name, problem *why)
{
    const catalogue offered = built_in_catalogue();
    const char **known = NULL;
    size_t count = 0;
    for (const method *const *entry = offered.methods; *entry; entry++) {
        if (text_equal_ignoring_case(name, (*entry)->name)) {
            print_heading((*entry)->name, (*entry)->summary, (*entry)->citation);
            printf("Takes: %s\n", method_design_support(*entry));
            print_options(memory, (*entry)->options);
            return STATUS_OK;
        }
        APPEND(memory, const char *, known, count, (*entry)->name);
    }
    for (const simulator *const *entry = offered.simulators; *entry; entry++) {
        if (text_equal_ignoring_case(name, (*entry)->name)) {
            print_heading((*entry)->name, (*entry)->summary, (*entry)->citation);
            print_options(memory, (*entry)->options);
            return STATUS_OK;
        }
        APPEND(memory, const char *, known, count, (*entry)->name);
    }
    return BAD_INPUT(why, NOWHERE, "there is no method or simulator '%s'; %s", name,
                     text_suggest(memory, name, known, count));
}

static status run(const invocation *call, problem *why)
{
    if (call->operand_count > 0) {
        return describe(call->memory, call->operands[0], why);
    }
    const catalogue offered = built_in_catalogue();
    puts("Methods:");
    for (const method *const *entry = offered.methods; *entry; entry++) {
        printf("  %-17s%s\n", (*entry)->name, (*entry)->summary);
    }
    puts("\nSimulators:");
    for (const simulator *const *entry = offered.simulators; *entry; entry++) {
        printf("  %-17s%s\n", (*entry)->name, (*entry)->summary);
    }
    puts("\nExperiments:");
    size_t count = 0;
    const char **names = experiments_installed(call->memory, &count);
    for (size_t i = 0; i < count; i++) {
        printf("  %s\n", names[i]);
    }
    return STATUS_OK;
}

const command list_command = {
    .name = "list",
    .operands = "[NAME]",
    .most_operands = 1,
    .summary = "List the methods, simulators and experiments, or describe one",
    .description = "With the name of a method or simulator, gives its source and its options.",
    .flags = (const flag_spec[]){{0}},
    .examples = "  debench list\n  debench list pt\n  debench list gamma-poisson\n",
    .run = run};
