#include "data/study.h"

study_cells study_cells_move(arena *memory, study_cells cells, const size_t *moved_to)
{
    size_t *column_of = NEW(memory, size_t, cells.sums);
    for (size_t i = 0; i < cells.sums; i++) {
        column_of[i] = cells.column_of[i] == NO_COLUMN ? NO_COLUMN : moved_to[cells.column_of[i]];
    }
    cells.column_of = column_of;
    return cells;
}

study study_select(arena *memory, const study *whole, const size_t *samples, size_t count)
{
    double *sizes = whole->library_sizes ? NEW(memory, double, count) : NULL;
    for (size_t i = 0; sizes && i < count; i++) {
        sizes[i] = whole->library_sizes[samples[i]];
    }
    size_t *moved_to = NEW(memory, size_t, whole->counts.samples);
    for (size_t i = 0; i < whole->counts.samples; i++) {
        moved_to[i] = NO_COLUMN;
    }
    for (size_t i = 0; i < count; i++) {
        moved_to[samples[i]] = i;
    }
    return (study){counts_select_samples(memory, &whole->counts, samples, count),
                   sheet_select(memory, &whole->samples, samples, count), sizes,
                   study_cells_move(memory, whole->cells, moved_to)};
}
