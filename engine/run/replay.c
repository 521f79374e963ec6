#include "run/replay.h"

#include "analysis/suitability.h"
#include "base/system/process.h"

#include <string.h>

static void add_flag(text *line, const char *flag, const char *word)
{
    text_add_format(line, " %s %s", flag, process_quote(line->memory, &word, 1));
}

/* The program has neither a host's tables nor its functions. */
static bool is_in_files(const plan *experiment, const scenario *drawn_from)
{
    const option *typed = options_find(&drawn_from->given, "typed_tables");
    return experiment->path && context_current()->table_count == 0 &&
           context_current()->cell_count == 0 && !(typed && typed->number != 0);
}

char *replay_dataset(arena *memory, const plan *experiment, const replicate_data *input,
                     const char *cell_type_name)
{
    if (!is_in_files(experiment, input->setup)) {
        return NULL;
    }
    text line = text_start(memory);
    text_add_format(&line, "debench simulate %s", process_quote(memory, &experiment->path, 1));
    for (size_t i = 0; i < experiment->setting_count; i++) {
        add_flag(&line, "--set", experiment->settings[i]);
    }
    if (experiment->inputs.data_folder) {
        add_flag(&line, "--data", experiment->inputs.data_folder);
    }
    add_flag(&line, "--scenario", input->setup->name);
    if (cell_type_name) {
        add_flag(&line, "--cell-type", cell_type_name);
    }
    text_add_format(&line, " --replicate %zu%s --out replay", input->number,
                    input->setup->filter.kind == FILTER_NONE ? "" : " --filtered");
    return line.chars;
}

char *replay_command(arena *memory, const plan *experiment, const replicate_data *input,
                     const char *cell_type_name, const options *of_method, const char *command)
{
    const char *passing = experiment->inputs.shipped_folder;
    if (!is_in_files(experiment, input->setup) || (passing && strstr(command, passing))) {
        return NULL;
    }
    text line = text_start(memory);
    text_add(&line, replay_dataset(memory, experiment, input, cell_type_name));
    const option *own_design = options_find(of_method, own_design_option.name);
    if (own_design) {
        add_flag(&line, "--design", own_design->text);
    }
    text_add_format(&line, " && cd replay && %s", command);
    return line.chars;
}
