/* What real cells tell of how they differ within their samples. */
#ifndef DEBENCH_SIMULATORS_CELLS_CELL_FIT_H
#define DEBENCH_SIMULATORS_CELLS_CELL_FIT_H

#include "plugin/inputs.h"

typedef struct {
    const double *dispersions; /* by gene */
    double total_sd;           /* of the cells' log2 totals */
    const double *cells;       /* in each of the study's samples */
} cell_fit;

/* The study's cells must be kept. Each is fitted once. */
const cell_fit *cell_fit_of(const study *source, input_cache *inputs);

#endif
