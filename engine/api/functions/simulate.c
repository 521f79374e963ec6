#include "api/experiments.h"

#include "config/replicate.h"
#include "io/cell_output.h"
#include "io/cells/cell_classes.h"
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
    const scored_genes genes = dataset_scored_genes(memory, data, dataset_types(data));
    double *is_de = NEW(memory, double, genes.count);
    double *log2fc = NEW(memory, double, genes.count);
    for (size_t gene = 0; gene < genes.count; gene++) {
        is_de[gene] = truth_de(&genes.truth, gene);
        log2fc[gene] = truth_log2fc(&genes.truth, gene);
    }
    frame built = {.memory = memory, .table = {.name = "truth", .rows = genes.count}};
    frame_add_texts(&built, "gene", genes.names);
    if (data->cell_type) {
        frame_add_texts(&built, CELL_TYPE_COLUMN, genes.cell_types);
    }
    frame_add_numbers(&built, "de", is_de);
    frame_add_numbers(&built, "log2fc", log2fc);
    return built.table;
}

static void return_dataset(const request *call, const dataset *data, const count_table *counts,
                           const debench_cells *cells)
{
    const sheet named = sheet_named_as(call->memory, data->samples, counts->sample_names);
    const debench_table samples = sheet_table(call->memory, &named, data->model, false);
    const debench_table truth = table_of_truth(call->memory, data);
    result_add_table(call->result, &samples);
    result_add_table(call->result, &truth);
    if (cells) {
        result_set_cells(call->result, cells);
    } else {
        result_set_counts(call->result, counts);
    }
}

static status keep_one_type(const request *call, dataset *data, problem *why)
{
    const value *name = request_value(call, "cell-type", NULL);
    if (!name) {
        return data->next_type && request_switch(call, "filtered")
                   ? BAD_INPUT(why, request_origin(call, "filtered"),
                               "each cell type is filtered on its own, so name one by %s",
                               option_name(call->memory, "cell-type"))
                   : STATUS_OK;
    }
    if (!data->cell_type) {
        return BAD_INPUT(why, name->at, "the dataset has no cell types");
    }
    const char **names = NULL;
    size_t count = 0;
    for (const dataset *type = data; type; type = type->next_type) {
        APPEND(call->memory, const char *, names, count, type->cell_type);
    }
    size_t position = 0;
    TRY(cell_class_find(call->memory, names, count, name, &position, why));
    for (; position > 0 && data->next_type; position--) {
        *data = *data->next_type;
    }
    data->next_type = NULL;
    return STATUS_OK;
}

/* NULL if it has none. `filtered` is the pipeline of its one type, or NULL for all its genes. */
static const debench_cells *cells_of(arena *memory, const dataset *data, pipeline *filtered)
{
    if (!data->cells.deal) {
        return NULL;
    }
    summed_cells *types = NULL;
    size_t count = 0;
    for (; data; data = data->next_type) {
        const summed_cells own = {filtered ? pipeline_cells(filtered)
                                           : data->cells.deal(memory, data->cells.state),
                                  filtered ? &filtered->kept.counts : &data->counts, data->samples,
                                  data->model, data->cell_type};
        APPEND(memory, summed_cells, types, count, own);
    }
    const debench_cells cells = cells_as_matrix(memory, types, count, false);
    return COPY(memory, debench_cells, &cells, 1);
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
    TRY(keep_one_type(call, &drawn.data, why));
    TRY(request_switch(call, "filtered") ? replicate_filter(memory, &drawn, why) : STATUS_OK);
    const count_table *counts = drawn.tables ? &drawn.tables->kept.counts : &drawn.data.counts;
    const value *other_formula = request_value(call, "design", NULL);
    design other;
    if (other_formula) {
        TRY(design_with_formula(memory, drawn.data.samples, drawn.data.model, other_formula, &other,
                                why));
        drawn.data.model = &other;
    }
    const debench_cells *cells = cells_of(memory, &drawn.data, drawn.tables);
    const char *path = request_text(call, "out", NULL);
    if (!path) {
        return_dataset(call, &drawn.data, counts, cells);
        return STATUS_OK;
    }
    output_folder folder = plan_output_folder(memory, &experiment, path);
    return dataset_folder_write(&folder, &drawn.data, counts, cells, why);
}

debench_status debench_simulate(const debench_context *settings, const char *experiment,
                                const debench_option *given, const debench_result **result)
{
    return request_serve(&simulate_command, run, settings,
                         (request){.operand = experiment, .given = given}, result);
}
