/* Contrasts: sums of coefficients' names, with numbers, * and /, and parentheses. */
#include "design/contrast.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DEPTH = 32
};

/* A linear form has a weight per name, and then a constant. The names are the columns, then the
 * baselines, whose coefficients are 0 by definition, and then the columns that no sample has. */
typedef struct {
    arena *memory;
    const value *written;
    const char *next;
    const formula *model;
    const char **names;
    size_t count;
    problem *why;
} parser;

static status refuse(const parser *state, const char *cause)
{
    return BAD_INPUT(state->why, state->written->at, "cannot use the contrast '%s': %s",
                     state->written->text, cause);
}

static char peek(parser *state)
{
    state->next += strspn(state->next, " \t");
    return *state->next;
}

static bool is_constant(const parser *state, const double *form)
{
    for (size_t i = 0; i < state->count; i++) {
        if (form[i] != 0) {
            return false;
        }
    }
    return true;
}

/* The longest name that comes next, or the number of names. A level may hold any character. */
static size_t find_name(const parser *state)
{
    size_t found = state->count;
    size_t longest = 0;
    for (size_t i = 1; i < state->count; i++) {
        const size_t length = strlen(state->names[i]);
        if (length > longest && strncasecmp(state->next, state->names[i], length) == 0 &&
            strchr(" \t+-*/)", state->next[length])) {
            found = i;
            longest = length;
        }
    }
    return found;
}

/* The interaction, such as a:b, of which a word names a combination; or NULL. Under ~ a * b, only
 * the combinations with no baseline level have a coefficient. */
static const char *crossed_factors(const parser *state, const char *word)
{
    const formula *model = state->model;
    term named = 0;
    bool are_all_terms = true;
    for (size_t i = 0; i < model->variable_count; i++) {
        const formula_variable *variable = &model->variables[i];
        if (variable_is_factor(variable) &&
            strstr(word, text_format(state->memory, "%s[", variable->label))) {
            named |= (term)1 << i;
            are_all_terms &= term_list_has(&model->terms, (term)1 << i);
        }
    }
    return __builtin_popcount(named) > 1 && are_all_terms && term_list_has(&model->terms, named)
               ? formula_term_name(state->memory, model, named)
               : NULL;
}

static status refuse_name(const parser *state)
{
    const char *word =
        text_format(state->memory, "%.*s", (int)strcspn(state->next, " +-*/)"), state->next);
    const char *crossed = crossed_factors(state, word);
    return refuse(
        state,
        text_format(
            state->memory, "'%s' is not a coefficient; %s", word,
            crossed ? text_format(state->memory,
                                  "to compare combinations of levels, give each its own mean by "
                                  "writing 0 + %s in the design, in place of those factors' terms",
                                  crossed)
                    : text_suggest(state->memory, word, state->names + 1, state->count - 1)));
}

static status read_sum(parser *state, size_t depth, double *form);

static status read_operand(parser *state, size_t depth, double *form)
{
    const char first = peek(state);
    const size_t name = find_name(state);
    if (name < state->count) {
        state->next += strlen(state->names[name]);
        form[name] = 1;
        return STATUS_OK;
    }
    if (isdigit((unsigned char)first) || first == '.') {
        char *end = NULL;
        form[state->count] = strtod(state->next, &end);
        state->next = end;
        return STATUS_OK;
    }
    if (first != '(') {
        return refuse_name(state);
    }
    state->next++;
    TRY(depth < MOST_DEPTH ? read_sum(state, depth + 1, form)
                           : refuse(state, "there are too many parentheses"));
    if (peek(state) != ')') {
        return refuse(state, "a ) is missing");
    }
    state->next++;
    return STATUS_OK;
}

