/* Poisson-Tweedie log-probabilities by the textbook recursion in (a, b, c), in rescaled long
 * doubles. Quadratic in the count, and shares no code with the engine. */
#ifndef DEBENCH_TESTS_PT_ORACLE_H
#define DEBENCH_TESTS_PT_ORACLE_H

#include "base/arena.h"

/* log p(0), ..., log p(last). */
double *pt_oracle(arena *memory, double mean, double dispersion, double shape, size_t last);

#endif
