/* A linear model of the samples, and the hypothesis to test in it. */
#ifndef DEBENCH_DESIGN_DESIGN_H
#define DEBENCH_DESIGN_DESIGN_H

#include "base/value.h"
#include "design/blocked.h"
#include "design/covariate.h"

/* The user's words, each a scalar with its origin. All but the formula may be NULL. */
typedef struct {
    const value *formula;
    const value *test;      /* terms joined by +; the last one if there is no contrast either */
    const value *contrast;  /* such as "group[B] - (group[C] + group[D])/2" */
    const value *baselines; /* a map from column to level */
} design_request;

typedef struct {
    const char *formula;
    design_request request; /* with `test` spelled out where it was left to the default */
    size_t samples;
    size_t columns; /* of full rank; the first is the intercept */
    size_t tested;  /* the last this many coefficients are 0 under the null hypothesis */
    const char **column_names;
    /* The formula, each factor's levels and each number's range, on one line: "~ numeric(age) +
     * sex; age: numeric, from 20 to 64; sex: f (baseline, 3 samples), m (4)". */
    const char *description;
    const char *hypothesis; /* in words, with the direction of log2fc */
    const char *topic;      /* the same without that, such as "treat where stage is early" */
    /* Per sample; NULL if nothing is tested. A contrast of two groups does not compare a third. */
    const bool *is_compared;

    const covariate *tested_factor; /* the last factor of the tested term; may be NULL */
    /* The combinations of the tested variables, as by conditions_of; may be NULL. */
    const covariate *conditions;

    const covariate *subjects; /* of (1 | subject), whose samples are correlated; may be NULL */

    sparse_matrix matrix;
    blocked_model blocked; /* what methods fit; it is one block if there are subjects */

    /* Orthonormal vectors that span what the tested columns add to the null model; see
     * design_tested_vector. The triangle, tested x tested and row by row, turns the tested
     * coefficients into coordinates along them. */
    const double *tested_basis;
    const double *triangle;

    /* Set only if the model is one factor, tested as a whole. Group 0 is the baseline. */
    size_t groups;
    const size_t *group_of;
    const size_t *group_sizes;
    const char **group_names;
} design;

/* Refuses confounded columns, naming them. "~ 1" gives a design with nothing tested. */
MUST_CHECK status design_build(arena *memory, const sheet *samples, design_request request,
                               design *built, problem *why);

/* Another formula for the same samples, which tests what `model` tests. */
MUST_CHECK status design_with_formula(arena *memory, const sheet *samples, const design *model,
                                      const value *other, design *built, problem *why);

/* The model that the first `columns` columns span on some samples, or on all if `rows` is NULL. It
 * has no names, matrix or basis, and tests nothing. */
design design_part(arena *memory, const design *model, size_t columns, const size_t *rows,
                   size_t count);

static inline design design_under_null(arena *memory, const design *model)
{
    return design_part(memory, model, model->columns - model->tested, NULL, model->samples);
}

static inline size_t design_residual_df(const design *model)
{
    return model->samples - model->columns;
}

/* The weight of each sample in one of the tested coordinates. */
static inline const double *design_tested_vector(const design *model, size_t tested)
{
    return model->tested_basis + tested * model->samples;
}

/* Turns the tested coordinates into their columns' coefficients. */
void design_to_coefficients(const design *model, double *coordinates);

#endif
