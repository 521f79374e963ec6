#include "config/planning/cell_sweeps.h"

#include "config/sweep.h"

bool sweeps_each_type(const value *written)
{
    return sweep_says(written, "cell_type", "each");
}

bool sweeps_usual_cells(const value *written)
{
    return sweep_says(written, "cells_per_sample", "auto");
}

status cell_sweeps_expand(arena *memory, cell_census found, const value **written, problem *why)
{
    static const double factors[] = {0.25, 0.5, 1, 2, 4, 8};
    const origin at = value_get(*written, "sweep")->at;
    if (found.usual_cells == 0) {
        return BAD_INPUT(why, at, "this sweep needs a scenario of single cells");
    }
    value *types = value_new(memory, VALUE_LIST, at);
    value *numbers = value_new(memory, VALUE_LIST, at);
    for (size_t i = 0; i < found.count; i++) {
        value_append(memory, types, NULL, value_scalar(memory, found.names[i], at));
    }
    for (size_t i = 0; i < COUNT_OF(factors) && (factors[i] <= 1 || !found.are_real); i++) {
        const double cells = round(factors[i] * found.usual_cells);
        if (factors[i] >= 1 || factors[i] * found.usual_cells >= 2) {
            value_append(memory, numbers, NULL,
                         value_scalar(memory, text_format(memory, "%.0f", cells), at));
        }
    }
    if (sweeps_each_type(*written)) {
        *written = sweep_with(memory, *written, "cell_type", found.count > 0 ? types : NULL);
    }
    if (sweeps_usual_cells(*written)) {
        *written = sweep_with(memory, *written, "cells_per_sample", numbers);
    }
    return STATUS_OK;
}
