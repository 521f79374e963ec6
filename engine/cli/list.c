#include "cli/command.h"

static const char *field(const debench_table *table, size_t row, const char *name)
{
    const debench_column *column = debench_find_column(table, name);
    return column ? column->texts[row] : NULL;
}

/* An `owner` of NULL has every row. */
static bool is_owned_by(const debench_table *table, size_t row, const char *owner)
{
    return !owner || text_equal(field(table, row, "owner"), owner);
}

static int longest_name(const debench_table *table, const char *owner)
{
    size_t longest = 0;
    for (size_t row = 0; row < table->rows; row++) {
        const size_t width = text_width(field(table, row, "name"));
        longest = is_owned_by(table, row, owner) && width > longest ? width : longest;
    }
    return (int)longest;
}

static void print_options(const debench_table *table, const char *owner)
{
    const int width = longest_name(table, owner);
    puts("\nOptions:");
    for (size_t row = 0; row < table->rows; row++) {
        if (!is_owned_by(table, row, owner)) {
            continue;
        }
        printf("  %-*s  %s\n", width, field(table, row, "name"), field(table, row, "help"));
        printf("  %-*s  (%s", width, "", field(table, row, "expects"));
        if (field(table, row, "default")) {
            printf("; default: %s", field(table, row, "default"));
        }
        puts(text_equal(field(table, row, "required"), "true") ? "; required)" : ")");
    }
}

static void print_entry(const debench_result *result, const debench_table *table, size_t row)
{
    printf("%s: %s\n", field(table, row, "name"), field(table, row, "summary"));
    if (field(table, row, "citation")) {
        printf("Source: %s\n", field(table, row, "citation"));
    }
    if (field(table, row, "designs")) {
        const char *follows = field(table, row, "follows");
        printf("Code: debench's own implementation%s%s\n", follows ? ", following " : "",
               follows ? follows : "");
        printf("Takes: %s\n", field(table, row, "designs"));
    }
    print_options(debench_find_table(result, "options"), field(table, row, "name"));
}

static status describe(arena *memory, const debench_result *result, const char *name, problem *why)
{
    static const char *const kinds[] = {"methods", "simulators"};
    const char **known = NULL;
    size_t count = 0;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        const debench_table *table = debench_find_table(result, kinds[kind]);
        for (size_t row = 0; row < table->rows; row++) {
            if (text_equal_ignoring_case(name, field(table, row, "name"))) {
                print_entry(result, table, row);
                return STATUS_OK;
            }
            APPEND(memory, const char *, known, count, field(table, row, "name"));
        }
    }
    return BAD_INPUT(why, NOWHERE, "there is no method or simulator '%s'; %s", name,
                     text_suggest(memory, name, known, count));
}

static void print_names(const char *heading, const debench_table *table)
{
    const int width = longest_name(table, NULL);
    puts(heading);
    for (size_t row = 0; row < table->rows; row++) {
        if (field(table, row, "summary")) {
            printf("  %-*s  %s", width, field(table, row, "name"), field(table, row, "summary"));
        } else {
            printf("  %s", field(table, row, "name"));
        }
        if (field(table, row, "follows")) {
            printf(" [%s]", field(table, row, "follows"));
        }
        putchar('\n');
    }
}

status list_print(arena *memory, const debench_result *result, const char *name, problem *why)
{
    if (name) {
        return describe(memory, result, name, why);
    }
    puts("Each method is debench's own implementation. The package that it follows is in "
         "brackets.\n");
    print_names("Methods:", debench_find_table(result, "methods"));
    print_names("\nSimulators:", debench_find_table(result, "simulators"));
    print_names("\nExperiments:", debench_find_table(result, "experiments"));
    return STATUS_OK;
}

void list_print_version(const debench_result *result)
{
    const debench_table *build = debench_find_table(result, "build");
    printf("debench %s (%s kernels)\n", field(build, 0, "version"), field(build, 0, "kernels"));
}
