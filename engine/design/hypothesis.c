#include "design/hypothesis.h"

#include "design/contrast.h"

#include <gsl/gsl_statistics_double.h>
#include <string.h>

/* A test may name a curve by its column alone, if the model has no other use of that column. */
static size_t find_variable(const formula *model, const formula_variable *named)
{
    size_t by_column = model->variable_count;
    size_t uses = 0;
    for (size_t i = 0; i < model->variable_count; i++) {
        if (text_equal_ignoring_case(named->label, model->variables[i].label)) {
            return i;
        }
        if (text_equal_ignoring_case(named->label, model->variables[i].column)) {
            by_column = i;
            uses++;
        }
    }
    return uses == 1 ? by_column : model->variable_count;
}

char *hypothesis_as_test(arena *memory, const formula *model, term tested)
{
    text words = text_start(memory);
    for (size_t i = 0; i < model->variable_count; i++) {
        const formula_variable *variable = &model->variables[i];
        const formula_variable by_column = {.label = variable->column};
        if (term_has(tested, i)) {
            text_add_format(&words, "%s`%s`", words.length ? ":" : "",
                            find_variable(model, &by_column) == i ? variable->column
                                                                  : variable->label);
        }
    }
    return words.chars;
}

/* 0 if the model has no such term. */
static term find_term(const formula *model, const formula *named, term wanted)
{
    term found = 0;
    for (size_t i = 0; i < named->variable_count; i++) {
        if (term_has(wanted, i)) {
            found |= (term)1 << find_variable(model, &named->variables[i]);
        }
    }
    return term_list_has(&model->terms, found) ? found : 0;
}

static status find_tested_terms(arena *memory, const formula *model, const value *test,
                                term_list *tested, problem *why)
{
    formula named;
    TRY(formula_parse(memory, test->text, test->at, &named, why));
    const char *unknown = named.terms.count == 0 || named.subject ? test->text : NULL;
    for (size_t i = 0; i < named.terms.count && !unknown; i++) {
        const term found = find_term(model, &named, named.terms.items[i]);
        if (found == 0) {
            unknown = formula_term_name(memory, &named, named.terms.items[i]);
        } else if (!term_list_has(tested, found)) {
            tested->items[tested->count++] = found;
        }
    }
    if (!unknown) {
        return STATUS_OK;
    }
    const char **names = NEW(memory, const char *, model->terms.count);
    for (size_t i = 0; i < model->terms.count; i++) {
        names[i] = formula_term_name(memory, model, model->terms.items[i]);
    }
    return BAD_INPUT(why, test->at, "'%s' is not a term of the design; %s", unknown,
                     text_suggest(memory, unknown, names, model->terms.count));
}

/* Moves the columns of the chosen terms to the end, and counts them. */
static void move_last(arena *memory, model_matrix *matrix, hypothesis *chosen)
{
    model_column *moved = NEW(memory, model_column, matrix->count);
    size_t moved_count = 0;
    size_t kept_count = 0;
    for (size_t i = 0; i < matrix->count; i++) {
        if (term_list_has(&chosen->terms, matrix->columns[i].source)) {
            moved[moved_count++] = matrix->columns[i];
        } else {
            matrix->columns[kept_count++] = matrix->columns[i];
        }
    }
    memcpy(matrix->columns + kept_count, moved, moved_count * sizeof *moved);
    chosen->df = moved_count;
}

