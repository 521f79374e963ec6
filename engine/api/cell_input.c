#include "api/cell_input.h"

#include "base/system/files.h"
#include "io/cells/cell_files.h"
#include "io/counts/count_layouts.h"

bool request_has_cells(const request *call)
{
    static const char *const options_of_cells[] = {"cells", "sample-column", "type-column",
                                                   "min-cells"};
    bool has_cells = call->data.cells;
    for (size_t i = 0; i < COUNT_OF(options_of_cells); i++) {
        has_cells |= request_text(call, options_of_cells[i], NULL) != NULL;
    }
    const char *first = request_text(call, "counts", NULL);
    if (has_cells || !first || table_held(first)) {
        return has_cells;
    }
    /* A folder of samples' counts may hold other files too. */
    size_t tables = 0;
    if (folder_exists(first)) {
        layout_find_files(call->memory, first, &tables);
    }
    return tables == 0 && path_has_cells(call->memory, first);
}

status request_open_cells(const request *call, annotated_cells *opened, problem *why)
{
    const request_values paths = request_all(call, "counts");
    if (call->data.counts || (paths.count > 0 && table_held(*paths.values))) {
        return BAD_INPUT(why, NOWHERE,
                         "single cells must be a sparse matrix, but these counts are dense");
    }
    if (call->data.cells && paths.count > 0) {
        return BAD_INPUT(why, NOWHERE, "the counts are given both in memory and as a file");
    }
    static const char *const options_of_tables[] = {"strand", "ignore-lengths"};
    for (size_t i = 0; i < COUNT_OF(options_of_tables); i++) {
        if (request_text(call, options_of_tables[i], NULL)) {
            return BAD_INPUT(why, request_origin(call, options_of_tables[i]),
                             "it has no effect on single cells");
        }
    }
    const cell_request asked = {.paths = paths.values,
                                .path_count = paths.count,
                                .held = call->data.cells,
                                .annotation = request_text(call, "cells", NULL),
                                .sample_column = request_value(call, "sample-column", NULL),
                                .type_column = request_value(call, "type-column", NULL),
                                .sheet_path = request_text(call, "samples", NULL),
                                .sheet = call->data.samples};
    return cells_open(call->memory, &asked, opened, why);
}

/* Those that the type has a sample of. */
static const value *baselines_within(arena *memory, const sheet *samples, const value *asked)
{
    value *kept = value_new(memory, VALUE_MAP, asked->at);
    for (size_t i = 0; i < asked->count; i++) {
        const value_entry entry = asked->entries[i];
        const size_t column = sheet_column(samples, entry.key->text);
        bool is_seen = false;
        for (size_t row = 0; column < samples->columns && row < samples->rows; row++) {
            is_seen |=
                text_equal_ignoring_case(sheet_field(samples, row, column), entry.item->text);
        }
        if (is_seen) {
            value_append(memory, kept, entry.key, entry.item);
        }
    }
    return kept;
}

status cell_part_design(arena *memory, const cell_part *part, design *model, problem *why)
{
    const sheet *samples = &part->type->sums.samples;
    const design *whole = part->whole;
    design_request asked = whole->request;
    asked.formula = part->formula;
    asked.baselines = baselines_within(memory, samples, asked.baselines);
    TRY(design_build(memory, samples, asked, model, why));
    bool is_alike = model->tested == whole->tested;
    for (size_t i = 0; is_alike && model->tested > 0 && i < samples->rows; i++) {
        is_alike = !model->is_compared[i] || whole->is_compared[part->type->rows[i]];
    }
    return is_alike ? STATUS_OK
                    : BAD_INPUT(why, NOWHERE,
                                "one of the compared conditions has no sample with enough cells");
}
