/* Prints a page of docs/reference from the tables that declare its subject. */
#include "api/offered.h"
#include "cli/command.h"
#include "metrics/kinds.h"
#include "store/export.h"
#include "store/schema.h"

#include <string.h>

/* Plain text, which Markdown must not take for its own signs. */
static void print_plain(const char *before, const char *words, const char *after)
{
    fputs(before, stdout);
    for (const char *letter = words ? words : ""; *letter; letter++) {
        if (*letter == '<') {
            fputs("&lt;", stdout);
        } else {
            printf("%s%c", strchr("|*[]", *letter) ? "\\" : "", *letter == '\n' ? ' ' : *letter);
        }
    }
    fputs(after, stdout);
}

static void print_commands(arena *memory)
{
    puts(
        "# Commands\n\n`debench COMMAND --help` prints the same. The exit status is 0 for success, "
        "1 if a check or the work failed, 2 for bad usage or input, and 3 if a check was "
        "inconclusive.");
    for (const command_spec *const *next = program_commands; *next; next++) {
        const command_spec *chosen = *next;
        printf("\n## `%s`\n\n```text\n%s\n```\n\n", chosen->name, help_usage(memory, chosen));
        print_plain("", chosen->summary, ".\n");
        print_plain("", chosen->description, "\n");
        fputs(chosen->flags->name ? "\n| Option | Meaning |\n|---|---|\n" : "", stdout);
        for (const flag_spec *flag = chosen->flags; flag->name; flag++) {
            if (flag_is_typed(flag)) {
                printf("| `%s` ", flag->placeholder ? help_spell_flag(memory, flag)
                                                    : text_format(memory, "--%s", flag->name));
                print_plain("| ", help_explain_flag(memory, flag), " |\n");
            }
        }
        printf("\n```sh\n%s```\n", chosen->examples);
    }
}

/* The options so far, so that one which several have is explained once. */
typedef struct {
    arena *memory;
    name_set rows;
    const char **owners; /* by row */
    size_t count;
} option_list;

static const char *option_row(arena *memory, const option_spec *spec)
{
    return text_format(memory, "%s\n%s\n%s\n%d", spec->name, spec->help,
                       spec->fallback ? spec->fallback : "", spec->required);
}

static void print_option(arena *memory, const option_spec *spec)
{
    printf("| `%s` ", spec->name);
    print_plain("| ", spec->help, " ");
    print_plain("| ", option_expectation(memory, spec), " ");
    printf("| %s |\n", spec->required   ? "required"
                       : spec->fallback ? text_format(memory, "`%s`", spec->fallback)
                                        : "");
}

static void print_options(option_list *known, const char *owner, const option_spec *table)
{
    arena *memory = known->memory;
    const size_t earlier = known->count;
    text shared = text_start(memory);
    for (const option_spec *spec = table; spec->name; spec++) {
        const char *row = option_row(memory, spec);
        const size_t place = text_find(row, known->rows.names, known->count);
        if (place < known->count) {
            text_add_format(&shared, "%s[`%s`](#%s)", shared.length ? ", " : "", spec->name,
                            known->owners[place]);
            continue;
        }
        fputs(known->count == earlier
                  ? "\n| Option | Meaning | Takes | Default |\n|---|---|---|---|\n"
                  : "",
              stdout);
        print_option(memory, spec);
        name_set_add(memory, &known->rows, row);
        APPEND(memory, const char *, known->owners, known->count, owner);
    }
    if (shared.length > 0) {
        printf("\nIt %stakes these options, which are explained above: %s.\n",
               known->count > earlier ? "also " : "", shared.chars);
    }
}

static void print_heading(const char *name, const char *summary, const char *citation)
{
    printf("\n## `%s`\n\n", name);
    print_plain("", summary, ".");
    if (citation) {
        print_plain(" Source: ", citation, ".");
    }
}

