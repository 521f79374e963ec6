#include "design/model_matrix.h"

#include "design/curves.h"
#include "design/groups.h"
#include "numeric/order.h"

static status check_baselines(arena *memory, const formula *written, const value *baselines,
                              problem *why)
{
    for (size_t i = 0; baselines && i < baselines->count; i++) {
        const value *key = baselines->entries[i].key;
        const char *names[MOST_VARIABLES];
        bool known = false;
        for (size_t j = 0; j < written->variable_count; j++) {
            names[j] = written->variables[j].label;
            known |= variable_is_factor(&written->variables[j]) &&
                     text_equal_ignoring_case(key->text, names[j]);
        }
        for (size_t j = 0; j < i; j++) {
            if (text_equal_ignoring_case(key->text, baselines->entries[j].key->text)) {
                return BAD_INPUT(why, key->at, "'%s' is given two baselines", key->text);
            }
        }
        if (!known) {
            return BAD_INPUT(why, key->at, "'%s' has a baseline but is no factor of the design; %s",
                             key->text,
                             text_suggest(memory, key->text, names, written->variable_count));
        }
    }
    return STATUS_OK;
}

static const char *baseline_of(const value *baselines, const char *name)
{
    for (size_t i = 0; baselines && i < baselines->count; i++) {
        if (text_equal_ignoring_case(baselines->entries[i].key->text, name)) {
            return baselines->entries[i].item->text;
        }
    }
    return NULL;
}

/* What one variable multiplies a term's columns by: a factor's levels, or a measurement's curves.
 */
typedef struct {
    model_column *columns;
    size_t count;
} column_list;

typedef struct {
    arena *memory;
    model_matrix *matrix;
    column_list of_variable[MOST_VARIABLES];
    sparse_column ones; /* for every sample */
    size_t families;
    origin at;
} expansion;

static column_list columns_of_factor(const expansion *state, const covariate *factor)
{
    arena *memory = state->memory;
    const grouping by_level =
        grouping_new(memory, state->matrix->samples, factor->levels, factor->level_of);
    const column_list levels = {NEW(memory, model_column, factor->levels), factor->levels};
    for (size_t level = 0; level < factor->levels; level++) {
        levels.columns[level] = (model_column){
            .name = text_format(memory, "%s[%s]", factor->name, factor->level_names[level]),
            .values = {.count = grouping_size(&by_level, level),
                       .samples = by_level.members + by_level.starts[level],
                       .values = state->ones.values}};
    }
    return levels;
}

static status columns_of_numbers(arena *memory, const sheet *samples,
                                 const formula_variable *variable, const double *x, origin at,
                                 column_list *made, problem *why)
{
    const size_t rows = samples->rows;
    const bool is_curve =
        variable->kind == VARIABLE_SPLINE || variable->kind == VARIABLE_POLYNOMIAL;
    const size_t count = is_curve ? (size_t)variable->argument : 1;
    double *values = COPY(memory, double, x, rows);
    for (size_t i = 0; variable->kind == VARIABLE_LOG && i < rows; i++) {
        if (x[i] <= 0) {
            return BAD_INPUT(why, sheet_origin(samples, i),
                             "sample '%s' has %s = %g, which has no logarithm",
                             sheet_name(samples, i), variable->column, x[i]);
        }
        values[i] = log(x[i]) / log(variable->argument);
    }
    if (is_curve) {
        values = (variable->kind == VARIABLE_SPLINE ? curves_spline
                                                    : curves_polynomial)(memory, x, rows, count);
    }
    if (!values) {
        return BAD_INPUT(
            why, at, "'%s' has too few distinct values for %s; ask for fewer degrees of freedom",
            variable->column, variable->label);
    }
    *made = (column_list){NEW(memory, model_column, count), count};
    for (size_t j = 0; j < count; j++) {
        made->columns[j] =
            (model_column){.name = is_curve ? text_format(memory, "%s[%zu]", variable->label, j + 1)
                                            : variable->label,
                           .values = sparse_column_of(memory, values + j * rows, rows)};
    }
    return STATUS_OK;
}

