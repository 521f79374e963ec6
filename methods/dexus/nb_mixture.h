/* Mixtures of negative binomials, one to a gene, by the MAP EM of Klambauer et al. (2013).
 * docs/methods/dexus.md gives the equations. */
#ifndef DEBENCH_METHODS_DEXUS_NB_MIXTURE_H
#define DEBENCH_METHODS_DEXUS_NB_MIXTURE_H

#include "numeric/simd.h"

enum {
    MOST_CONDITIONS = 26
};

typedef struct {
    double weight;
    double mean;
    double size; /* the variance is mean + mean^2/size */
} nb_component;

typedef struct {
    double *values;           /* by sample; at least NB_MIXTURE_FLOOR, and need not be whole */
    double *posteriors;       /* conditions x samples */
    nb_component *components; /* the first is the major condition */
} mixture_gene;

typedef struct {
    size_t samples;
    size_t conditions;
    double major_prior; /* G: how strongly the first condition is favoured */
    double theta;       /* how strongly small sizes are */
    size_t cycles;
} mixture_settings;

#define NB_MIXTURE_FLOOR 0.5
#define NB_MIXTURE_MOST_SIZE 13.0

/* With no cycles, sets the components from the posteriors. Otherwise runs EM from the components,
 * and sets both. Sizes end at most NB_MIXTURE_MOST_SIZE. Genes do not affect each other. */
DECLARE_KERNEL(void, nb_mixture,
               (const mixture_settings *settings, const mixture_gene *genes, size_t count));

#endif