/* Changes the columns, within their span, so that the last coefficient is the contrast. */
static void isolate_contrast(arena *memory, model_matrix *matrix, const double *weights,
                             const char *name)
{
    size_t pivot = 0;
    for (size_t j = 1; j < matrix->count; j++) {
        pivot = fabs(weights[j]) > fabs(weights[pivot]) ? j : pivot;
    }
    const size_t samples = matrix->samples;
    double *unit = NEW(memory, double, samples);
    double *values = NEW(memory, double, samples);
    sparse_column_expand(&matrix->columns[pivot].values, samples, unit);
    for (size_t i = 0; i < samples; i++) {
        unit[i] /= weights[pivot];
    }
    for (size_t j = 1; j < matrix->count; j++) {
        if (j == pivot || weights[j] == 0) {
            continue;
        }
        sparse_column_expand(&matrix->columns[j].values, samples, values);
        for (size_t i = 0; i < samples; i++) {
            values[i] -= weights[j] * unit[i];
        }
        matrix->columns[j].values = sparse_column_of(memory, values, samples);
    }
    model_column isolated = matrix->columns[pivot];
    isolated.name = name;
    isolated.values = sparse_column_of(memory, unit, samples);
    memmove(matrix->columns + pivot, matrix->columns + pivot + 1,
            (matrix->count - pivot - 1) * sizeof(model_column));
    matrix->columns[matrix->count - 1] = isolated;
}

static void list_weighed_terms(const model_matrix *matrix, const double *weights, term_list *terms)
{
    for (size_t j = 0; j < matrix->count; j++) {
        if (weights[j] != 0 && !term_list_has(terms, matrix->columns[j].source)) {
            terms->items[terms->count++] = matrix->columns[j].source;
        }
    }
}

/* The first subject of one group is not in another. */
static bool is_nested(const model_matrix *matrix, size_t variable)
{
    bool found = false;
    for (size_t i = 0; i < matrix->baseline_count; i++) {
        found |=
            term_has(matrix->baselines[i].source, variable) && !matrix->baselines[i].is_expected;
    }
    return found;
}

/* The value of a variable at which its columns are 0. */
static const char *origin_of(arena *memory, const model_matrix *matrix, size_t variable)
{
    const covariate *read = &matrix->covariates[variable];
    switch (matrix->written.variables[variable].kind) {
    case VARIABLE_NUMERIC:
        return "0";
    case VARIABLE_LOG:
        return "1";
    case VARIABLE_SPLINE:
        return text_from_number(memory, gsl_stats_min(read->values, 1, matrix->samples));
    case VARIABLE_POLYNOMIAL:
        return "averaged over the samples";
    default:
        return is_nested(matrix, variable) ? "each group's first" : read->level_names[0];
    }
}

/* A part of an interaction holds only at the baseline of its other parts, unless the interaction is
 * tested with it. */
static const char *describe_conditions(arena *memory, const model_matrix *matrix,
                                       const term_list *tested)
{
    const formula *written = &matrix->written;
    term others = 0;
    for (size_t i = 0; i < written->terms.count; i++) {
        const term whole = written->terms.items[i];
        for (size_t j = 0; j < tested->count && !term_list_has(tested, whole); j++) {
            others |=
                (whole & tested->items[j]) == tested->items[j] ? whole & ~tested->items[j] : 0;
        }
    }
    text words = text_start(memory);
    for (size_t i = 0; i < written->variable_count; i++) {
        if (term_has(others, i)) {
            text_add_format(&words, " %s %s is %s", words.length ? "and" : "where",
                            written->variables[i].column, origin_of(memory, matrix, i));
        }
    }
    return words.chars;
}

/* The coefficient a[x]:b[y] of ~ a * b is easily taken for the mean of those samples. */
static const char *describe_interactions(arena *memory, const model_matrix *matrix,
                                         const term_list *weighed)
{
    const formula *written = &matrix->written;
    text words = text_start(memory);
    for (size_t i = 0; i < weighed->count; i++) {
        const term whole = weighed->items[i];
        text baselines = text_start(memory);
        for (size_t j = 0; j < written->variable_count; j++) {
            if (term_has(whole, j) && variable_is_factor(&written->variables[j]) &&
                term_list_has(&written->terms, whole & ~((term)1 << j))) {
                text_add_format(&baselines, "%s%s is %s", baselines.length ? " and " : "",
                                written->variables[j].column, origin_of(memory, matrix, j));
            }
        }
        if (baselines.length > 0) {
            text_add_format(&words, "; the coefficients of %s are differences from where %s",
                            formula_term_name(memory, written, whole), baselines.chars);
        }
    }
    return words.chars;
}

