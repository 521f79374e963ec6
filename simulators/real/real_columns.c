#include "simulators/real/real_columns.h"

#include "design/formula.h"
#include "design/model_matrix.h"

enum {
    NAME_COLUMN,
    GROUP_COLUMN,
    FIRST_REAL_COLUMN
};

static bool is_group(const char *name)
{
    return text_equal_ignoring_case(name, "group");
}

static size_t extended_column(const sheet *real, size_t column)
{
    return column == real->key ? NAME_COLUMN : FIRST_REAL_COLUMN + column - (column > real->key);
}

static const char *free_name(arena *memory, const sheet *real, const char *name)
{
    if (is_group(name) || text_equal_ignoring_case(name, "sample")) {
        while (sheet_column(real, name) < real->columns) {
            name = text_format(memory, "real_%s", name);
        }
    }
    return name;
}

sheet real_columns_extend(arena *memory, const sheet *real)
{
    sheet extended = *real;
    extended.key = NAME_COLUMN;
    extended.columns = real->columns + 1;
    extended.column_names = NEW(memory, const char *, extended.columns);
    extended.faults = NEW(memory, const char *, extended.columns);
    extended.fields = NEW(memory, const char *, extended.rows *extended.columns);
    for (size_t column = 0; column < real->columns; column++) {
        const size_t moved = extended_column(real, column);
        extended.column_names[moved] = free_name(memory, real, real->column_names[column]);
        extended.faults[moved] = real->faults ? real->faults[column] : NULL;
        for (size_t row = 0; row < real->rows; row++) {
            extended.fields[row * extended.columns + moved] = sheet_field(real, row, column);
        }
    }
    sheet_factor *factors = NEW(memory, sheet_factor, real->factor_count);
    for (size_t i = 0; i < real->factor_count; i++) {
        factors[i] = real->factors[i];
        factors[i].column = free_name(memory, real, factors[i].column);
    }
    extended.factors = factors;
    extended.column_names[NAME_COLUMN] = "sample";
    extended.column_names[GROUP_COLUMN] = "group";
    for (size_t row = 0; row < real->rows; row++) {
        extended.fields[row * extended.columns + GROUP_COLUMN] = "";
    }
    return extended;
}

const char *real_columns_name(const sheet *real, const sheet *extended, size_t column)
{
    return extended->column_names[extended_column(real, column)];
}

sheet real_columns_select(arena *memory, const sheet *extended, const size_t *rows,
                          const sheet *groups)
{
    const sheet drawn = sheet_select(memory, extended, rows, groups->rows);
    for (size_t row = 0; row < drawn.rows; row++) {
        const char **fields = drawn.fields + row * drawn.columns;
        fields[NAME_COLUMN] = sheet_name(groups, row);
        fields[GROUP_COLUMN] = sheet_field(groups, row, GROUP_COLUMN);
    }
    return drawn;
}

status real_columns_check(arena *memory, const sheet *extended, const value *written,
                          bool *uses_any, const char **subject, problem *why)
{
    formula parsed;
    TRY(formula_parse(memory, written->text, written->at, &parsed, why));
    *uses_any = parsed.subject != NULL;
    *subject = parsed.subject && !is_group(parsed.subject) ? parsed.subject : NULL;
    for (size_t i = 0; i < parsed.variable_count; i++) {
        if (!is_group(parsed.variables[i].column)) {
            covariate read;
            TRY(model_variable_read(memory, extended, &parsed.variables[i], NULL, written->at,
                                    &read, why));
            *uses_any = true;
        }
    }
    return STATUS_OK;
}

status real_columns_test_is_of_groups(arena *memory, const value *written, const value *test,
                                      bool *is_of_groups, problem *why)
{
    const value *source = test ? test : written;
    formula parsed;
    TRY(formula_parse(memory, source->text, source->at, &parsed, why));
    const size_t group = formula_find_column(&parsed, "group");
    *is_of_groups = group < parsed.variable_count && parsed.terms.count > 0;
    const size_t first = test ? 0 : parsed.terms.count - 1;
    for (size_t i = first; *is_of_groups && i < parsed.terms.count; i++) {
        *is_of_groups = term_has(parsed.terms.items[i], group);
    }
    return STATUS_OK;
}
