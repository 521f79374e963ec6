#include "io/cells/cell_layout.h"

enum {
    MOST_LEVELS_WITHIN = 100
};

static status split_units(arena *memory, const debench_column *factor, cell_layout *layout,
                          problem *why)
{
    const cell_annotation *known = &layout->opened->known;
    cell_classes levels;
    TRY(cell_classes_of(memory, known, factor, &levels, why));
    if (levels.count > MOST_LEVELS_WITHIN) {
        return BAD_INPUT(why, IN_FILE(known->table.name),
                         "'%s' varies within samples, and has %zu values; if it is a measurement, "
                         "write numeric(%s)",
                         factor->name, levels.count, factor->name);
    }
    layout->units = cell_classes_split(memory, known->barcodes, &layout->units, &levels);
    return layout->units.count > 0
               ? STATUS_OK
               : BAD_INPUT(why, IN_FILE(known->table.name),
                           "no cell of the samples has a value of '%s'", factor->name);
}

status cell_layout_make(arena *memory, const annotated_cells *opened, sum_request asked,
                        cell_layout *layout, problem *why)
{
    *layout = (cell_layout){opened, asked, opened->samples, opened->described};
    if (asked.factor_count == 0) {
        return STATUS_OK;
    }
    for (size_t i = 0; i < asked.factor_count; i++) {
        TRY(split_units(memory, asked.factors[i], layout, why));
    }
    const size_t count = layout->units.count;
    const size_t *firsts = cell_classes_firsts(memory, opened->known.barcodes, &layout->units);
    size_t *samples = NEW(memory, size_t, count);
    for (size_t i = 0; i < count; i++) {
        samples[i] = opened->samples.class_of[firsts[i]];
    }
    sheet *described = &layout->described;
    *described = sheet_select(memory, &opened->described, samples, count);
    for (size_t i = 0; i < asked.factor_count; i++) {
        cell_column_add(memory, &opened->known, asked.factors[i], firsts, described);
    }
    /* The samples' own column stays, as a design may name it. */
    const char **names = sheet_add_column(memory, described, "sample and levels");
    for (size_t i = 0; i < count; i++) {
        text name = text_start(memory);
        text_add(&name, sheet_name(described, i));
        for (size_t j = opened->described.columns; j + 1 < described->columns; j++) {
            text_add_format(&name, ":%s", sheet_field(described, i, j));
        }
        names[i * described->columns] = name.chars;
    }
    described->key = described->columns - 1;
    return STATUS_OK;
}