static status read_product(parser *state, size_t depth, double *form)
{
    TRY(read_operand(state, depth, form));
    while (peek(state) == '*' || peek(state) == '/') {
        const bool divides = *state->next++ == '/';
        double *right = NEW(state->memory, double, state->count + 1);
        TRY(read_operand(state, depth, right));
        const bool by_right = is_constant(state, right);
        if (!by_right && (divides || !is_constant(state, form))) {
            return refuse(state, "coefficients can be multiplied and divided only by numbers");
        }
        const double factor = by_right ? right[state->count] : form[state->count];
        for (size_t i = 0; i <= state->count; i++) {
            form[i] = (by_right ? form[i] : right[i]) * (divides ? 1 / factor : factor);
        }
    }
    return STATUS_OK;
}

static status read_sum(parser *state, size_t depth, double *form)
{
    do {
        const double sign = peek(state) == '-' ? -1 : 1;
        state->next += *state->next == '-' || *state->next == '+';
        double *part = NEW(state->memory, double, state->count + 1);
        TRY(read_product(state, depth, part));
        for (size_t i = 0; i <= state->count; i++) {
            form[i] += sign * part[i];
        }
    } while (peek(state) == '+' || peek(state) == '-');
    return STATUS_OK;
}

/* Backquotes only mark names, which are known here without them. */
static char *unquoted(arena *memory, const char *written)
{
    text plain = text_start(memory);
    for (const char *c = written; *c; c++) {
        text_add_bytes(&plain, c, *c != '`');
    }
    return plain.chars;
}

static void add_name(parser *state, const char *name)
{
    APPEND(state->memory, const char *, state->names, state->count, unquoted(state->memory, name));
}

static void list_names(const model_matrix *matrix, parser *state)
{
    for (size_t i = 0; i < matrix->count; i++) {
        add_name(state, matrix->columns[i].name);
    }
    for (size_t i = 0; i < matrix->baseline_count; i++) {
        add_name(state, matrix->baselines[i].name);
    }
    for (size_t i = 0; i < matrix->empty_count; i++) {
        add_name(state, matrix->empty[i].name);
    }
}

/* Whoever names a baseline means levels rather than differences, as does whoever drops the
 * intercept of a main effect. A baseline that the user may not expect is never implied. */
static status check_family(const parser *state, const model_matrix *matrix, size_t position,
                           const double *form, double size)
{
    const model_baseline *baseline = &matrix->baselines[position];
    const double own = form[matrix->count + position];
    double total = own;
    bool is_main_effect = false;
    for (size_t j = 0; j < matrix->count; j++) {
        if (matrix->columns[j].family == baseline->family) {
            total += form[j];
            is_main_effect = __builtin_popcount(matrix->columns[j].source) == 1;
        }
    }
    const bool means_levels =
        own != 0 || !baseline->is_expected || (is_main_effect && matrix->written.drops_intercept);
    if (means_levels && fabs(total) > 1e-9 * size) {
        return refuse(
            state,
            text_format(
                state->memory,
                "the weights of %s and of the levels that are compared with it must add up to 0",
                baseline->name));
    }
    return STATUS_OK;
}

status contrast_parse(arena *memory, const model_matrix *matrix, const value *written,
                      double **weights, problem *why)
{
    parser state = {.memory = memory,
                    .written = written,
                    .model = &matrix->written,
                    .next = unquoted(memory, written->text),
                    .why = why};
    list_names(matrix, &state);
    double *form = NEW(memory, double, state.count + 1);
    TRY(read_sum(&state, 0, form));
    if (peek(&state)) {
        return refuse(&state, text_format(memory, "expected + or - at '%s'", state.next));
    }
    for (size_t i = matrix->count + matrix->baseline_count; i < state.count; i++) {
        if (form[i] != 0 && isfinite(form[i])) {
            return refuse(&state, text_format(memory, "no sample has %s", state.names[i]));
        }
    }
    double size = 0;
    for (size_t i = 0; i < matrix->count; i++) {
        size += fabs(form[i]);
    }
    if (form[state.count] != 0 || size == 0 || !isfinite(size)) {
        return refuse(&state, "it must weigh coefficients, with no constant added");
    }
    for (size_t i = 0; i < matrix->baseline_count; i++) {
        TRY(check_family(&state, matrix, i, form, size));
    }
    *weights = form;
    return STATUS_OK;
}
