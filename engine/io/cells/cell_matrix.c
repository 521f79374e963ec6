#include "io/cells/cell_matrix.h"

#include "data/counts.h"

static size_t line_count(const line_cursor *cursor)
{
    return cursor->by_feature ? cursor->matrix->features : cursor->matrix->barcodes;
}

status lines_check(const line_cursor *cursor, int64_t stored, problem *why)
{
    const size_t lines = line_count(cursor);
    bool rises = cursor->starts[0] == 0 && cursor->starts[lines] == stored;
    for (size_t i = 0; i < lines; i++) {
        rises &= cursor->starts[i] <= cursor->starts[i + 1];
    }
    return rises ? STATUS_OK
                 : BAD_INPUT(why, IN_FILE(cursor->matrix->source),
                             "the matrix is damaged: the starts of its %s do not rise from 0 to "
                             "the %lld numbers that it holds",
                             cursor->by_feature ? "genes" : "cells", (long long)stored);
}

/* Whether all the positions are within the matrix. */
static bool fill_batch(line_cursor *cursor, const int32_t *positions, const double *values,
                       size_t count, matrix_entry *batch)
{
    const bool by_feature = cursor->by_feature;
    uint32_t highest = 0;
    for (size_t i = 0; i < count;) {
        while (cursor->starts[cursor->line + 1] == cursor->done) {
            cursor->line++;
        }
        const size_t left = (size_t)(cursor->starts[cursor->line + 1] - cursor->done);
        const size_t end = left < count - i ? i + left : count;
        const uint32_t line = (uint32_t)cursor->line;
        cursor->done += (int64_t)(end - i);
        for (; i < end; i++) {
            const uint32_t position = (uint32_t)positions[i];
            highest = position > highest ? position : highest;
            batch[i] = by_feature ? (matrix_entry){line, position, values[i]}
                                  : (matrix_entry){position, line, values[i]};
        }
    }
    return highest < (by_feature ? cursor->matrix->barcodes : cursor->matrix->features);
}

status lines_feed(line_cursor *cursor, const int32_t *positions, const double *values, size_t count,
                  entry_sink sink, problem *why)
{
    matrix_entry batch[ENTRY_BATCH];
    for (size_t first = 0; first < count; first += ENTRY_BATCH) {
        const size_t size = count - first < ENTRY_BATCH ? count - first : ENTRY_BATCH;
        if (!fill_batch(cursor, positions + first, values + first, size, batch)) {
            return BAD_INPUT(why, IN_FILE(cursor->matrix->source),
                             "the matrix is damaged: it has a number outside its %zu genes and %zu "
                             "cells",
                             cursor->matrix->features, cursor->matrix->barcodes);
        }
        TRY(sink.take(sink.context, batch, size, why));
    }
    return STATUS_OK;
}

static const double *as_doubles(const debench_cells *held, size_t first, size_t count, double *room)
{
    if (held->values) {
        return held->values + first;
    }
    for (size_t i = 0; i < count; i++) {
        room[i] = held->single_values ? (double)held->single_values[first + i]
                                      : (double)held->whole_values[first + i];
    }
    return room;
}

static status stream_memory(const cell_matrix *matrix, entry_sink sink, problem *why)
{
    const debench_cells *held = matrix->storage;
    line_cursor cursor = {.matrix = matrix, .by_feature = held->by_gene, .starts = held->starts};
    double room[ENTRY_BATCH];
    for (size_t first = 0; first < held->stored; first += ENTRY_BATCH) {
        const size_t size = held->stored - first < ENTRY_BATCH ? held->stored - first : ENTRY_BATCH;
        TRY(lines_feed(&cursor, held->positions + first, as_doubles(held, first, size, room), size,
                       sink, why));
    }
    return STATUS_OK;
}

static bool has_all_names(const char *const *names, size_t count)
{
    size_t i = 0;
    while (names && i < count && names[i]) {
        i++;
    }
    return i == count;
}

status cell_matrix_of_memory(arena *memory, const debench_cells *held, cell_matrix *matrix,
                             problem *why)
{
    *matrix = (cell_matrix){.source = "the matrix of cells",
                            .features = held->genes,
                            .barcodes = held->cells,
                            .feature_names = held->gene_names,
                            .feature_kinds = held->gene_kinds,
                            .barcode_names = held->cell_names,
                            .stream = stream_memory,
                            .storage = held};
    const origin at = IN_FILE(matrix->source);
    if (held->genes == 0 || held->cells == 0 || held->stored == 0) {
        return BAD_INPUT(why, at, "it is empty");
    }
    if (held->genes > MOST_GENES || held->cells > MOST_BARCODES) {
        return BAD_INPUT(why, at, "it is too large");
    }
    if (!held->starts || !held->positions ||
        !!held->values + !!held->single_values + !!held->whole_values != 1) {
        return BAD_INPUT(why, at, "it needs its starts, its positions and one kind of values");
    }
    if (!has_all_names(held->gene_names, held->genes) ||
        (held->gene_kinds && !has_all_names(held->gene_kinds, held->genes)) ||
        (held->cell_names && !has_all_names(held->cell_names, held->cells))) {
        return BAD_INPUT(why, at, "a gene or a cell lacks its name");
    }
    if (held->annotation) {
        debench_table *named = COPY(memory, debench_table, held->annotation, 1);
        named->name = "the cells' annotation";
        matrix->annotation = named;
        TRY(table_check(named, why));
        if (named->rows != held->cells) {
            return BAD_INPUT(why, at, "it has %zu cells, but their annotation has %zu rows",
                             held->cells, named->rows);
        }
    }
    const line_cursor cursor = {
        .matrix = matrix, .by_feature = held->by_gene, .starts = held->starts};
    return lines_check(&cursor, (int64_t)held->stored, why);
}
