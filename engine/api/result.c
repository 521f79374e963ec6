#include "api/result.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

struct result_builder {
    debench_result shown; /* first, so that the caller's pointer is the builder's */
    debench_table *tables;
    arena memory;
    problem why;
};

static const debench_result out_of_memory = {.message = "out of memory"};

result_builder *result_new(void)
{
    return calloc(1, sizeof(result_builder));
}

void result_start(result_builder *result)
{
    arena_keep(&result->memory);
}

/* In one block, as a table of genes has many short texts. */
static const char *const *copy_texts(arena *memory, const char *const *texts, size_t count)
{
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        bytes += texts[i] ? strlen(texts[i]) + 1 : 0;
    }
    const char **copies = NEW(memory, const char *, count);
    char *next = NEW(memory, char, bytes);
    for (size_t i = 0; i < count; i++) {
        if (texts[i]) {
            copies[i] = next;
            next = stpcpy(next, texts[i]) + 1;
        }
    }
    return copies;
}

void result_add_table(result_builder *result, const debench_table *table)
{
    arena *memory = &result->memory;
    debench_column *columns = NEW(memory, debench_column, table->column_count);
    for (size_t i = 0; i < table->column_count; i++) {
        const debench_column *column = &table->columns[i];
        columns[i].name = text_copy(memory, column->name);
        if (column->numbers) {
            columns[i].numbers = COPY(memory, double, column->numbers, table->rows);
        } else {
            columns[i].texts = copy_texts(memory, column->texts, table->rows);
        }
        if (column->levels) {
            columns[i].levels = copy_texts(memory, column->levels, column_level_count(column) + 1);
        }
    }
    const debench_table copy = {text_copy(memory, table->name), table->rows, table->column_count,
                                columns};
    APPEND(memory, debench_table, result->tables, result->shown.table_count, copy);
}

void result_set_counts(result_builder *result, const count_table *counts)
{
    arena *memory = &result->memory;
    const debench_counts copy = {
        .genes = counts->genes,
        .samples = counts->samples,
        .gene_names = copy_texts(memory, counts->gene_names, counts->genes),
        .sample_names = copy_texts(memory, counts->sample_names, counts->samples),
        .values = COPY(memory, double, counts->values, counts->genes * counts->samples)};
    result->shown.counts = COPY(memory, debench_counts, &copy, 1);
}

void result_set_cells(result_builder *result, const debench_cells *cells)
{
    arena *memory = &result->memory;
    const debench_cells copy = {.genes = cells->genes,
                                .cells = cells->cells,
                                .stored = cells->stored,
                                .starts = COPY(memory, int64_t, cells->starts, cells->cells + 1),
                                .positions = COPY(memory, int32_t, cells->positions, cells->stored),
                                .whole_values =
                                    COPY(memory, int32_t, cells->whole_values, cells->stored),
                                .gene_names = copy_texts(memory, cells->gene_names, cells->genes),
                                .cell_names = copy_texts(memory, cells->cell_names, cells->cells)};
    result->shown.cells = COPY(memory, debench_cells, &copy, 1);
    result_add_table(result, cells->annotation);
}

const debench_result *result_finish(result_builder *result, status outcome, const problem *why)
{
    if (outcome == STATUS_NO_MEMORY) {
        debench_free((const debench_result *)result);
        return &out_of_memory;
    }
    if (outcome != STATUS_OK) {
        result->why = *why;
    }
    result->shown.message = result->why.message;
    result->shown.tables = result->tables;
    return &result->shown;
}

void debench_free(const debench_result *result)
{
    if (result && result != &out_of_memory) {
        result_builder *builder = (result_builder *)result;
        arena_free(&builder->memory);
        free(builder);
    }
}

const debench_table *debench_find_table(const debench_result *result, const char *name)
{
    for (size_t i = 0; result && i < result->table_count; i++) {
        if (text_equal(result->tables[i].name, name)) {
            return &result->tables[i];
        }
    }
    return NULL;
}

const debench_column *debench_find_column(const debench_table *table, const char *name)
{
    return table ? table_column(table, name) : NULL;
}
