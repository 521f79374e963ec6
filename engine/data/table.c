#include "data/table.h"

#include <math.h>

void frame_add(frame *built, debench_column column)
{
    APPEND(built->memory, debench_column, built->columns, built->table.column_count, column);
    built->table.columns = built->columns;
}

void frame_add_numbers(frame *built, const char *name, const double *numbers)
{
    frame_add(built, (debench_column){.name = name, .numbers = numbers});
}

void frame_add_texts(frame *built, const char *name, const char *const *texts)
{
    frame_add(built, (debench_column){.name = name, .texts = texts});
}

const debench_table *table_held(const char *path)
{
    const call_context *call = context_current();
    for (size_t i = 0; path && i < call->table_count; i++) {
        if (text_equal(call->tables[i].name, path)) {
            return &call->tables[i];
        }
    }
    return NULL;
}

status table_check(const debench_table *table, problem *why)
{
    if (!table->name) {
        return BAD_INPUT(why, NOWHERE, "each of the context's tables needs a name");
    }
    if (table->column_count == 0 || table->rows == 0 || !table->columns) {
        return BAD_INPUT(why, IN_FILE(table->name), "the table is empty");
    }
    for (size_t i = 0; i < table->column_count; i++) {
        const debench_column *column = &table->columns[i];
        if (!column->numbers == !column->texts || (column->levels && !column->texts)) {
            return BAD_INPUT(why, IN_FILE(table->name),
                             "column %zu needs either numbers, or texts with any levels", i + 1);
        }
    }
    return STATUS_OK;
}

const char **column_names(arena *memory, const debench_column *column, size_t rows)
{
    const char **names = NEW(memory, const char *, rows);
    for (size_t i = 0; i < rows; i++) {
        if (column->texts) {
            names[i] = column->texts[i] ? column->texts[i] : "";
        } else {
            names[i] =
                isnan(column->numbers[i]) ? "" : text_from_number(memory, column->numbers[i]);
        }
    }
    return names;
}

size_t column_level_count(const debench_column *column)
{
    size_t count = 0;
    while (column->levels && column->levels[count]) {
        count++;
    }
    return count;
}
