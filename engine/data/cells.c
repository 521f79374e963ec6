#include "data/cells.h"

const cell_table *cells_select_genes(arena *memory, const cell_table *table, const size_t *genes,
                                     size_t count)
{
    gene_cells *chosen = NEW(memory, gene_cells, count);
    for (size_t i = 0; i < count; i++) {
        chosen[i] = table->genes[genes[i]];
    }
    cell_table *copy = COPY(memory, cell_table, table, 1);
    copy->genes = chosen;
    return copy;
}

double cells_mean(const cell_table *table, size_t gene)
{
    const gene_cells *seen = &table->genes[gene];
    uint64_t reads = 0;
    for (size_t i = 0; i < seen->cells; i++) {
        reads += seen->counts[i].count;
    }
    return (double)reads / (double)table->cells;
}

static const cell_table *hand_over(arena *memory, const void *state)
{
    (void)memory;
    return state;
}

cell_dealer cells_at_hand(const cell_table *table)
{
    return (cell_dealer){table ? hand_over : NULL, table};
}

const debench_cells *cells_held(const char *path)
{
    const call_context *call = context_current();
    for (size_t i = 0; path && i < call->cell_count; i++) {
        if (call->cells[i].name && text_equal(call->cells[i].name, path)) {
            return &call->cells[i];
        }
    }
    return NULL;
}

const char *cell_type_describe(arena *memory, const cell_type *type)
{
    const size_t samples = type->sums.counts.samples;
    text words = text_start(memory);
    text_add_format(&words, "%s%s%zu cell%s in %zu sample%s", type->name ? type->name : "",
                    type->name ? ": " : "", type->cells, type->cells == 1 ? "" : "s", samples,
                    samples == 1 ? "" : "s");
    if (type->sums_left_out > 0) {
        text_add_format(&words, "; left out %zu sample%s with too few", type->sums_left_out,
                        type->sums_left_out == 1 ? "" : "s");
    }
    return words.chars;
}
