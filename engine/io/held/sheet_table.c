#include "io/held/sheet_table.h"

#include "data/results.h"
#include "design/formula.h"

/* NULL unless every field is a number, or is missing. */
static const double *numbers_in(arena *memory, const sheet *samples, size_t column)
{
    double *numbers = missing_values(memory, samples->rows);
    for (size_t i = 0; i < samples->rows; i++) {
        const char *field = sheet_field(samples, i, column);
        if (!field_is_missing(field) && !sheet_number(samples, field, &numbers[i])) {
            return NULL;
        }
    }
    return numbers;
}

/* Whether the model takes the column for a factor. Sets any baseline that was chosen for it. */
static bool is_factor_of(arena *memory, const design *model, const char *name,
                         const char **baseline)
{
    const value *baselines = model->request.baselines;
    for (size_t i = 0; baselines && i < baselines->count; i++) {
        if (text_equal_ignoring_case(baselines->entries[i].key->text, name)) {
            *baseline = baselines->entries[i].item->text;
        }
    }
    formula written;
    problem known_to_parse;
    bool found = false;
    if (formula_parse(memory, model->formula, NOWHERE, &written, &known_to_parse) == STATUS_OK) {
        for (size_t i = 0; i < written.variable_count; i++) {
            found |= variable_is_factor(&written.variables[i]) &&
                     text_equal_ignoring_case(written.variables[i].column, name);
        }
    }
    return found;
}

/* A column that can be in no model, as one with gaps, has its levels in the order that they come.
 */
static debench_column column_of_texts(arena *memory, const sheet *samples, size_t column,
                                      bool is_factor, const char *baseline)
{
    const char *name = samples->column_names[column];
    const char **texts = NEW(memory, const char *, samples->rows);
    const char **levels = NEW(memory, const char *, samples->rows + 1);
    covariate factor;
    problem ignored;
    const bool is_sound =
        is_factor && covariate_read_factor(memory, samples, name, baseline, NOWHERE, &factor,
                                           &ignored) == STATUS_OK;
    size_t count = 0;
    for (; is_sound && count < factor.levels; count++) {
        levels[count] = factor.level_names[count];
    }
    for (size_t i = 0; i < samples->rows; i++) {
        const char *field = sheet_field(samples, i, column);
        texts[i] = is_sound || column == samples->key || !field_is_missing(field) ? field : NULL;
        if (is_factor && !is_sound && texts[i] && text_find(field, levels, count) == count) {
            levels[count++] = field;
        }
    }
    return (debench_column){name, .texts = texts, .levels = is_factor ? levels : NULL};
}

debench_table sheet_table(arena *memory, const sheet *samples, const design *model,
                          bool only_factors)
{
    frame built = {memory, .table = {.name = "samples", .rows = samples->rows}};
    for (size_t column = 0; column < samples->columns; column++) {
        const char *name = samples->column_names[column];
        const char *baseline = NULL;
        const bool is_key = column == samples->key;
        const bool is_factor = (model && is_factor_of(memory, model, name, &baseline)) ||
                               sheet_levels(samples, column);
        const double *numbers = is_key || is_factor || text_equal(name, "group")
                                    ? NULL
                                    : numbers_in(memory, samples, column);
        frame_add(&built, numbers
                              ? (debench_column){name, .numbers = numbers}
                              : column_of_texts(memory, samples, column,
                                                !is_key && (is_factor || only_factors), baseline));
    }
    return built.table;
}
