#include "io/samples/level_orders.h"

#include "data/field.h"
#include "numeric/order.h"

#include <string.h>

#define PREFIX "level order of "

/* The column whose levels this one orders, or the number of columns. */
static size_t ordered_column(const sheet *samples, size_t column)
{
    const char *heading = samples->column_names[column];
    return column != samples->key && text_starts_with(heading, PREFIX)
               ? text_find(heading + strlen(PREFIX), samples->column_names, samples->columns)
               : samples->columns;
}

static status read_factor(arena *memory, const sheet *samples, size_t column, size_t order,
                          sheet_factor *factor, problem *why)
{
    double *places = NEW(memory, double, samples->rows);
    for (size_t i = 0; i < samples->rows; i++) {
        const char *place = sheet_field(samples, i, order);
        if (!field_is_missing(sheet_field(samples, i, column)) &&
            !sheet_number(samples, place, &places[i])) {
            return BAD_INPUT(why, sheet_origin(samples, i), "'%s' in column '%s' is not a number",
                             place, samples->column_names[order]);
        }
    }
    const size_t *rising = order_of(memory, places, samples->rows);
    const char **levels = NEW(memory, const char *, samples->rows + 1);
    size_t count = 0;
    for (size_t i = 0; i < samples->rows; i++) {
        const char *level = sheet_field(samples, rising[i], column);
        if (!field_is_missing(level) && text_find(level, levels, count) == count) {
            levels[count++] = level;
        }
    }
    *factor = (sheet_factor){samples->column_names[column], levels};
    return STATUS_OK;
}

static sheet with_columns(arena *memory, const sheet *samples, const size_t *kept, size_t count)
{
    sheet narrow = *samples;
    narrow.columns = count;
    narrow.column_names = NEW(memory, const char *, count);
    narrow.faults = NEW(memory, const char *, count);
    narrow.fields = NEW(memory, const char *, count * samples->rows);
    for (size_t column = 0; column < count; column++) {
        narrow.key = kept[column] == samples->key ? column : narrow.key;
        narrow.column_names[column] = samples->column_names[kept[column]];
        narrow.faults[column] = samples->faults ? samples->faults[kept[column]] : NULL;
        for (size_t i = 0; i < samples->rows; i++) {
            narrow.fields[i * count + column] = sheet_field(samples, i, kept[column]);
        }
    }
    return narrow;
}

static status check_levels(const debench_table *held, const debench_column *column, problem *why)
{
    for (size_t i = 0; i < held->rows; i++) {
        const char *level = column->texts[i];
        if (level && *level && !text_is_among(level, column->levels)) {
            return BAD_INPUT(why, IN_FILE(held->name), "'%s' is not among the levels of '%s'",
                             level, column_heading(column));
        }
    }
    return STATUS_OK;
}

status level_orders_take(arena *memory, const debench_table *held, sheet *samples, problem *why)
{
    const size_t held_columns = held ? held->column_count : 0;
    sheet_factor *factors = NEW(memory, sheet_factor, samples->columns + held_columns);
    size_t *kept = NEW(memory, size_t, samples->columns);
    size_t factor_count = 0;
    size_t kept_count = 0;
    for (size_t column = 0; column < samples->columns; column++) {
        const size_t ordered = ordered_column(samples, column);
        if (ordered == samples->columns) {
            kept[kept_count++] = column;
        } else {
            TRY(read_factor(memory, samples, ordered, column, &factors[factor_count++], why));
        }
    }
    for (size_t i = 0; i < held_columns; i++) {
        const debench_column *column = &held->columns[i];
        if (column->levels) {
            TRY(check_levels(held, column, why));
            factors[factor_count++] = (sheet_factor){column_heading(column), column->levels};
        }
    }
    *samples = with_columns(memory, samples, kept, kept_count);
    samples->factors = factors;
    samples->factor_count = factor_count;
    return STATUS_OK;
}

void level_orders_add(arena *memory, sheet *samples)
{
    for (size_t column = 0, columns = samples->columns; column < columns; column++) {
        const char *const *levels = sheet_levels(samples, column);
        size_t count = 0;
        bool is_by_name = true;
        for (; levels && levels[count]; count++) {
            is_by_name &= count == 0 || strcmp(levels[count - 1], levels[count]) < 0;
        }
        if (is_by_name) {
            continue;
        }
        const char **places = sheet_add_column(
            memory, samples, text_format(memory, PREFIX "%s", samples->column_names[column]));
        for (size_t i = 0; i < samples->rows; i++) {
            const size_t place = text_find(sheet_field(samples, i, column), levels, count);
            places[i * samples->columns] = text_format(memory, "%zu", place + 1);
        }
    }
}
