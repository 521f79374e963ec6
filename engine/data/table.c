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

const debench_column *table_column(const debench_table *table, const char *name)
{
    for (size_t i = 0; i < table->column_count; i++) {
        if (text_equal(column_heading(&table->columns[i]), name)) {
            return &table->columns[i];
        }
    }
    return NULL;
}

static bool have_same_levels(const debench_column *first, const debench_column *second)
{
    const size_t count = column_level_count(first);
    bool are_same = count == column_level_count(second);
    for (size_t i = 0; are_same && i < count; i++) {
        are_same = text_equal(first->levels[i], second->levels[i]);
    }
    return are_same;
}

static debench_column stack_column(arena *memory, const debench_table *tables, size_t count,
                                   size_t rows, const debench_column *first)
{
    bool has_texts = false;
    bool keeps_levels = true;
    for (size_t i = 0; i < count; i++) {
        const debench_column *own = table_column(&tables[i], column_heading(first));
        has_texts |= own && own->texts;
        keeps_levels &= !own || have_same_levels(first, own);
    }
    double *numbers = has_texts ? NULL : NEW(memory, double, rows);
    const char **texts = has_texts ? NEW(memory, const char *, rows) : NULL;
    for (size_t i = 0, above = 0; i < count; above += tables[i++].rows) {
        const debench_column *own = table_column(&tables[i], column_heading(first));
        const char **names = own && has_texts ? column_names(memory, own, tables[i].rows) : NULL;
        for (size_t row = 0; row < tables[i].rows; row++) {
            if (has_texts) {
                texts[above + row] = names ? names[row] : "NA";
            } else {
                numbers[above + row] = own && own->numbers ? own->numbers[row] : NOT_AVAILABLE;
            }
        }
    }
    return (debench_column){first->name, numbers, texts, keeps_levels ? first->levels : NULL};
}

frame tables_stack(arena *memory, const debench_table *tables, size_t count)
{
    frame built = {.memory = memory};
    for (size_t i = 0; i < count; i++) {
        built.table.name = built.table.name ? built.table.name : tables[i].name;
        built.table.rows += tables[i].rows;
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < tables[i].column_count; j++) {
            const debench_column *column = &tables[i].columns[j];
            if (!table_column(&built.table, column_heading(column))) {
                frame_add(&built, stack_column(memory, tables, count, built.table.rows, column));
            }
        }
    }
    return built;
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
