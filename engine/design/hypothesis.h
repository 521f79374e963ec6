/* What a design tests. Private to engine/design. */
#ifndef DEBENCH_DESIGN_HYPOTHESIS_H
#define DEBENCH_DESIGN_HYPOTHESIS_H

#include "design/model_matrix.h"

typedef struct {
    size_t df;
    term_list terms;   /* whose coefficients it is about */
    const char *words; /* with the direction of log2fc */
    const char *topic; /* without it */
    const covariate
        *factor; /* the last factor of the tested terms; NULL if none, or for a contrast */
} hypothesis;

/* Makes the matrix's last `df` columns those to test: the terms of `test`, the contrast, or if both
 * are NULL the last term. `at` is where the formula was written. */
MUST_CHECK status hypothesis_choose(arena *memory, const value *test, const value *contrast,
                                    origin at, model_matrix *matrix, hypothesis *chosen,
                                    problem *why);

/* A `test` that names this term, in this formula and in others that have its columns. */
char *hypothesis_as_test(arena *memory, const formula *model, term tested);

#endif
