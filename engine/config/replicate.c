#include "config/replicate.h"

#include "plugin/each_type.h"
#include "stats/describe/log_values.h"

status replicate_draw(arena *memory, supply *source, size_t number, replicate_data *drawn,
                      problem *why)
{
    const scenario *setup = source->setup;
    const simulation *prepared = &setup->prepared;
    *drawn = (replicate_data){.setup = setup,
                              .number = number,
                              .key = scenario_replicate_key(setup, number),
                              .notes = "",
                              .replay = ""};
    if (setup->source->open && !source->state) {
        TRY(setup->source->open(source->memory, prepared, &source->state, why));
    }
    text notes = text_start(memory);
    text replay = text_start(memory);
    const dataset_order order = {number, source->state, &notes, &replay};
    const status outcome =
        simulation_draw(memory, setup->source, prepared, &order, drawn->key, &drawn->data, why);
    drawn->notes = notes.chars;
    drawn->replay = replay.chars;
    TRY(outcome);
    for (dataset *type = &drawn->data; type; type = type->next_type) {
        type->truth.mean_count = prepared->log_scale ? NULL : gene_means(memory, &type->counts);
    }
    return STATUS_OK;
}

static bool *passing_at_depth_1(arena *memory, const scenario *setup, const dataset *data)
{
    const double depth = scenario_depth(setup);
    const count_table *counts = &data->counts;
    if (depth <= 1 || setup->filter.kind == FILTER_NONE || setup->prepared.cells.all > 0) {
        return NULL;
    }
    arena scratch = {0};
    const count_table shallower = counts_like(&scratch, counts);
    for (size_t i = 0; i < counts->genes * counts->samples; i++) {
        shallower.values[i] = counts->values[i] / depth;
    }
    bool *passes = NEW(memory, bool, counts->genes);
    filtered_counts kept;
    problem keeps_none;
    if (filter_apply(&scratch, setup->filter, &shallower, NULL, data->model, &kept, &keeps_none) ==
        STATUS_OK) {
        for (size_t i = 0; i < kept.counts.genes; i++) {
            passes[kept.positions ? kept.positions[i] : i] = true;
        }
    }
    arena_free(&scratch);
    return passes;
}

status replicate_filter(arena *memory, replicate_data *drawn, problem *why)
{
    const scenario *setup = drawn->setup;
    const size_t types = dataset_types(&drawn->data);
    pipeline *table = drawn->tables = NEW(memory, pipeline, types);
    for (dataset *type = &drawn->data; type; type = type->next_type) {
        const pipeline_input input = {.counts = type->counts,
                                      .samples = type->samples,
                                      .model = type->model,
                                      .annotation = setup->prepared.annotation,
                                      .cells = type->cells,
                                      .log_scale = setup->prepared.log_scale,
                                      .filter = setup->filter,
                                      .may_keep_none =
                                          type->cells.deal || setup->prepared.cells.all > 0};
        type->truth.passes_at_depth_1 = passing_at_depth_1(memory, setup, type);
        TRY_AT(why, IN_FILE(types > 1 ? type->cell_type : NULL),
               pipeline_start(memory, input, table++, why));
    }
    drawn->scored = dataset_scored_genes(memory, &drawn->data, types);
    return STATUS_OK;
}
