/* Model formulas in R's notation, such as "~ patient + tissue" or "~ numeric(age) * sex". */
#ifndef DEBENCH_DESIGN_FORMULA_H
#define DEBENCH_DESIGN_FORMULA_H

#include "base/text.h"

#include <stdint.h>

enum {
    MOST_VARIABLES = 16,
    MOST_TERMS = 128
};

/* Bit i is set if the term involves variable i. */
typedef uint32_t term;

typedef struct {
    term items[MOST_TERMS];
    size_t count;
} term_list;

typedef enum {
    VARIABLE_PLAIN, /* a factor, unless it looks like a measurement */
    VARIABLE_FACTOR,
    VARIABLE_NUMERIC,
    VARIABLE_LOG,
    VARIABLE_SPLINE,
    VARIABLE_POLYNOMIAL
} variable_kind;

typedef struct {
    const char *column; /* of the sheet */
    const char *label;  /* in coefficients' names: the column, or such as "ns(time, 3)" */
    variable_kind kind;
    double argument; /* a log's base, a spline's degrees of freedom or a polynomial's degree */
} formula_variable;

static inline bool variable_is_factor(const formula_variable *variable)
{
    return variable->kind == VARIABLE_PLAIN || variable->kind == VARIABLE_FACTOR;
}

typedef struct {
    formula_variable variables[MOST_VARIABLES];
    size_t variable_count;
    term_list terms; /* as written, without repeats or the intercept */
    bool drops_intercept;
    const char *subject; /* the column of (1 | subject), or NULL */
} formula;

/* Understands +, :, *, /, parentheses, 0, 1, -1, (1 | subject), `quoted names`, and the functions
 * numeric, factor, log, log2, log10, ns and poly. The ~ is optional. Names that differ only in
 * letter case are one variable. */
MUST_CHECK status formula_parse(arena *memory, const char *written, origin at, formula *parsed,
                                problem *why);

static inline bool term_has(term whole, size_t variable)
{
    return (whole >> variable & 1) != 0;
}

bool term_list_has(const term_list *terms, term wanted);

/* A column's name as a formula needs it: in backquotes, if it has a space or an operator. */
const char *formula_quote(arena *memory, const char *name);

/* The formula term by term, with each variable's kind stated, so that a factor stays one however
 * few samples are left at a level. */
char *formula_spell(arena *memory, const formula *parsed);

/* Such as "patient:tissue". */
char *formula_term_name(arena *memory, const formula *parsed, term named);

/* The first variable that reads this column, or the number of variables. */
size_t formula_find_column(const formula *parsed, const char *column);

#endif
