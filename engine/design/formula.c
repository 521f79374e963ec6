#include "design/formula.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_DEPTH = 16
};

static const char ends_a_name[] = " \t\r\n~+-*:()/^|`,";

typedef struct {
    arena *memory;
    const char *written;
    const char *next;
    origin at;
    size_t depth;
    formula *parsed;
    problem *why;
} parser;

static status refuse(const parser *state, const char *cause)
{
    return BAD_INPUT(state->why, state->at, "cannot read the formula '%s': %s %s%s%s",
                     state->written, cause, *state->next ? "at '" : "at its end", state->next,
                     *state->next ? "'" : "");
}

static bool accept(parser *state, const char *token)
{
    state->next += strspn(state->next, " \t\r\n");
    const bool found = text_starts_with(state->next, token);
    state->next += found ? strlen(token) : 0;
    return found;
}

bool term_list_has(const term_list *terms, term wanted)
{
    for (size_t i = 0; i < terms->count; i++) {
        if (terms->items[i] == wanted) {
            return true;
        }
    }
    return false;
}

static status add_term(const parser *state, term added, term_list *terms)
{
    if (!term_list_has(terms, added)) {
        if (terms->count == MOST_TERMS) {
            return refuse(state, "there are too many terms");
        }
        terms->items[terms->count++] = added;
    }
    return STATUS_OK;
}

/* Adds each of `added`, joined with the variables of `with`. */
static status add_terms(const parser *state, const term_list *added, term with, term_list *terms)
{
    for (size_t i = 0; i < added->count; i++) {
        TRY(add_term(state, added->items[i] | with, terms));
    }
    return STATUS_OK;
}

static status read_name(parser *state, const char **name)
{
    const bool quoted = accept(state, "`");
    const size_t length = strcspn(state->next, quoted ? "`" : ends_a_name);
    if (length == 0 || (quoted && state->next[length] != '`')) {
        return refuse(state, "expected a column's name");
    }
    *name = text_format(state->memory, "%.*s", (int)length, state->next);
    state->next += length + quoted;
    return STATUS_OK;
}

static status expect(parser *state, const char *token)
{
    return accept(state, token) ? STATUS_OK
                                : refuse(state, text_format(state->memory, "expected %s", token));
}

typedef struct {
    const char *name;
    variable_kind kind;
    double base;         /* of a log */
    const char *keyword; /* of its second argument, if it has one */
} known_function;

static const known_function functions[] = {
    {"numeric", VARIABLE_NUMERIC, 0, NULL},    {"as.numeric", VARIABLE_NUMERIC, 0, NULL},
    {"factor", VARIABLE_FACTOR, 0, NULL},      {"as.factor", VARIABLE_FACTOR, 0, NULL},
    {"log", VARIABLE_LOG, M_E, NULL},          {"log2", VARIABLE_LOG, 2, NULL},
    {"log10", VARIABLE_LOG, 10, NULL},         {"ns", VARIABLE_SPLINE, 0, "df"},
    {"poly", VARIABLE_POLYNOMIAL, 0, "degree"}};

static status read_size(parser *state, const char *keyword, double *size)
{
    enum {
        MOST_SIZE = 20
    };
    if (!accept(state, ",")) {
        return refuse(state, text_format(state->memory, "expected a comma and the %s", keyword));
    }
    if (accept(state, keyword)) {
        TRY(expect(state, "="));
    }
    char *end = NULL;
    *size = strtod(state->next, &end);
    if (!(*size >= 1 && *size <= (double)MOST_SIZE) || *size != floor(*size)) {
        return refuse(state,
                      text_format(state->memory, "the %s must be a whole number from 1 to %d",
                                  keyword, MOST_SIZE));
    }
    state->next = end;
    return STATUS_OK;
}

