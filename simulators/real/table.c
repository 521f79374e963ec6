#include "simulators/registry.h"

#include "io/truth_file.h"
#include "simulators/cells/drawn_cells.h"
#include "simulators/common/given_truth.h"
#include "simulators/common/layout.h"
#include "simulators/learned/depth.h"
#include "simulators/real/conditions.h"
#include "simulators/real/reference.h"

typedef struct {
    dataset data;
    depth_change depth;
    cell_pool cells;
} whole_table;

static status read_truth(arena *memory, const options *given, dataset *data, problem *why)
{
    const option *true_genes = options_get(given, "true_genes");
    TRY(reference_check_options(given, why));
    TRY(options_refuse_both(given, "true_genes", "reference", why));
    if (options_get(given, "reference")->given) {
        return reference_read(memory, given, &data->counts, &data->truth, why);
    }
    return true_genes->given ? truth_read(memory, true_genes->path, &data->counts, data->cell_type,
                                          &data->truth, why)
                             : STATUS_OK;
}

/* A truth may have been written for the plain design, before the scenario chose another test. */
static status fit_truth_to_design(arena *memory, const options *given, const simulation *prepared,
                                  dataset data, problem *why)
{
    const char *listed = options_get(given, "true_genes")->path;
    const char *path = listed ? listed : options_get(given, "reference")->path;
    const design_request plain = {.formula = prepared->model.request.formula};
    design own;
    data.model = &prepared->model;
    if (!path) {
        return STATUS_OK;
    }
    if (design_build(memory, &prepared->samples, plain, &own, why) == STATUS_OK) {
        TRY(given_truth_follow(memory, &own, TRUTH_LIKELY_TESTED, prepared->log_scale, path, &data,
                               why));
    }
    return given_truth_check_direction(memory, &data, prepared->log_scale, path, why);
}

static status prepare(arena *memory, const options *given, input_cache *inputs,
                      simulation *prepared, problem *why)
{
    study source;
    const bool log_scale = options_number(given, "log_scale") != 0;
    const option *column = options_get(given, "group_column");
    if (column->given && !options_get(given, "conditions")->given) {
        return BAD_INPUT(
            why, column->at,
            "'group_column' only says where to find 'conditions'; to compare by it, set 'design'");
    }
    TRY(conditions_read(memory, given, log_scale, inputs, &source, why));
    whole_table *state = NEW(memory, whole_table, 1);
    dataset *data = &state->data;
    data->counts = source.counts;
    data->cell_type = source.cells.type ? source.cells.type->name : NULL;
    TRY(read_truth(memory, given, data, why));
    TRY(depth_read(given, &data->counts, NULL, inputs, &state->depth, why));
    *prepared = (simulation){.state = state,
                             .genes = data->counts.genes,
                             .samples = source.samples,
                             .log_scale = log_scale,
                             .is_fixed = true};
    TRY(cell_pool_prepare(memory, given, &source, &state->cells, prepared, why));
    if (options_get(given, "reference")->given) {
        prepared->account =
            "The table {counts} was analysed as it is. A gene counted as differentially "
            "expressed if its log2 fold change in {reference} was over {de_above} in size, as null "
            "if it was under {null_below}, and otherwise as unknown.";
    }
    if (options_get(given, "depth")->given || state->cells.takes_fewer) {
        prepared->account =
            text_format(memory, "%s%s%s",
                        prepared->account ? prepared->account : "The table {counts} was analysed.",
                        cell_pool_account(given), depth_account(given));
    }
    TRY(inputs_read_annotation(inputs, options_get(given, "annotation")->path,
                               &prepared->annotation, why));
    TRY(layout_design(memory, given, source_has_sheet(given) ? "~ group" : "~ 1", prepared, why));
    return fit_truth_to_design(memory, given, prepared, *data, why);
}

static status generate(arena *memory, const simulation *prepared, digest key, dataset *drawn,
                       problem *why)
{
    (void)why;
    const whole_table *state = prepared->state;
    *drawn = state->data;
    key = simulation_gene_key(prepared, key);
    if (state->depth.factor != 1 || state->cells.takes_fewer) {
        count_table *counts = &drawn->counts;
        counts->values = COPY(memory, double, counts->values, counts->genes * counts->samples);
        depth_apply(&state->depth, NULL, key, counts);
    }
    cell_pool_draw(memory, &state->cells, NULL, key, drawn);
    return STATUS_OK;
}

static const option_spec table_options[] = {
    SOURCE_OPTIONS(true, "the real count table"),
    DEPTH_OPTION,
    FEWER_CELLS_OPTION,
    CONDITION_OPTIONS,
    REAL_GENE_OPTIONS,
    DESIGN_OPTIONS("~ group"),
    {.name = "true_genes",
     .type = OPTION_FILE,
     .help = "a list of the DE genes, or a truth table; without it, the truth is unknown"},
    REFERENCE_OPTIONS,
    {0}};

const simulator table_simulator = {.name = "table",
                                   .summary = "A real table as it is",
                                   .revision = 3,
                                   .options = table_options,
                                   .prepare = prepare,
                                   .generate = generate,
                                   .census = real_cells_census};
