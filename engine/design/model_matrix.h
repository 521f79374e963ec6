/* The columns that a formula's terms expand to. Private to engine/design. */
#ifndef DEBENCH_DESIGN_MODEL_MATRIX_H
#define DEBENCH_DESIGN_MODEL_MATRIX_H

#include "base/value.h"
#include "design/covariate.h"
#include "design/formula.h"
#include "design/span.h"

enum {
    MOST_DESIGN_COLUMNS = 1024
};

typedef struct {
    const char *name; /* such as "patient[33]:tissue[tumour]" */
    term source;      /* 0 for the intercept */
    size_t family;    /* columns that differ from one baseline share a number above 0 */
    sparse_column values;
} model_column;

/* A level that has no column, as the others of its family are differences from it. */
typedef struct {
    const char *name;
    term source;
    size_t family;
    bool is_expected; /* so a contrast may leave it unnamed */
} model_baseline;

typedef struct {
    formula written;
    covariate covariates[MOST_VARIABLES];
    const covariate *subjects; /* NULL without (1 | subject) */
    size_t samples;
    model_column *columns;
    size_t count;
    model_baseline *baselines;
    size_t baseline_count;
    model_column *empty; /* the columns that no sample has, which are left out */
    size_t empty_count;
} model_matrix;

/* Treatment coding with an intercept, by R's rules, but of full rank in two further cases: a nested
 * factor's baseline is the first level that each group has, and of a term that has a column for
 * every combination, the first combination is the baseline. `baselines` may be NULL. */
MUST_CHECK status model_matrix_build(arena *memory, const sheet *samples, const value *written,
                                     const value *baselines, model_matrix *matrix, problem *why);

/* A factor or numbers, as the formula has it. A doubtful factor must be spelled as one. */
MUST_CHECK status model_variable_read(arena *memory, const sheet *samples,
                                      const formula_variable *variable, const char *baseline,
                                      origin at, covariate *read, problem *why);

#endif