/* After the function's name and its opening parenthesis. */
static status read_call(parser *state, const char *name, formula_variable *read)
{
    const char *names[COUNT_OF(functions)];
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        names[i] = functions[i].name;
    }
    const size_t position = text_find(name, names, COUNT_OF(names));
    if (position == COUNT_OF(names)) {
        return refuse(
            state,
            text_format(
                state->memory,
                "'%s' is no function (%s; a column with parentheses in its name needs backquotes)",
                name, text_suggest(state->memory, name, names, COUNT_OF(names))));
    }
    const known_function *called = &functions[position];
    *read = (formula_variable){.kind = called->kind, .argument = called->base};
    TRY(read_name(state, &read->column));
    read->label = read->column;
    if (called->keyword) {
        TRY(read_size(state, called->keyword, &read->argument));
        read->label = text_format(state->memory, "%s(%s, %g)", name, read->column, read->argument);
    } else if (called->kind == VARIABLE_LOG) {
        read->label = text_format(state->memory, "%s(%s)", name, read->column);
    }
    return expect(state, ")");
}

static status add_variable(parser *state, formula_variable read, term_list *terms)
{
    formula *parsed = state->parsed;
    size_t position = 0;
    while (position < parsed->variable_count &&
           !text_equal_ignoring_case(parsed->variables[position].label, read.label)) {
        position++;
    }
    if (position == MOST_VARIABLES) {
        return refuse(state, "there are too many variables");
    }
    formula_variable *known = &parsed->variables[position];
    if (position == parsed->variable_count) {
        *known = read;
        parsed->variable_count++;
    } else if (variable_is_factor(known) != variable_is_factor(&read)) {
        return refuse(state, "a column is numeric in one place and a factor in another");
    } else if (read.kind == VARIABLE_FACTOR) {
        known->kind = VARIABLE_FACTOR;
    }
    return add_term(state, (term)1 << position, terms);
}

static status read_variable(parser *state, term_list *terms)
{
    (void)accept(state, "splines::");
    const char *name = NULL;
    TRY(read_name(state, &name));
    if (text_equal(name, "0") || text_equal(name, "1")) {
        state->parsed->drops_intercept = name[0] == '0';
        return STATUS_OK;
    }
    formula_variable read = {.column = name, .label = name, .kind = VARIABLE_PLAIN};
    if (accept(state, "(")) {
        TRY(read_call(state, name, &read));
    }
    return add_variable(state, read, terms);
}

/* The operators, loosest first. */
typedef enum {
    LEVEL_SUM,
    LEVEL_CROSS, /* with * or / */
    LEVEL_INTERACTION,
    LEVEL_OPERAND
} precedence;

static status read_terms(parser *state, precedence level, term_list *terms);

static status read_operand(parser *state, term_list *terms)
{
    if (!accept(state, "(")) {
        return read_variable(state, terms);
    }
    if (++state->depth > MOST_DEPTH) {
        return refuse(state, "there are too many parentheses");
    }
    TRY(read_terms(state, LEVEL_SUM, terms));
    state->depth--;
    if (accept(state, "|")) {
        return refuse(state, "the only random effect is (1 | subject), added with +");
    }
    return expect(state, ")");
}

static status combine(const parser *state, char sign, const term_list *right, term_list *terms)
{
    const term_list left = *terms;
    if (sign == '/') {
        term enclosing = 0;
        for (size_t i = 0; i < left.count; i++) {
            enclosing |= left.items[i];
        }
        return add_terms(state, right, enclosing, terms);
    }
    if (sign == ':') {
        terms->count = 0;
    } else {
        TRY(add_terms(state, right, 0, terms));
    }
    for (size_t i = 0; i < left.count; i++) {
        TRY(add_terms(state, right, left.items[i], terms));
    }
    return STATUS_OK;
}

/* Takes "(1 |" if that is what comes next. */
static bool accept_subject(parser *state)
{
    const char *start = state->next;
    if (accept(state, "(") && accept(state, "1") && accept(state, "|")) {
        return true;
    }
    state->next = start;
    return false;
}

static status read_summand(parser *state, bool is_subtracted, term_list *terms)
{
    if (is_subtracted) {
        state->parsed->drops_intercept = true;
        return accept(state, "1")
                   ? STATUS_OK
                   : refuse(state,
                            "only 1 can be subtracted; put a name that has a - in backquotes");
    }
    if (state->depth == 0 && accept_subject(state)) {
        if (state->parsed->subject) {
            return refuse(state, "there can be only one (1 | subject)");
        }
        TRY(read_name(state, &state->parsed->subject));
        return expect(state, ")");
    }
    term_list added;
    TRY(read_terms(state, LEVEL_CROSS, &added));
    return add_terms(state, &added, 0, terms);
}