static status refuse_size(const expansion *state, problem *why)
{
    return BAD_INPUT(why, state->at, "the design has more than %d coefficients",
                     MOST_DESIGN_COLUMNS);
}

/* `enclosing` numbers the column by its levels of the fully coded variables. */
typedef struct {
    model_column column;
    size_t enclosing;
    bool has_baseline_level; /* of a factor that is coded by its differences */
} product;

static product multiply(const expansion *state, const product *before, const model_column *by)
{
    product made = *before;
    if (!*before->column.name) {
        made.column.name = by->name;
        made.column.values = by->values;
        return made;
    }
    made.column.name = text_format(state->memory, "%s:%s", before->column.name, by->name);
    made.column.values = sparse_product(state->memory, &before->column.values, &by->values);
    return made;
}

/* A factor drops its baseline only if the model has the rest of the term without it. */
static term coded_by_differences(const formula *written, term expanded)
{
    term coded = 0;
    for (size_t i = 0; i < written->variable_count; i++) {
        const term others = expanded & ~((term)1 << i);
        if (term_has(expanded, i) && variable_is_factor(&written->variables[i]) &&
            (!others || term_list_has(&written->terms, others))) {
            coded |= (term)1 << i;
        }
    }
    return coded;
}

/* Every product of the variables' columns, the first variable changing fastest. */
static status list_products(const expansion *state, term expanded, term by_differences,
                            product **products, size_t *count, problem *why)
{
    const model_matrix *matrix = state->matrix;
    *products =
        COPY(state->memory, product,
             (&(product){.column = {.name = "", .source = expanded, .values = state->ones}}), 1);
    *count = 1;
    for (size_t variable = 0; variable < matrix->written.variable_count; variable++) {
        const column_list *by = &state->of_variable[variable];
        if (!term_has(expanded, variable)) {
            continue;
        }
        /* Most of a nested term's products are empty, so there may be more of them than columns. */
        if (*count * by->count > (size_t)8 * MOST_DESIGN_COLUMNS) {
            return refuse_size(state, why);
        }
        product *next = NEW(state->memory, product, *count * by->count);
        for (size_t level = 0; level < by->count; level++) {
            for (size_t i = 0; i < *count; i++) {
                product *made = &next[level * *count + i];
                *made = multiply(state, &(*products)[i], &by->columns[level]);
                if (term_has(by_differences, variable)) {
                    made->has_baseline_level |= level == 0;
                } else {
                    made->enclosing = made->enclosing * by->count + level;
                }
            }
        }
        *products = next;
        *count *= by->count;
    }
    return STATUS_OK;
}

static bool has_only_factors(const formula *written, term expanded)
{
    bool all = true;
    for (size_t i = 0; i < written->variable_count; i++) {
        all &= !term_has(expanded, i) || variable_is_factor(&written->variables[i]);
    }
    return all;
}

static status expand_term(expansion *state, term expanded, problem *why)
{
    model_matrix *matrix = state->matrix;
    const term by_differences = coded_by_differences(&matrix->written, expanded);
    product *products = NULL;
    size_t count = 0;
    TRY(list_products(state, expanded, by_differences, &products, &count, why));

    /* A main effect or a term of combinations is one family, and a nested factor has one in each
     * group. */
    const bool is_combinations =
        by_differences == 0 && has_only_factors(&matrix->written, expanded);
    const bool has_families = is_combinations || __builtin_popcount(by_differences) == 1;
    size_t *families = NEW(state->memory, size_t, count);
    for (product *made = products; made < products + count; made++) {
        size_t *family = &families[is_combinations ? 0 : made->enclosing];
        const bool is_absent = made->column.values.count == 0;
        if (has_families && *family == 0 && !is_absent) {
            *family = ++state->families;
            const model_baseline baseline = {made->column.name, expanded, *family,
                                             made->has_baseline_level};
            APPEND(state->memory, model_baseline, matrix->baselines, matrix->baseline_count,
                   baseline);
        } else if (is_absent && !made->has_baseline_level) {
            APPEND(state->memory, model_column, matrix->empty, matrix->empty_count, made->column);
        } else if (!made->has_baseline_level) {
            made->column.family = *family;
            APPEND(state->memory, model_column, matrix->columns, matrix->count, made->column);
        }
    }
    if (matrix->count > MOST_DESIGN_COLUMNS) {
        return refuse_size(state, why);
    }
    return STATUS_OK;
}

