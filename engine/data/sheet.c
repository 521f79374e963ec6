#include "data/sheet.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

sheet sheet_new(arena *memory, size_t rows, const char *const *column_names, size_t columns)
{
    const sheet table = {.rows = rows,
                         .columns = columns,
                         .column_names = COPY(memory, const char *, column_names, columns),
                         .fields = NEW(memory, const char *, rows *columns),
                         .lines = NEW(memory, size_t, rows)};
    for (size_t i = 0; i < rows * columns; i++) {
        table.fields[i] = "";
    }
    return table;
}

size_t sheet_column(const sheet *table, const char *name)
{
    size_t column = text_find(name, table->column_names, table->columns);
    for (size_t i = table->columns; column == table->columns && i-- > 0;) {
        column = text_equal_ignoring_case(name, table->column_names[i]) ? i : column;
    }
    return column;
}

sheet sheet_select(arena *memory, const sheet *table, const size_t *rows, size_t count)
{
    sheet chosen = *table;
    chosen.rows = count;
    chosen.fields = NEW(memory, const char *, count * table->columns);
    chosen.lines = NEW(memory, size_t, count);
    for (size_t i = 0; i < count; i++) {
        memcpy(chosen.fields + i * table->columns, table->fields + rows[i] * table->columns,
               table->columns * sizeof(char *));
        chosen.lines[i] = table->lines[rows[i]];
    }
    return chosen;
}

sheet sheet_named_as(arena *memory, const sheet *samples, const char *const *names)
{
    sheet renamed = *samples;
    renamed.fields = COPY(memory, const char *, samples->fields, samples->rows * samples->columns);
    renamed.column_names = COPY(memory, const char *, samples->column_names, samples->columns);
    renamed.column_names[samples->key] = "sample";
    for (size_t i = 0; i < samples->rows; i++) {
        renamed.fields[i * samples->columns + samples->key] = names[i];
    }
    return renamed;
}

const char *const *sheet_levels(const sheet *table, size_t column)
{
    for (size_t i = 0; i < table->factor_count; i++) {
        if (text_equal(table->factors[i].column, table->column_names[column])) {
            return table->factors[i].levels;
        }
    }
    return NULL;
}

bool sheet_number(const sheet *table, const char *field, double *number)
{
    const size_t place = ((uintptr_t)field - (uintptr_t)table->numbers) / sizeof(typed_number);
    if (place >= table->number_count || !isfinite(table->numbers[place].value)) {
        return field_to_number(field, table->decimal_commas, number);
    }
    *number = table->numbers[place].value;
    return true;
}

name_index sheet_index(arena *memory, const sheet *table, size_t column)
{
    const char **names = NEW(memory, const char *, table->rows);
    for (size_t i = 0; i < table->rows; i++) {
        names[i] = sheet_field(table, i, column);
    }
    return name_index_new(memory, names, table->rows);
}

status sheet_check_column(const sheet *table, size_t column, problem *why)
{
    return table->faults && table->faults[column]
               ? BAD_INPUT(why, NOWHERE, "%s", table->faults[column])
               : STATUS_OK;
}

status sheet_find_column(arena *memory, const sheet *table, const char *name, origin at,
                         size_t *column, problem *why)
{
    *column = sheet_column(table, name);
    if (*column < table->columns) {
        return sheet_check_column(table, *column, why);
    }
    /* A name with an accent may be that of a heading which had to be repaired. */
    for (size_t i = 0; text_width(name) < strlen(name) && i < table->columns; i++) {
        if (strstr(table->column_names[i], "\xEF\xBF\xBD")) {
            TRY(sheet_check_column(table, i, why));
        }
    }
    return BAD_INPUT(why, at, "%s has no column '%s'; %s",
                     table->path ? table->path : "the sample sheet", name,
                     text_suggest(memory, name, table->column_names, table->columns));
}

void sheet_tell_left_out(const sheet *table)
{
    if (table->left_out) {
        notice("%s: %s", table->path, table->left_out);
    }
}

const char **sheet_add_column(arena *memory, sheet *table, const char *name)
{
    const size_t old = table->columns;
    const char **names = NEW(memory, const char *, old + 1);
    const char **faults = NEW(memory, const char *, old + 1);
    for (size_t j = 0; j < old; j++) {
        names[j] = table->column_names[j];
        faults[j] = table->faults ? table->faults[j] : NULL;
    }
    names[old] = name;
    const char **fields = sheet_new(memory, table->rows, names, old + 1).fields;
    for (size_t i = 0; i < table->rows * old; i++) {
        fields[i + i / old] = table->fields[i];
    }
    table->column_names = names;
    table->faults = faults;
    table->fields = fields;
    table->columns++;
    return fields + old;
}
