#include "cli/command.h"
#include "cli/heap.h"
#include "cli/terminal.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define LIST_COMMAND(name) &name##_command,
static const command *const commands[] = {EACH_COMMAND(LIST_COMMAND)};

static void print_overview(FILE *file)
{
    fputs("debench tells whether an RNA-seq differential-expression method can be trusted.\n\n"
          "Usage: debench COMMAND [ARGUMENTS]\n\nCommands:\n",
          file);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(file, "  %-11s%s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\nExamples:\n  debench run quickstart --out results\n  debench analyze --help\n\n"
          "Exit status: 0 success, 1 a check or the work failed, 2 bad usage or input,\n3 a check "
          "was inconclusive.\n",
          file);
}

static void print_help(arena *memory, const command *chosen)
{
    printf("Usage: debench %s %s", chosen->name, chosen->operands);
    for (const flag_spec *flag = chosen->flags; flag->name; flag++) {
        if (flag->required) {
            printf(" --%s %s", flag->name, flag->placeholder);
        }
    }
    printf("%s\n\n%s\n%s", chosen->flags->name ? " [OPTIONS]" : "", chosen->description,
           chosen->flags->name ? "\nOptions:\n" : "");
    for (const flag_spec *flag = chosen->flags; flag->name; flag++) {
        printf(
            "  %-25s%s%s\n",
            text_format(memory, "--%s %s", flag->name, flag->placeholder ? flag->placeholder : ""),
            flag->help, flag->repeats ? "; may be repeated" : "");
    }
    printf("\nExamples:\n%s", chosen->examples);
}

static bool asks_for_help(const char *word)
{
    return text_equal(word, "--help") || text_equal(word, "-h");
}

static status find_command(arena *memory, const char *name, const command **found, problem *why)
{
    const char *names[COUNT_OF(commands)];
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        names[i] = commands[i]->name;
    }
    const size_t position = text_find(name, names, COUNT_OF(names));
    if (position == COUNT_OF(names)) {
        return BAD_INPUT(why, NOWHERE, "unknown command '%s'; %s", name,
                         text_suggest(memory, name, names, COUNT_OF(names)));
    }
    *found = commands[position];
    return STATUS_OK;
}

static debench_status call_library(const command *chosen, const invocation *call,
                                   const debench_context *settings, const debench_result **result)
{
    if (chosen->on_tables) {
        return chosen->on_tables(settings, NULL, invocation_options(call, "counts"), result);
    }
    if (chosen->on_operand) {
        assert(call->operands);
        return chosen->on_operand(settings, call->operands[0], invocation_options(call, NULL),
                                  result);
    }
    return chosen->run(settings, call, result);
}

static status run_command_in_library(const command *chosen, const invocation *call, problem *why)
{
    terminal screen;
    debench_context settings = terminal_open(&screen);
    TRY(invocation_threads(call, &settings.threads, why));
    const debench_result *result = NULL;
    status outcome = (status)call_library(chosen, call, &settings, &result);
    terminal_close();
    problem_describe(why, NOWHERE, "%s", result->message);
    if (outcome == STATUS_OK && chosen->show) {
        outcome = chosen->show(call, result, why);
    }
    debench_free(result);
    return outcome;
}

static status dispatch(arena *memory, const char *const *words, size_t count, problem *why)
{
    const bool is_help = text_equal(words[0], "help") || asks_for_help(words[0]);
    if (is_help && count == 1) {
        print_overview(stdout);
        return STATUS_OK;
    }
    if (text_equal(words[0], version_command.name)) {
        return run_command_in_library(&version_command, &(invocation){.memory = memory}, why);
    }
    const command *chosen = NULL;
    TRY(find_command(memory, words[is_help], &chosen, why));
    for (size_t i = 0; i < count; i++) {
        if (is_help || asks_for_help(words[i])) {
            print_help(memory, chosen);
            return STATUS_OK;
        }
    }
    invocation call = {.memory = memory};
    if (invocation_parse(chosen, words + 1, count - 1, &call, why) != STATUS_OK) {
        const problem cause = *why;
        return BAD_INPUT(why, NOWHERE, "%s\nTry 'debench %s --help'.", cause.message, chosen->name);
    }
    return run_command_in_library(chosen, &call, why);
}

int cli_main(int count, char **words)
{
    if (count < 2) {
        print_overview(stderr);
        return STATUS_BAD_INPUT;
    }
    heap_prepare();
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
