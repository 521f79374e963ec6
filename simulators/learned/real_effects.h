/* The differences between a pilot's two conditions, shrunk by empirical Bayes.
 *
 * Under the prior a gene's log2 fold change is 0, or normal with one of several spreads (Stephens
 * 2017). The shares of these maximise the likelihood of all genes. */
#ifndef DEBENCH_SIMULATORS_REAL_EFFECTS_H
#define DEBENCH_SIMULATORS_REAL_EFFECTS_H

#include "simulators/learned/real_genes.h"

enum {
    EFFECT_SPREADS = 8
};

typedef struct {
    double *estimates, *errors; /* for each of the real genes */
    double *scales;             /* a factor on the spreads, as noisier genes change by more */
    double shares[EFFECT_SPREADS];
} real_effects;

/* The design tests one coefficient. */
real_effects real_effects_fit(arena *memory, const count_table *counts, const real_genes *genes,
                              const design *model);

/* From the gene's posterior. */
double real_effects_draw(const real_effects *fitted, size_t gene, gsl_rng *random);

#endif
