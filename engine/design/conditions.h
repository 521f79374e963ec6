/* The groups of samples that a hypothesis compares, however it is written. */
#ifndef DEBENCH_DESIGN_CONDITIONS_H
#define DEBENCH_DESIGN_CONDITIONS_H

#include "design/model_matrix.h"

/* The combinations of the variables in these terms, as one factor. It leaves out a measurement with
 * more than a few values, and a further variable that would leave some sample alone. NULL if no
 * variable is left. */
const covariate *conditions_of(arena *memory, const model_matrix *matrix, const term_list *terms);

#endif
