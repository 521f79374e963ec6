#include "plugin/each_type.h"

const option_spec one_type_option = {.name = "one cell type", .type = OPTION_TEXT};

status simulation_prepare(arena *memory, const simulator *source, const options *given,
                          input_cache *inputs, simulation *prepared, problem *why)
{
    cell_census types = {0};
    TRY(source->census ? source->census(memory, given, inputs, true, &types, why) : STATUS_OK);
    *prepared = (simulation){0};
    if (types.count < 2) {
        return source->prepare(memory, given, inputs, prepared, why);
    }
    simulation *last = NULL;
    for (size_t i = 0; i < types.count; i++) {
        options *own = COPY(memory, options, given, 1);
        simulation *type = last ? NEW(memory, simulation, 1) : prepared;
        TRY(options_add(memory, own, &one_type_option,
                        value_scalar(memory, types.names[i], NOWHERE), why));
        const status outcome = source->prepare(memory, own, inputs, type, why);
        prepared->is_beyond_table = type->is_beyond_table;
        TRY(outcome);
        type->cells.type_number = i;
        if (last) {
            last->next_type = type;
        }
        last = type;
    }
    prepared->account = text_format(
        memory, "%s That was done in each of %zu cell types, on the same samples.",
        prepared->account ? prepared->account : "The table {counts} was analysed.", types.count);
    return STATUS_OK;
}

status simulation_draw(arena *memory, const simulator *source, const simulation *prepared,
                       const dataset_order *order, digest key, dataset *drawn, problem *why)
{
    for (const simulation *type = prepared; type; type = type->next_type) {
        /* In the arena, as the dataset may point into it. */
        simulation *ordered = COPY(memory, simulation, type, 1);
        ordered->order = order;
        TRY(source->generate(memory, ordered, key, drawn, why));
        drawn->samples = drawn->samples ? drawn->samples : &type->samples;
        drawn->model = drawn->model ? drawn->model : &type->model;
        drawn->cell_type = type->cells.type ? type->cells.type : drawn->cell_type;
        if (type->next_type) {
            drawn = drawn->next_type = NEW(memory, dataset, 1);
        }
    }
    return STATUS_OK;
}

double simulation_bytes(const simulation *prepared, bool with_cells)
{
    /* The counts, a filtered copy, a normalised one, and a method's own. */
    const double bytes_of_sum = 4. * sizeof(double);
    /* A cell has reads of about a quarter of the genes, at most. */
    const double bytes_of_cell = with_cells ? 0.25 * sizeof(cell_count) : 0;
    double bytes = 0;
    for (const simulation *type = prepared; type; type = type->next_type) {
        bytes += (double)type->genes * (double)type->samples.rows *
                 (bytes_of_sum + bytes_of_cell * type->cells.of_type);
    }
    return bytes;
}
