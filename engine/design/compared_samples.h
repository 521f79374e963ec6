/* The samples that a hypothesis is about. Private to engine/design. */
#ifndef DEBENCH_DESIGN_COMPARED_SAMPLES_H
#define DEBENCH_DESIGN_COMPARED_SAMPLES_H

#include "design/model_matrix.h"
#include "design/span.h"

/* Whether the hypothesis compares each sample. `columns` are the design's, `basis` is its `df`
 * tested vectors, and `tested` holds the terms whose coefficients the hypothesis is about. */
bool *compared_samples(arena *memory, const model_matrix *matrix, const term_list *tested,
                       const sparse_column *columns, const double *basis, size_t df);

#endif