static status read_sum(parser *state, term_list *terms)
{
    TRY(read_summand(state, accept(state, "-"), terms));
    for (;;) {
        const bool is_added = accept(state, "+");
        const bool is_subtracted = accept(state, "-");
        if (!is_added && !is_subtracted) {
            return STATUS_OK;
        }
        TRY(read_summand(state, is_subtracted, terms));
    }
}

static status read_terms(parser *state, precedence level, term_list *terms)
{
    terms->count = 0;
    if (level == LEVEL_SUM) {
        return read_sum(state, terms);
    }
    if (level == LEVEL_OPERAND) {
        return read_operand(state, terms);
    }
    TRY(read_terms(state, level + 1, terms));
    while (level == LEVEL_CROSS ? accept(state, "*") || accept(state, "/") : accept(state, ":")) {
        const char sign = state->next[-1];
        term_list right;
        TRY(read_terms(state, level + 1, &right));
        TRY(combine(state, sign, &right, terms));
    }
    return STATUS_OK;
}

status formula_parse(arena *memory, const char *written, origin at, formula *parsed, problem *why)
{
    *parsed = (formula){0};
    parser state = {.memory = memory,
                    .written = written,
                    .next = written,
                    .at = at,
                    .parsed = parsed,
                    .why = why};
    (void)accept(&state, "~");
    TRY(read_terms(&state, LEVEL_SUM, &parsed->terms));
    (void)accept(&state, "");
    return *state.next ? refuse(&state, "expected +, * or :") : STATUS_OK;
}

size_t formula_find_column(const formula *parsed, const char *column)
{
    size_t position = 0;
    while (position < parsed->variable_count &&
           !text_equal_ignoring_case(parsed->variables[position].column, column)) {
        position++;
    }
    return position;
}

const char *formula_quote(arena *memory, const char *name)
{
    return strpbrk(name, ends_a_name) ? text_format(memory, "`%s`", name) : name;
}

char *formula_term_name(arena *memory, const formula *parsed, term named)
{
    text name = text_start(memory);
    for (size_t i = 0; i < parsed->variable_count; i++) {
        if (term_has(named, i)) {
            text_add_format(&name, "%s%s", name.length ? ":" : "", parsed->variables[i].label);
        }
    }
    return name.chars;
}

static char *spell_variable(arena *memory, const formula_variable *variable)
{
    const char *column = formula_quote(memory, variable->column);
    const double argument = variable->argument;
    switch (variable->kind) {
    case VARIABLE_NUMERIC:
        return text_format(memory, "numeric(%s)", column);
    case VARIABLE_LOG:
        return argument == floor(argument) ? text_format(memory, "log%g(%s)", argument, column)
                                           : text_format(memory, "log(%s)", column);
    case VARIABLE_SPLINE:
        return text_format(memory, "ns(%s, %g)", column, argument);
    case VARIABLE_POLYNOMIAL:
        return text_format(memory, "poly(%s, %g)", column, argument);
    default:
        return text_format(memory, "factor(%s)", column);
    }
}

char *formula_spell(arena *memory, const formula *parsed)
{
    text words = text_start(memory);
    text_add(&words, parsed->drops_intercept ? "~ 0" : "~");
    for (size_t i = 0; i < parsed->terms.count; i++) {
        const char *separator = i > 0 || parsed->drops_intercept ? " + " : " ";
        for (size_t variable = 0; variable < parsed->variable_count; variable++) {
            if (term_has(parsed->terms.items[i], variable)) {
                text_add_format(&words, "%s%s", separator,
                                spell_variable(memory, &parsed->variables[variable]));
                separator = ":";
            }
        }
    }
    text_add(&words, parsed->terms.count == 0 && !parsed->drops_intercept ? " 1" : "");
    if (parsed->subject) {
        text_add_format(&words, " + (1 | %s)", formula_quote(memory, parsed->subject));
    }
    return words.chars;
}
