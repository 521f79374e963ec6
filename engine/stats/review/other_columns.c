#include "stats/review/other_columns.h"

#include "data/results.h"
#include "design/formula.h"
#include "numeric/order.h"
#include "numeric/running_mean.h"
#include "stats/describe/resemblance.h"
#include "stats/describe/residuals.h"

#include <string.h>

/* Of the tested term's variation, allowing for the column's degrees of freedom. */
#define LEAST_OVERLAP 0.8
#define MOST_CHANCE 0.01
#define LEAST_EXPLAINED 0.1

/* A column as the design would take it. */
typedef struct {
    grouping classes;
    const double *values; /* only of a measurement */
} sheet_variable;

static bool is_in_design(arena *memory, const design *model, const char *column)
{
    formula *written = NEW(memory, formula, 1);
    problem unread;
    ENSURE(formula_parse(memory, model->formula, NOWHERE, written, &unread) == STATUS_OK);
    return formula_find_column(written, column) < written->variable_count ||
           (written->subject && text_equal_ignoring_case(written->subject, column));
}

/* As `treated for 4 h` does `treated`, or `WT_1h` does `WT`. Short labels are in many words. */
static bool restates_labels(const sheet *samples, size_t column, const exchange *rule)
{
    for (size_t i = 0; i < samples->rows; i++) {
        const char *field = sheet_field(samples, i, column);
        const char *label = rule->label_names[rule->label_of[i]];
        const bool holds_it = strlen(label) > 1 && strcasestr(field, label);
        if (!holds_it && !text_equal_ignoring_case(field, label)) {
            return false;
        }
    }
    return true;
}

/* A column such as `dose` or `treatment` that has a value for each label is another name for it. */
static bool renames_labels(const char *heading, const grouping *classes, const exchange *rule)
{
    static const char *const patterns[] = {
        "*condition*",   "*treat*",  "*dose*",   "*group*",   "*genotype*",      "*strain*",
        "*tissue*",      "*type*",   "*status*", "*disease*", "*diagnosis*",     "*title*",
        "*description*", "*source*", "*name*",   "*label*",   "*characteristic*"};
    return classes->groups == rule->labels && grouping_is_within(classes, rule->label_of) &&
           text_matches_any(heading, patterns, COUNT_OF(patterns));
}

/* A missing value gets the mean of the others. NULL unless the rest, and most, are numbers. */
static double *read_measurements(arena *memory, const sheet *samples, size_t column)
{
    double *values = missing_values(memory, samples->rows);
    running_mean known = {0};
    for (size_t i = 0; i < samples->rows; i++) {
        const char *field = sheet_field(samples, i, column);
        if (!field_is_missing(field)) {
            if (!field_to_number(field, samples->decimal_commas, &values[i])) {
                return NULL;
            }
            running_mean_add(&known, values[i]);
        }
    }
    for (size_t i = 0; i < samples->rows; i++) {
        values[i] = isnan(values[i]) ? known.mean : values[i];
    }
    return 2 * known.count > samples->rows ? values : NULL;
}

/* The samples that lack a value are one class, as they may all be of one batch. */
static grouping classes_of(arena *memory, const sheet *samples, size_t column)
{
    sheet filled = *samples;
    filled.fields = COPY(memory, const char *, samples->fields, samples->rows * samples->columns);
    for (size_t i = column; i < samples->rows * samples->columns; i += samples->columns) {
        filled.fields[i] = field_is_missing(filled.fields[i]) ? "none given" : filled.fields[i];
    }
    return group_by_column(memory, &filled, column, NULL);
}

/* Returns false for a column that says nothing, as one of names or of a single value does not. */
static bool read_variable(arena *memory, const workspace *shared, const exchange *rule,
                          size_t column, sheet_variable *read)
{
    const sheet *samples = shared->samples;
    const char *name = samples->column_names[column];
    if (column == samples->key || (samples->faults && samples->faults[column]) ||
        is_in_design(memory, shared->model, name) || restates_labels(samples, column, rule)) {
        return false;
    }
    *read = (sheet_variable){.classes = classes_of(memory, samples, column)};
    if (2 * read->classes.groups <= samples->rows) {
        return read->classes.groups > 1 && !renames_labels(name, &read->classes, rule);
    }
    read->values = read_measurements(memory, samples, column);
    return read->values != NULL;
}

static design with_variable(arena *memory, const design *model, const sheet_variable *added)
{
    if (!added->values) {
        return with_classes(memory, model, &added->classes);
    }
    const sparse_column slope = {.count = model->samples,
                                 .samples = all_positions(memory, model->samples),
                                 .values = added->values};
    return with_columns(memory, model, model->columns, &slope, 1);
}

static double overlap_with_test(arena *memory, const design *model, const design *null_model,
                                const sheet_variable *added)
{
    /* The vectors are only read. */
    const count_table tested = {
        .genes = model->tested, .samples = model->samples, .values = (double *)model->tested_basis};
    const design fuller = with_variable(memory, null_model, added);
    const residual_table fit = residuals_of(memory, &tested, NULL, &fuller, NULL, model->samples);
    const double df = (double)design_residual_df(&fit.model);
    return df < 2 ? 0
                  : 1 - mean_of(fit.squares, model->tested) *
                            (double)design_residual_df(null_model) / df;
}

column_review review_columns(arena *memory, const workspace *shared, const exchange *rule,
                             const count_table *logs)
{
    const design *model = shared->model;
    const design null_model = with_columns(memory, model, model->columns - model->tested, NULL, 0);
    column_review review = {0};
    double of_test = NOT_AVAILABLE;
    for (size_t column = 0; column < shared->samples->columns; column++) {
        arena scratch = {0};
        sheet_variable added;
        if (read_variable(&scratch, shared, rule, column, &added)) {
            review.examined++;
            column_fault found = {
                shared->samples->column_names[column], added.values != NULL,
                overlap_with_test(&scratch, model, &null_model, &added) >= LEAST_OVERLAP, 0};
            if (!found.coincides && logs) {
                of_test = isnan(of_test)
                              ? measure_resemblance(&scratch, logs, &null_model, model).correlation
                              : of_test;
                const design fuller = with_variable(&scratch, model, &added);
                const resemblance alike = measure_resemblance(&scratch, logs, model, &fuller);
                const bool is_better = alike.chance < MOST_CHANCE &&
                                       alike.correlation > fmax(of_test, LEAST_EXPLAINED);
                found.explained = is_better ? alike.correlation : 0;
            }
            if (found.coincides || found.explained > 0) {
                APPEND(memory, column_fault, review.faults, review.count, found);
            }
        }
        arena_free(&scratch);
    }
    return review;
}

bool some_column_matches(const workspace *shared, const exchange *rule, const size_t *label_of)
{
    arena scratch = {0};
    bool matches = false;
    for (size_t column = 0; column < shared->samples->columns && !matches; column++) {
        sheet_variable other;
        matches = read_variable(&scratch, shared, rule, column, &other) &&
                  other.classes.groups == rule->labels &&
                  grouping_is_within(&other.classes, label_of);
    }
    arena_free(&scratch);
    return matches;
}