static const char *describe_topic(arena *memory, const model_matrix *matrix,
                                  const term_list *tested, size_t df)
{
    text words = text_start(memory);
    for (size_t i = 0; i < tested->count; i++) {
        text_add_format(&words, "%s%s", i > 0 ? " and " : "",
                        formula_term_name(memory, &matrix->written, tested->items[i]));
    }
    if (df > 1) {
        text_add_format(&words, "%s on %zu degrees of freedom",
                        tested->count > 1 ? " together," : "", df);
    }
    text_add(&words, describe_conditions(memory, matrix, tested));
    return words.chars;
}

/* Of the last column's coefficient. */
static const char *describe_direction(arena *memory, const model_matrix *matrix)
{
    const model_column *column = &matrix->columns[matrix->count - 1];
    if (__builtin_popcount(column->source) > 1) {
        return column->name;
    }
    const covariate *only = &matrix->covariates[__builtin_ctz(column->source)];
    return only->values
               ? "the change per unit"
               : text_format(memory, "%s over %s", only->level_names[1], only->level_names[0]);
}

static const covariate *last_factor(arena *memory, const model_matrix *matrix, term tested)
{
    const covariate *factor = NULL;
    for (size_t i = 0; i < matrix->written.variable_count; i++) {
        if (term_has(tested, i) && variable_is_factor(&matrix->written.variables[i])) {
            factor = COPY(memory, covariate, &matrix->covariates[i], 1);
        }
    }
    return factor;
}

static status choose_contrast(arena *memory, const value *contrast, model_matrix *matrix,
                              hypothesis *chosen, problem *why)
{
    double *weights = NULL;
    TRY(contrast_parse(memory, matrix, contrast, &weights, why));
    list_weighed_terms(matrix, weights, &chosen->terms);
    isolate_contrast(memory, matrix, weights, contrast->text);
    chosen->df = 1;
    const char *conditions = describe_conditions(memory, matrix, &chosen->terms);
    chosen->topic = text_format(memory, "the contrast %s%s", contrast->text, conditions);
    chosen->words = text_format(memory, "a contrast%s: log2fc is %s%s", conditions, contrast->text,
                                describe_interactions(memory, matrix, &chosen->terms));
    return STATUS_OK;
}

status hypothesis_choose(arena *memory, const value *test, const value *contrast, origin at,
                         model_matrix *matrix, hypothesis *chosen, problem *why)
{
    const formula *written = &matrix->written;
    *chosen = (hypothesis){.words = "nothing", .topic = "nothing"};
    if (contrast && test) {
        return BAD_INPUT(why, contrast->at, "give a term to test or a contrast, not both");
    }
    if (contrast) {
        return choose_contrast(memory, contrast, matrix, chosen, why);
    }
    if (test) {
        TRY(find_tested_terms(memory, written, test, &chosen->terms, why));
    } else if (written->terms.count > 0) {
        chosen->terms.items[chosen->terms.count++] = written->terms.items[written->terms.count - 1];
    } else {
        return STATUS_OK;
    }
    const term last = chosen->terms.items[chosen->terms.count - 1];
    move_last(memory, matrix, chosen);
    if (chosen->df == 0) {
        return BAD_INPUT(why, at, "%s cannot be tested: no sample has %s",
                         formula_term_name(memory, written, last),
                         matrix->empty_count > 0 ? matrix->empty[matrix->empty_count - 1].name
                                                 : "a second level of it");
    }
    chosen->topic = describe_topic(memory, matrix, &chosen->terms, chosen->df);
    chosen->words = chosen->df > 1 ? chosen->topic
                                   : text_format(memory, "%s: log2fc is %s", chosen->topic,
                                                 describe_direction(memory, matrix));
    chosen->factor = last_factor(memory, matrix, last);
    return STATUS_OK;
}
