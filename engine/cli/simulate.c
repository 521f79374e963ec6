#include "cli/experiments.h"

static status find_scenario(const invocation *call, const plan *experiment, const scenario **found,
                            problem *why)
{
    const char **names = NEW(call->memory, const char *, experiment->scenario_count);
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        names[i] = experiment->scenarios[i].name;
    }
    const value *name =
        flag_value(call, "scenario", experiment->scenario_count == 1 ? names[0] : "");
    const size_t position = text_find(name->text, names, experiment->scenario_count);
    if (position == experiment->scenario_count) {
        return BAD_INPUT(why, name->at, "the experiment has no scenario '%s'; %s", name->text,
                         text_suggest(call->memory, name->text, names, experiment->scenario_count));
    }
    *found = &experiment->scenarios[position];
    return STATUS_OK;
}

/* A resampled dataset names its samples anew in each replicate. */
static sheet named_as(arena *memory, const sheet *samples, const count_table *counts)
{
    sheet renamed = *samples;
    renamed.cells = COPY(memory, const char *, samples->cells, samples->rows * samples->columns);
    renamed.column_names = COPY(memory, const char *, samples->column_names, samples->columns);
    renamed.column_names[samples->key] = "sample";
    for (size_t i = 0; i < samples->rows; i++) {
        renamed.cells[i * samples->columns + samples->key] = counts->sample_names[i];
    }
    return renamed;
}

static status write_dataset(arena *memory, const plan *experiment, const char *folder,
                            const dataset *data, const sheet *samples, problem *why)
{
    const char *paths[] = {path_join(memory, folder, "counts.tsv"),
                           path_join(memory, folder, "samples.tsv"),
                           path_join(memory, folder, "truth.tsv")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        for (size_t j = 0; j < experiment->inputs.file_count; j++) {
            if (file_is_same(paths[i], experiment->inputs.files[j].path)) {
                return BAD_INPUT(why, IN_FILE(paths[i]),
                                 "this is an input of the experiment; choose another --out");
            }
        }
    }
    TRY(folder_create(memory, folder, why));
    output out;
    TRY(output_open(memory, paths[0], &out, why));
    counts_write(&data->counts, out.file);
    TRY(output_close(&out, why));
    TRY(output_open(memory, paths[1], &out, why));
    sheet_write(samples, out.file);
    TRY(output_close(&out, why));
    TRY(output_open(memory, paths[2], &out, why));
    truth_write(data, out.file);
    return output_close(&out, why);
}

static status run(const invocation *call, problem *why)
{
    plan experiment;
    const scenario *cell = NULL;
    size_t replicate = 1;
    dataset data;
    TRY(flag_count(call, "replicate", MOST_REPLICATES, &replicate, why));
    TRY(experiment_load(call, &experiment, why));
    TRY(find_scenario(call, &experiment, &cell, why));
    TRY_AT(why, cell->at,
           cell->source->generate(call->memory, &cell->prepared,
                                  scenario_replicate_key(cell, replicate), &data, why));
    const sheet samples = named_as(call->memory, &cell->prepared.samples, &data.counts);
    return write_dataset(call->memory, &experiment, flag_text(call, "out", NULL), &data, &samples,
                         why);
}

static const flag_spec flags[] = {
    {.name = "scenario",
     .placeholder = "NAME",
     .help = "as the report names it; needed if there are several"},
    {.name = "replicate", .placeholder = "N", .help = "counting from 1 (default: 1)"},
    {.name = "out",
     .placeholder = "DIR",
     .help = "the folder for the three files",
     .required = true},
    EXPERIMENT_FLAGS,
    {0}};

const command simulate_command = {
    .name = "simulate",
    .operands = "EXPERIMENT",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Write one dataset of an experiment to files",
    .description = "Writes counts.tsv, samples.tsv and truth.tsv: exactly the dataset that 'run' "
                   "uses, before\n"
                   "the scenario's filter.",
    .flags = flags,
    .examples =
        "  debench simulate quickstart --scenario nb/group_sizes=5x5 --replicate 3 --out dataset\n",
    .shares_genes_among_threads = true,
    .run = run};
