#include "cli/command.h"

#define EXIT_STATUS                                                                                \
    "0 success, 1 a check or the work failed, 2 bad usage or input,\n3 a check was "               \
    "inconclusive.\n"

void help_print_overview(FILE *file)
{
    fputs("debench tells whether an RNA-seq differential-expression method can be trusted.\n\n"
          "Usage: debench COMMAND [ARGUMENTS]\n\nCommands:\n",
          file);
    for (const command_spec *const *commands = program_commands; *commands; commands++) {
        fprintf(file, "  %-12s%s\n", (*commands)->name, (*commands)->summary);
    }
    fputs("\nExamples:\n  debench run quickstart --out results\n  debench analyze --help\n\nExit "
          "status: " EXIT_STATUS,
          file);
}

const char *help_spell_flag(arena *memory, const flag_spec *flag)
{
    return text_format(memory, "--%s %s", flag->name, flag->placeholder ? flag->placeholder : "");
}

/* The bash completion reads the choices from between the brackets. */
const char *help_explain_flag(arena *memory, const flag_spec *flag)
{
    text words = text_start(memory);
    text_add_format(&words, "%s%s", flag->help,
                    flag->traits & FLAG_REPEATS ? "; may be repeated" : "");
    for (const char *const *choice = flag->choices; choice && *choice; choice++) {
        text_add_format(&words, "%s%s%s", choice == flag->choices ? " [" : "", *choice,
                        choice[1] ? ", " : "]");
    }
    return words.chars;
}

const char *help_usage(arena *memory, const command_spec *chosen)
{
    text words = text_start(memory);
    text_add_format(&words, "debench %s %s", chosen->name, chosen->operands);
    for (const flag_spec *flag = chosen->flags; flag->name; flag++) {
        if (flag_must_be_typed(flag)) {
            text_add_format(&words, " %s", help_spell_flag(memory, flag));
        }
    }
    text_add(&words, chosen->flags->name ? " [OPTIONS]" : "");
    return words.chars;
}

void help_print_command(arena *memory, const command_spec *chosen)
{
    printf("Usage: %s\n\n%s\n%s", help_usage(memory, chosen), chosen->description,
           chosen->flags->name ? "\nOptions:\n" : "");
    for (const flag_spec *flag = chosen->flags; flag->name; flag++) {
        if (flag_is_typed(flag)) {
            printf("  %-25s%s\n", help_spell_flag(memory, flag), help_explain_flag(memory, flag));
        }
    }
    printf("\nExamples:\n%s", chosen->examples);
}

/* A line of the manual page, with the characters that roff would change kept as they are typed. */
static void print_roff(const char *requests, const char *line)
{
    fputs(requests, stdout);
    for (const char *c = line; *c; c++) {
        const char *escaped = *c == '-' ? "\\-" : *c == '\'' ? "\\(aq" : *c == '~' ? "\\(ti" : NULL;
        printf("%.*s", escaped ? 4 : 1, escaped ? escaped : c);
    }
    putchar('\n');
}

void help_print_manual_page(arena *memory)
{
    puts(".TH DEBENCH 1 \"\" debench \"User Commands\"\n"
         ".SH NAME\ndebench \\- tell whether an RNA-seq differential-expression method can be "
         "trusted\n"
         ".SH SYNOPSIS\n.B debench\n.I COMMAND\n.RI [ ARGUMENTS ]\n"
         ".SH DESCRIPTION\nAn experiment file names scenarios and methods. debench simulates or "
         "resamples counts,\n"
         "runs every method, scores false discoveries, calibration and power into SQLite, and "
         "draws a report. Each command takes \\-\\-help.\n"
         ".SH COMMANDS");
    for (const command_spec *const *commands = program_commands; *commands; commands++) {
        print_roff(".SS ", help_usage(memory, *commands));
        print_roff("",
                   text_format(memory, "%s.\n%s", (*commands)->summary, (*commands)->description));
        for (const flag_spec *flag = (*commands)->flags; flag->name; flag++) {
            if (flag_is_typed(flag)) {
                print_roff(".TP\n.B ", help_spell_flag(memory, flag));
                print_roff("", help_explain_flag(memory, flag));
            }
        }
        print_roff(".PP\n.nf\n", text_format(memory, "%s.fi", (*commands)->examples));
    }
    puts(".SH EXIT STATUS\n" EXIT_STATUS ".SH ENVIRONMENT\n"
         ".TP\n.B DEBENCH_DATA\nThe default of \\-\\-data.\n"
         ".TP\n.B DEBENCH_SIMD\nThe vector kernels: portable, avx2 or avx512.\n"
         ".TP\n.B TMPDIR\nWhere external methods run.\n"
         ".SH SEE ALSO\nThe manual is in share/doc/debench under the installation's prefix.");
}
