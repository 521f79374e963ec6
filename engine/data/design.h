/* A linear model of the samples, and the hypothesis to test in it. */
#ifndef DEBENCH_DATA_DESIGN_H
#define DEBENCH_DATA_DESIGN_H

#include "base/value.h"
#include "data/sheet.h"

enum {
    MOST_DESIGN_COLUMNS = 1024
};

/* The user's words, each a scalar with its origin. All but the formula may be NULL. */
typedef struct {
    const value *formula;
    const value *test;      /* a term; the last one if there is no contrast either */
    const value *contrast;  /* such as "group[B] - (group[C] + group[D])/2" */
    const value *baselines; /* a map from column to level */
} design_request;

typedef struct {
    const char *formula;
    size_t samples;
    size_t columns; /* of full rank; the first is the intercept */
    size_t tested;  /* the last this many coefficients are 0 under the null hypothesis */
    const char **column_names;
    const char *hypothesis; /* in words, with the direction of log2fc */

    /* The model matrix is basis x triangle. Both are stored row by row; the basis has orthonormal
     * columns, of which the first columns - tested span the null model. */
    const double *basis;
    const double *triangle;

    /* Samples with equal rows of the model matrix share a cell. */
    size_t cells;
    const size_t *cell_of;

    /* Set only if the model is one factor, tested as a whole. Group 0 is the baseline. */
    size_t groups;
    const size_t *group_of;
    const size_t *group_sizes;
    const char **group_names;
} design;

/* Refuses confounded columns, naming them. "~ 1" gives a design with nothing tested. */
MUST_CHECK status design_build(arena *memory, const sheet *samples, design_request request,
                               design *built, problem *why);

static inline size_t design_residual_df(const design *model)
{
    return model->samples - model->columns;
}

/* Turns coordinates in the basis into coefficients of the named columns, in place. */
void design_to_coefficients(const design *model, double *coordinates);

#endif
