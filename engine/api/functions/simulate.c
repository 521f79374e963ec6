#include "api/experiments.h"

#include "config/replicate.h"
#include "io/held/sheet_table.h"
#include "simulators/outside/dataset_folder.h"

static status find_scenario(const request *call, const plan *experiment, const scenario **found,
                            problem *why)
{
    const char **names = NEW(call->memory, const char *, experiment->scenario_count);
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        names[i] = experiment->scenarios[i].name;
    }
    const value *name =
        request_value(call, "scenario", experiment->scenario_count == 1 ? names[0] : "");
    const size_t position = text_find(name->text, names, experiment->scenario_count);
    if (position == experiment->scenario_count) {
        return BAD_INPUT(why, name->at, "the experiment has no scenario '%s'; %s", name->text,
                         text_suggest(call->memory, name->text, names, experiment->scenario_count));
    }
    *found = &experiment->scenarios[position];
    return STATUS_OK;
}

static debench_table table_of_truth(arena *memory, const dataset *data)
{
    const gene_truth *truth = &data->truth;
    const size_t genes = data->counts.genes;
    double *is_de = NEW(memory, double, genes);
    double *log2fc = NEW(memory, double, genes);
    for (size_t gene = 0; gene < genes; gene++) {
        is_de[gene] = truth_de(truth, gene);
        log2fc[gene] = truth_log2fc(truth, gene);
    }
    frame built = {.memory = memory, .table = {.name = "truth", .rows = genes}};
    frame_add_texts(&built, "gene", data->counts.gene_names);
    frame_add_numbers(&built, "de", is_de);
    frame_add_numbers(&built, "log2fc", log2fc);
    return built.table;
}

static void return_dataset(const request *call, const dataset *data, const count_table *counts)
{
    const sheet named = sheet_named_as(call->memory, data->samples, counts->sample_names);
    const debench_table samples = sheet_table(call->memory, &named, data->model, false);
    const debench_table truth = table_of_truth(call->memory, data);
    result_set_counts(call->result, counts);
    result_add_table(call->result, &samples);
    result_add_table(call->result, &truth);
}

static status run(const request *call, problem *why)
{
    arena *memory = call->memory;
    plan experiment;
    const scenario *setup = NULL;
    size_t replicate = 1;
    replicate_data drawn;
    TRY(request_count(call, "replicate", MOST_REPLICATES, &replicate, why));
    TRY(experiment_load(call, &experiment, why));
    TRY(find_scenario(call, &experiment, &setup, why));
    supply source = {.memory = memory, .setup = setup};
    TRY_AT(why, setup->at, replicate_draw(memory, &source, replicate, &drawn, why));
    if (*drawn.notes) {
        notice("%s", drawn.notes);
    }
    const count_table *counts = &drawn.data.counts;
    if (request_switch(call, "filtered")) {
        TRY(replicate_filter(memory, &drawn, why));
        counts = &drawn.table.kept.counts;
    }
    const value *other_formula = request_value(call, "design", NULL);
    design other;
    if (other_formula) {
        TRY(design_with_formula(memory, drawn.data.samples, drawn.data.model, other_formula, &other,
                                why));
        drawn.data.model = &other;
    }
    const char *path = request_text(call, "out", NULL);
    if (!path) {
        return_dataset(call, &drawn.data, counts);
        return STATUS_OK;
    }
    output_folder folder = plan_output_folder(memory, &experiment, path);
    return dataset_folder_write(&folder, &drawn.data, counts, why);
}

debench_status debench_simulate(const debench_context *settings, const char *experiment,
                                const debench_option *given, const debench_result **result)
{
    return request_serve(&simulate_command, run, settings,
                         (request){.operand = experiment, .given = given}, result);
}
