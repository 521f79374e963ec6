#include "config/replicate.h"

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
    /* In the arena, as the dataset may point into it. */
    simulation *ordered = COPY(memory, simulation, prepared, 1);
    ordered->order = &(dataset_order){number, source->state, &notes, &replay};
    dataset *data = &drawn->data;
    const status outcome = setup->source->generate(memory, ordered, drawn->key, data, why);
    drawn->notes = notes.chars;
    drawn->replay = replay.chars;
    TRY(outcome);
    data->samples = data->samples ? data->samples : &prepared->samples;
    data->model = data->model ? data->model : &prepared->model;
    data->truth.mean_count = prepared->log_scale ? NULL : gene_means(memory, &data->counts);
    return STATUS_OK;
}

static bool *passing_at_depth_1(arena *memory, const replicate_data *drawn)
{
    const double depth = scenario_depth(drawn->setup);
    const count_table *counts = &drawn->data.counts;
    if (depth <= 1 || drawn->setup->filter.kind == FILTER_NONE) {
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
    if (filter_apply(&scratch, drawn->setup->filter, &shallower, NULL, drawn->data.model, &kept,
                     &keeps_none) == STATUS_OK) {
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
    const pipeline_input input = {.counts = drawn->data.counts,
                                  .samples = drawn->data.samples,
                                  .model = drawn->data.model,
                                  .annotation = setup->prepared.annotation,
                                  .log_scale = setup->prepared.log_scale,
                                  .filter = setup->filter};
    drawn->data.truth.passes_at_depth_1 = passing_at_depth_1(memory, drawn);
    return pipeline_start(memory, input, &drawn->table, why);
}