static void print_methods(arena *memory)
{
    puts("# Options of the methods\n\n`debench list NAME` prints the same. Set an option by "
         "`--option KEY=VALUE`, or in [an experiment](../experiments.md#methods). "
         "[Each method's own page](../methods/README.md) gives its model.");
    option_list known = {.memory = memory};
    for (const method *const *next = built_in_catalogue().methods; *next; next++) {
        const method *entry = *next;
        print_heading(entry->name, entry->summary, entry->citation);
        printf(" It takes %s%s%s%s%s.\n", entry->takes_cells ? "single cells, in " : "",
               entry->designs == TAKES_GROUPS ? "two or more groups" : method_design_support(entry),
               entry->takes_subjects ? " and `(1 | subject)`" : "",
               entry->follows ? ", and follows " : "", entry->follows ? entry->follows : "");
        print_options(&known, entry->name, entry->options);
    }
    fputs("\n## Your own program\n\nThese keys stand beside [its command](../your-method.md).\n",
          stdout);
    print_options(&known, "your-own-program", built_in_catalogue().external->options);
}

static void print_simulators(arena *memory)
{
    puts(
        "# Options of the simulators\n\n`debench list NAME` prints the same. Each option is a key "
        "of [a scenario](../experiments.md#scenarios). The guides explain the simulators that draw "
        "from [a model](../simulators.md), from [real samples](../real-simulators.md) and from "
        "[single cells](../cell-experiments.md).");
    option_list known = {.memory = memory};
    for (const simulator *const *next = built_in_catalogue().simulators; *next; next++) {
        print_heading((*next)->name, (*next)->summary, (*next)->citation);
        putchar('\n');
        print_options(&known, (*next)->name, (*next)->options);
    }
}

static void print_thresholds(const metric_kind *metric)
{
    enum {
        MOST_LISTED = 6
    };
    const threshold_list own = metric->own_levels;
    for (size_t i = 0; i < own.count; i++) {
        if (own.count <= MOST_LISTED || i < 2 || i + 1 == own.count) {
            printf("%s%s%g", i > 0 ? ", " : "", own.count > MOST_LISTED && i > 1 ? "... " : "",
                   own.levels[i]);
        }
    }
    if (metric->thresholds == THRESHOLD_LEVEL) {
        fputs(own.count > 0 ? ", and the levels" : "the levels", stdout);
    }
}

static void print_metrics(arena *memory)
{
    puts("# List of the metrics\n\n\"The levels\" are 0.01, 0.05, 0.1 and the experiment's "
         "`thresholds`. [The guide](../metrics.md) says when a gene is called, and how a rate gets "
         "its verdict.\n\n| Metric | Its value on one dataset | Thresholds |\n|---|---|---|");
    (void)memory;
    for (const metric_kind *metric = metric_kinds; metric < metric_kinds + METRIC_COUNT; metric++) {
        printf("| `%s` ", metric->name);
        print_plain("| ", metric->definition, " | ");
        print_thresholds(metric);
        puts(" |");
    }
}

static void print_views(arena *memory)
{
#define ROW_OF(view, row) row,
    static const char *const rows[] = {EXPORTED_VIEWS(ROW_OF)};
    database *db = database_open(memory, NULL);
    problem why;
    ENSURE(schema_prepare(db, "a new store", &why) == STATUS_OK);
    puts("# Views of the store\n\nEach section says what a row of the view is. In every view of "
         "[the store](../store.md), `method` is the method's label, or its name if it has no "
         "label.");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const sql_table columns = database_query(
            memory, db, "SELECT group_concat(name, '`, `') FROM pragma_table_info(?)",
            BIND(sql_text(exported_views[i])));
        printf("\n## `%s`\n\n%s.\n\nIts columns are `%s`.\n", exported_views[i], rows[i],
               columns.fields->text);
    }
}

int main(int count, char **words)
{
    static const char *const names[] = {"commands", "methods", "simulators", "metrics", "views"};
    static void (*const pages[])(arena *) = {print_commands, print_methods, print_simulators,
                                             print_metrics, print_views};
    const size_t page = text_find(count == 2 ? words[1] : "", names, COUNT_OF(names));
    if (page == COUNT_OF(names)) {
        fputs("Give one of commands, methods, simulators, metrics and views.\n", stderr);
        return 2;
    }
    arena memory = {0};
    puts("<!-- scripts/manual/update writes this page from the source. Do not edit it. -->\n");
    pages[page](&memory);
    arena_free(&memory);
    return 0;
}
