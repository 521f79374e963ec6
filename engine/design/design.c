#include "design/design.h"

#include "design/compared_samples.h"
#include "design/conditions.h"
#include "design/hypothesis.h"
#include "design/model_matrix.h"
#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"

#include <math.h>

static void back_substitute(const double *triangle, size_t stride, size_t size, double *x)
{
    for (size_t j = size; j-- > 0;) {
        const double *row = triangle + j * stride;
        x[j] = (x[j] - dot(row + j + 1, x + j + 1, size - j - 1)) / row[j];
    }
}

static status refuse_confounded(arena *memory, const model_matrix *matrix, const double *triangle,
                                size_t column, origin at, problem *why)
{
    const size_t count = matrix->count;
    double *weights = NEW(memory, double, count);
    for (size_t j = 0; j < column; j++) {
        weights[j] = triangle[j * count + column];
    }
    const double size = length_of(weights, count);
    back_substitute(triangle, count, column, weights);
    const char **names = NEW(memory, const char *, count);
    size_t named = 0;
    for (size_t j = 0; j < column; j++) {
        if (fabs(weights[j] * triangle[j * count + j]) > 1e-7 * size) {
            names[named++] = matrix->columns[j].name;
        }
    }
    return BAD_INPUT(why, at, "the design cannot be fitted: %s is confounded with %s",
                     matrix->columns[column].name, text_join(memory, names, named, ", "));
}

static status refuse_all_but_confounded(origin at, problem *why)
{
    return BAD_INPUT(why, at, "the design cannot be fitted: its terms are all but confounded");
}

/* `first` is as for span_decompose. Only if it is 0 does a refusal name the columns. */
static status decompose(arena *memory, const model_matrix *matrix, size_t first, origin at,
                        design *built, problem *why)
{
    const size_t count = matrix->count;
    sparse_column *columns = NEW(memory, sparse_column, count);
    for (size_t j = 0; j < count; j++) {
        columns[j] = matrix->columns[j].values;
    }
    built->matrix = (sparse_matrix){matrix->samples, count, columns};
    const size_t size = count - first;
    double *basis = NEW(memory, double, (size * matrix->samples));
    double *triangle = NEW(memory, double, (size * size));
    const size_t independent = span_decompose(built->matrix, first, basis, triangle);
    if (independent < count) {
        return first == 0 ? refuse_confounded(memory, matrix, triangle, independent, at, why)
                          : refuse_all_but_confounded(at, why);
    }
    built->tested_basis = basis;
    built->triangle = triangle;
    return STATUS_OK;
}

static sparse_matrix select_rows(arena *memory, sparse_matrix whole, const size_t *rows,
                                 size_t count)
{
    sparse_column *columns = NEW(memory, sparse_column, whole.count);
    double *all = NEW(memory, double, whole.samples);
    double *some = NEW(memory, double, count);
    for (size_t j = 0; j < whole.count; j++) {
        sparse_column_expand(&whole.columns[j], whole.samples, all);
        gather_numbers(all, rows, count, some);
        columns[j] = sparse_column_of(memory, some, count);
    }
    return (sparse_matrix){count, whole.count, columns};
}

design design_part(arena *memory, const design *model, size_t columns, const size_t *rows,
                   size_t count)
{
    arena scratch = {0};
    const sparse_matrix first = {model->samples, columns, model->matrix.columns};
    design part = {
        .formula = model->formula, .samples = count, .subjects = rows ? NULL : model->subjects};
    part.blocked = blocked_model_new(
        memory, rows ? select_rows(&scratch, first, rows, count) : first, 0, !part.subjects);
    part.columns = blocked_columns(&part.blocked);
    arena_free(&scratch);
    return part;
}

