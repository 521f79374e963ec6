#include "cli/experiments.h"

#include "methods/registry.h"
#include "simulators/registry.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

catalogue built_in_catalogue(void)
{
    return (catalogue){all_methods, all_simulators};
}

/* Beside the program in a build tree, and under share/ once installed. */
static const char *installed_folder(arena *memory)
{
    char program[PATH_MAX] = "";
    const char *home = readlink("/proc/self/exe", program, sizeof program - 1) > 0
                           ? path_folder(memory, program)
                           : ".";
    const char *beside = path_join(memory, home, "experiments");
    return access(beside, F_OK) == 0
               ? beside
               : path_join(memory, path_folder(memory, home), "share/debench/experiments");
}

const char **experiments_installed(arena *memory, size_t *count)
{
    const char **names = NULL;
    *count = 0;
    struct dirent **entries = NULL;
    const int found = scandir(installed_folder(memory), &entries, NULL, alphasort);
    for (int i = 0; i < found; i++) {
        const char *dot = strrchr(entries[i]->d_name, '.');
        if (dot && text_equal(dot, ".yaml")) {
            APPEND(
                memory, const char *, names, *count,
                text_format(memory, "%.*s", (int)(dot - entries[i]->d_name), entries[i]->d_name));
        }
        free(entries[i]);
    }
    free(entries);
    return names;
}

static status find_experiment(arena *memory, const char *name, const char **path, problem *why)
{
    const char *installed =
        path_join(memory, installed_folder(memory), text_format(memory, "%s.yaml", name));
    *path = !file_exists(name) && file_exists(installed) ? installed : name;
    if (file_exists(*path) || strpbrk(name, "/.")) {
        return STATUS_OK;
    }
    size_t count = 0;
    const char **names = experiments_installed(memory, &count);
    return BAD_INPUT(why, NOWHERE, "'%s' is neither a file nor an installed experiment; %s", name,
                     text_suggest(memory, name, names, count));
}

status experiment_load(const invocation *call, plan *loaded, problem *why)
{
    const flag_values settings = flag_all(call, "set");
    const char *data_folder = flag_text(call, "data", getenv("DEBENCH_DATA"));
    plan_request request = {.settings = settings.values,
                            .setting_count = settings.count,
                            .data_folder = data_folder && *data_folder ? data_folder : NULL,
                            .offered = built_in_catalogue()};
    TRY(find_experiment(call->memory, call->operands[0], &request.path, why));
    return plan_load(call->memory, &request, loaded, why);
}

status experiment_present(const invocation *call, store *results, problem *why)
{
    TRY(report_print_summary(results, stdout, why));
    fflush(stdout);
    if (flag_text(call, "no-report", NULL)) {
        printf("\nResults: %s\n", results->path);
        return STATUS_OK;
    }
    const figure_formats formats = {.pdf = flag_text(call, "pdf", NULL),
                                    .png = flag_text(call, "png", NULL)};
    TRY(report_write(results, formats, why));
    printf("\nReport: %s\n", path_join(call->memory, results->folder, "report.html"));
    return STATUS_OK;
}
