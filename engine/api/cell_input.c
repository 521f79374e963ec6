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