static char *describe_model(arena *memory, const char *written, const model_matrix *matrix)
{
    text words = text_start(memory);
    text_add(&words, written);
    for (size_t i = 0; i < matrix->written.variable_count; i++) {
        text_add_format(&words, "; %s",
                        covariate_describe(memory, &matrix->covariates[i], matrix->samples));
    }
    if (matrix->subjects) {
        text_add_format(&words, "; %s: %zu subjects", matrix->subjects->name,
                        matrix->subjects->levels);
    }
    if (matrix->empty_count > 0) {
        text_add_format(&words, "; left out, as no sample has it: %s", matrix->empty[0].name);
    }
    if (matrix->empty_count > 1) {
        text_add_format(&words, " and %zu more", matrix->empty_count - 1);
    }
    return words.chars;
}

static void set_groups(const covariate *factor, design *built)
{
    built->groups = factor->levels;
    built->group_of = factor->level_of;
    built->group_names = factor->level_names;
    built->group_sizes = factor->level_sizes;
}

status design_build(arena *memory, const sheet *samples, design_request request, design *built,
                    problem *why)
{
    model_matrix matrix;
    TRY(model_matrix_build(memory, samples, request.formula, request.baselines, &matrix, why));
    *built = (design){.formula = request.formula->text,
                      .samples = samples->rows,
                      .columns = matrix.count,
                      .column_names = NEW(memory, const char *, matrix.count),
                      .description = describe_model(memory, request.formula->text, &matrix),
                      .subjects = matrix.subjects};
    const origin at = request.formula->at;
    model_matrix as_written = matrix;
    as_written.columns = COPY(memory, model_column, matrix.columns, matrix.count);
    hypothesis chosen;
    status outcome =
        hypothesis_choose(memory, request.test, request.contrast, at, &matrix, &chosen, why);
    if (outcome == STATUS_OK) {
        outcome = decompose(memory, &matrix, matrix.count - chosen.df, at, built, why);
    }
    if (outcome != STATUS_OK) {
        /* Confounding is the first thing to mend, and is told in the user's own columns. */
        TRY(decompose(memory, &as_written, 0, at, built, why));
        return outcome;
    }
    built->request = request;
    if (!request.test && !request.contrast && chosen.terms.count > 0) {
        built->request.test =
            value_scalar(memory, hypothesis_as_test(memory, &matrix.written, chosen.terms.items[0]),
                         request.formula->at);
    }
    built->tested = chosen.df;
    built->hypothesis = chosen.words;
    built->topic = chosen.topic;
    built->tested_factor = chosen.factor;
    built->conditions = conditions_of(memory, &matrix, &chosen.terms);
    if (chosen.factor && matrix.written.variable_count == 1) {
        set_groups(chosen.factor, built);
    }
    for (size_t j = 0; j < matrix.count; j++) {
        built->column_names[j] = matrix.columns[j].name;
    }
    built->blocked = blocked_model_new(memory, built->matrix, built->tested, !built->subjects);
    if (blocked_columns(&built->blocked) < built->columns) {
        return refuse_all_but_confounded(at, why);
    }
    if (built->tested > 0) {
        built->is_compared = compared_samples(memory, &matrix, &chosen.terms, built->matrix.columns,
                                              built->tested_basis, built->tested);
    }
    return STATUS_OK;
}

static const value *baselines_in(arena *memory, const formula *written, const value *baselines)
{
    value *kept = value_new(memory, VALUE_MAP, baselines->at);
    for (size_t i = 0; i < baselines->count; i++) {
        const value_entry baseline = baselines->entries[i];
        if (formula_find_column(written, baseline.key->text) < written->variable_count) {
            value_append(memory, kept, baseline.key, baseline.item);
        }
    }
    return kept;
}

status design_with_formula(arena *memory, const sheet *samples, const design *model,
                           const value *other, design *built, problem *why)
{
    design_request request = model->request;
    request.formula = other;
    if (request.test) {
        request.test = value_scalar(memory, request.test->text, other->at);
    }
    if (request.baselines) {
        formula written;
        TRY(formula_parse(memory, other->text, other->at, &written, why));
        request.baselines = baselines_in(memory, &written, request.baselines);
    }
    return design_build(memory, samples, request, built, why);
}

void design_to_coefficients(const design *model, double *coordinates)
{
    back_substitute(model->triangle, model->tested, model->tested, coordinates);
}