status model_variable_read(arena *memory, const sheet *samples, const formula_variable *variable,
                           const char *baseline, origin at, covariate *read, problem *why)
{
    if (!variable_is_factor(variable)) {
        return covariate_read_numbers(memory, samples, variable->column, at, read, why);
    }
    TRY(covariate_read_factor(memory, samples, variable->column, baseline, at, read, why));
    return variable->kind == VARIABLE_PLAIN
               ? covariate_refuse_doubtful(memory, samples, read, at, why)
               : STATUS_OK;
}

static status read_variable(expansion *state, const sheet *samples, const value *baselines,
                            size_t position, problem *why)
{
    arena *memory = state->memory;
    const formula_variable *variable = &state->matrix->written.variables[position];
    covariate *read = &state->matrix->covariates[position];
    TRY(model_variable_read(memory, samples, variable, baseline_of(baselines, variable->column),
                            state->at, read, why));
    if (!variable_is_factor(variable)) {
        return columns_of_numbers(memory, samples, variable, read->values, state->at,
                                  &state->of_variable[position], why);
    }
    if (read->levels > MOST_DESIGN_COLUMNS) {
        return refuse_size(state, why);
    }
    state->of_variable[position] = columns_of_factor(state, read);
    return STATUS_OK;
}

static status read_subjects(const expansion *state, const sheet *samples, problem *why)
{
    const formula *written = &state->matrix->written;
    covariate *subjects = NEW(state->memory, covariate, 1);
    TRY(covariate_read_factor(state->memory, samples, written->subject, NULL, state->at, subjects,
                              why));
    if (subjects->levels == samples->rows) {
        return BAD_INPUT(
            why, state->at,
            "no two samples have the same %s, so there are no repeated measures; drop (1 | %s)",
            written->subject, written->subject);
    }
    if (formula_find_column(written, written->subject) < written->variable_count) {
        return BAD_INPUT(why, state->at, "'%s' cannot be both a term and (1 | %s)",
                         written->subject, written->subject);
    }
    state->matrix->subjects = subjects;
    return STATUS_OK;
}

status model_matrix_build(arena *memory, const sheet *samples, const value *written,
                          const value *baselines, model_matrix *matrix, problem *why)
{
    *matrix = (model_matrix){.samples = samples->rows};
    const formula *parsed = &matrix->written;
    expansion state = {
        .memory = memory,
        .matrix = matrix,
        .ones = sparse_column_of(memory, repeated(memory, 1, samples->rows), samples->rows),
        .at = written->at};
    TRY(formula_parse(memory, written->text, written->at, &matrix->written, why));
    TRY(check_baselines(memory, parsed, baselines, why));
    for (size_t i = 0; i < parsed->variable_count; i++) {
        TRY(read_variable(&state, samples, baselines, i, why));
    }
    TRY(parsed->subject ? read_subjects(&state, samples, why) : STATUS_OK);

    const model_column intercept = {.name = "intercept", .values = state.ones};
    APPEND(memory, model_column, matrix->columns, matrix->count, intercept);
    bool has_levels = false;
    for (size_t i = 0; i < parsed->terms.count; i++) {
        TRY(expand_term(&state, parsed->terms.items[i], why));
        has_levels |= has_only_factors(parsed, parsed->terms.items[i]);
    }
    /* With a term of factors, "~ 0 + ..." is the same model as with an intercept. */
    if (parsed->drops_intercept && !has_levels) {
        return BAD_INPUT(why, written->at, "a design with no intercept needs a factor of its own");
    }
    return STATUS_OK;
}
