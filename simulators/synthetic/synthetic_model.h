/* The state that synthetic.c prepares and synthetic_draw.c draws from. */
#ifndef DEBENCH_SIMULATORS_SYNTHETIC_MODEL_H
#define DEBENCH_SIMULATORS_SYNTHETIC_MODEL_H

#include "simulators/cells/cell_model.h"
#include "simulators/learned/real_table.h"
#include "simulators/synthetic/law_spec.h"
#include "simulators/synthetic/sample_effects.h"

typedef struct {
    law_spec laws;
    const real_table *table; /* may be NULL, and then so is */
    const real_genes *real;
    const real_effects *real_changes; /* NULL unless the laws have them */
    const double *noise_ratios;       /* each group's factor on the real dispersions; may be NULL */
    const cell_model *cells;          /* NULL unless the laws have them */
    group_layout layout;
    design tested; /* that defines the truth */
    /* The genes, DE or not, that are drawn from the real ones that may be made DE. The others are
     * drawn from the rest. 0 if the means are not real. */
    size_t candidates;
    const size_t *real_order; /* the real genes, with those that may be made DE last */
    size_t first_candidate;   /* in that order */
    size_t de_genes;
    size_t up_genes;
    distribution fold_change;
    double library_sd; /* NaN takes the real samples' factors */
    double depth;
    effect_model effects;
    double outliers_high;
    double outliers_low;
} synthetic_model;

#endif
