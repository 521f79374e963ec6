#include "base/system/platform.h"
#include "cli/command.h"
#include "cli/terminal.h"

#include <errno.h>
#include <string.h>

const command_spec *const program_commands[] = {
    &run_command,   &check_command,     &search_command,  &report_command, &simulate_command,
    &merge_command, &export_command,    &analyze_command, &enrich_command, &pseudobulk_command,
    &fit_command,   &normalize_command, &copy_command,    &list_command,   NULL};

static bool asks_for_help(const char *word)
{
    return text_equal(word, "--help") || text_equal(word, "-h");
}

static status find_command(arena *memory, const char *name, const command_spec **found,
                           problem *why)
{
    const char *names[COUNT_OF(program_commands)];
    size_t count = 0;
    for (; program_commands[count]; count++) {
        names[count] = program_commands[count]->name;
    }
    *found = program_commands[text_find(name, names, count)];
    return *found ? STATUS_OK
                  : BAD_INPUT(why, NOWHERE, "unknown command '%s'; %s", name,
                              text_suggest(memory, name, names, count));
}

static debench_status call_library(const command_spec *chosen, const invocation *call,
                                   const debench_context *settings, const debench_result **result)
{
    static const struct {
        const command_spec *command;
        debench_status (*on_operand)(const debench_context *, const char *, const debench_option *,
                                     const debench_result **);
        debench_status (*on_data)(const debench_context *, const debench_data *,
                                  const debench_option *, const debench_result **);
    } functions[] = {{&run_command, debench_run, NULL},
                     {&check_command, debench_check, NULL},
                     {&report_command, debench_report, NULL},
                     {&simulate_command, debench_simulate, NULL},
                     {&export_command, debench_export, NULL},
                     {&analyze_command, NULL, debench_analyze},
                     {&pseudobulk_command, NULL, debench_pseudobulk},
                     {&fit_command, NULL, debench_fit},
                     {&normalize_command, NULL, debench_normalize},
                     {&search_command, debench_search, NULL},
                     {&copy_command, debench_copy, NULL},
                     {&enrich_command, NULL, debench_enrich_counts}};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (functions[i].command == chosen) {
            return functions[i].on_data
                       ? functions[i].on_data(settings, NULL, call->options, result)
                       : functions[i].on_operand(settings, call->operand, call->options, result);
        }
    }
    return chosen == &merge_command ? debench_merge(settings, call->options, result)
                                    : debench_list(settings, result);
}

/* With no command, it prints the version. */
static status run(arena *memory, const command_spec *chosen, const invocation *call, problem *why)
{
    terminal screen;
    debench_context settings = terminal_open(&screen);
    settings.threads = call->threads;
    const debench_result *result = NULL;
    status outcome = (status)call_library(chosen, call, &settings, &result);
    terminal_close();
    problem_describe(why, NOWHERE, "%s", result->message);
    if (outcome == STATUS_OK && chosen == &list_command) {
        outcome = list_print(memory, result, call->operand, why);
    } else if (outcome == STATUS_OK && !chosen) {
        list_print_version(result);
    }
    debench_free(result);
    return outcome;
}

static status dispatch(arena *memory, const char *const *words, size_t count, problem *why)
{
    const bool is_help = text_equal(words[0], "help") || asks_for_help(words[0]);
    invocation call = {0};
    if (is_help && count == 1) {
        help_print_overview(stdout);
        return STATUS_OK;
    }
    if (text_equal(words[0], "--manual-page")) {
        help_print_manual_page(memory);
        return STATUS_OK;
    }
    if (text_equal(words[0], "--version")) {
        return run(memory, NULL, &call, why);
    }
    const command_spec *chosen = NULL;
    TRY(find_command(memory, words[is_help], &chosen, why));
    for (size_t i = 0; i < count; i++) {
        if (is_help || asks_for_help(words[i])) {
            help_print_command(memory, chosen);
            return STATUS_OK;
        }
    }
    if (invocation_parse(memory, chosen, words + 1, count - 1, &call, why) != STATUS_OK) {
        const problem cause = *why;
        return BAD_INPUT(why, NOWHERE, "%s\nTry 'debench %s --help'.", cause.message, chosen->name);
    }
    return run(memory, chosen, &call, why);
}

int cli_main(int count, char **words)
{
    if (count < 2) {
        help_print_overview(stderr);
        return STATUS_BAD_INPUT;
    }
    platform_prepare_heap();
    arena memory = {0};
    problem why;
    status outcome = dispatch(&memory, (const char *const *)words + 1, (size_t)count - 1, &why);
    if (outcome == STATUS_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        outcome = FAILURE(&why, "cannot write standard output: %s", strerror(errno));
    }
    arena_free(&memory);

    terminal_end_if_unread();
    if (outcome != STATUS_OK) {
        terminal_say("debench: ", why.message);
    }
    terminal_end_if_signalled();
    return (int)(outcome > STATUS_INCONCLUSIVE ? STATUS_FAILED : outcome);
}
