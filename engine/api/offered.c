#include "api/offered.h"

#include "api/shipped.h"
#include "base/system/files.h"
#include "base/system/scratch.h"
#include "external/method.h"
#include "io/cells/cell_files.h"
#include "methods/registry.h"
#include "simulators/outside/outside.h"
#include "simulators/registry.h"

#include <string.h>

#define ADDRESS_OF(name) &name##_simulator,

catalogue built_in_catalogue(void)
{
    static const simulator *const simulators[] = {EACH_SIMULATOR(ADDRESS_OF) ADDRESS_OF(command)
                                                      ADDRESS_OF(files) NULL};
    return (catalogue){all_methods, simulators, &external_method};
}

const char *experiment_stem(arena *memory, const char *file)
{
    const char *dot = strrchr(file, '.');
    const bool is_yaml =
        dot && (text_equal_ignoring_case(dot, ".yaml") || text_equal_ignoring_case(dot, ".yml"));
    return is_yaml ? text_format(memory, "%.*s", (int)(dot - file), file) : NULL;
}

const char **experiments_installed(const request *call, size_t *count)
{
    arena *memory = call->memory;
    const char **names = call->experiments ? folder_list(memory, call->experiments, count)
                                           : shipped_names(memory, count);
    for (size_t i = 0; i < *count; i++) {
        names[i] = experiment_stem(memory, names[i]) ? experiment_stem(memory, names[i]) : names[i];
    }
    return names;
}

static bool holds_experiments(arena *memory, const char *folder)
{
    size_t count = 0;
    const char **files = folder_list(memory, folder, &count);
    while (count > 0 && !experiment_stem(memory, files[count - 1])) {
        count--;
    }
    return count > 0;
}

status experiment_refuse_name(const request *call, const char *expected, problem *why)
{
    size_t count = 0;
    const char **names = experiments_installed(call, &count);
    return BAD_INPUT(why, NOWHERE, "'%s' is %s installed experiment; %s", call->operand, expected,
                     text_suggest(call->memory, call->operand, names, count));
}

/* A folder of results may share its name with the experiment, and holds no YAML. */
static bool is_experiment(arena *memory, const char *path)
{
    return file_exists(path) || holds_experiments(memory, path);
}

/* Whether the call's settings give an experiment single cells. */
static bool sets_cells(const request *call)
{
    const request_values settings = request_all(call, "set");
    bool has_cells = false;
    for (size_t i = 0; i < settings.count; i++) {
        const char *setting = settings.values[i];
        const char *path =
            text_starts_with(setting, "counts=") ? setting + strlen("counts=") : NULL;
        has_cells |= text_starts_with(setting, "sample_column=") || cells_held(path) ||
                     (path && path_has_cells(call->memory, path));
    }
    return has_cells;
}

status experiment_find(const request *call, experiment_place *found, problem *why)
{
    arena *memory = call->memory;
    const char *name = call->operand;
    *found = (experiment_place){.path = name};
    if (is_experiment(memory, name)) {
        return STATUS_OK;
    }
    if (text_equal(name, "my-data") && sets_cells(call)) {
        name = "my-cells";
        notice("the counts are single cells, so my-data runs as %s", name);
    }
    const char *folder = call->experiments;
    if (!folder) {
        /* As files, since some have programs beside them. */
        size_t written = 0;
        TRY(scratch_create(memory, &folder, why));
        TRY(shipped_write(memory, name, folder, &written, why));
        found->shipped_as = name;
    }
    const char *installed = path_join(memory, folder, name);
    const char *with_ending = text_format(memory, "%s.yaml", installed);
    found->path = file_exists(with_ending) ? with_ending : installed;
    if (!strstr(name, "..") && is_experiment(memory, found->path)) {
        return STATUS_OK;
    }
    if (folder_exists(name) || strpbrk(name, "/.")) {
        return BAD_INPUT(why, IN_FILE(name), "%s",
                         folder_exists(name) ? "this folder has no .yaml file"
                                             : "there is no such file");
    }
    return experiment_refuse_name(call, "neither a file nor an", why);
}
