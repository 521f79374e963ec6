/* The state that synthetic.c prepares and synthetic_draw.c draws from. */
#ifndef DEBENCH_SIMULATORS_SYNTHETIC_MODEL_H
#define DEBENCH_SIMULATORS_SYNTHETIC_MODEL_H

#include "simulators/synthetic.h"

typedef struct {
    const pt_fit *genes;
    size_t count;
    const count_table *counts;
    const double *size_factors;
} real_genes;

typedef struct {
    law_spec laws;
    const real_genes *real; /* may be NULL */
    group_layout layout;
    design tested; /* that defines the truth */
    size_t de_genes;
    size_t up_genes;
    distribution fold_change;
    double library_sd; /* NaN takes the real samples' factors */
    double block_sd;
    double outliers_high;
    double outliers_low;
} synthetic_model;

#endif
