/* Negative binomial likelihoods averaged over a sample of parameters: an empirical prior. */
#ifndef DEBENCH_METHODS_BAYSEQ_NB_PRIOR_H
#define DEBENCH_METHODS_BAYSEQ_NB_PRIOR_H

#include "numeric/simd.h"

#include <stddef.h>

enum {
    NB_PRIOR_BLOCK = 8, /* `draws` is a multiple of this */
    NB_PRIOR_TABLE = 128
};

/* Sample i's law under draw k has size r and success probability q. Arrays run over the draws
 * first. Model 0 has one mean for all samples, and model 1 a mean for each group. */
typedef struct {
    size_t draws;
    size_t groups;
    const size_t *starts;       /* of each group's samples, and then their number */
    const double *sizes;        /* r */
    const double *log_gammas;   /* lgamma(y + r), for y under NB_PRIOR_TABLE */
    const double *log_odds[2];  /* log(1 - q), by sample */
    const double *constants[2]; /* sums of r log q - lgamma(r): over all samples, or by group */
} nb_prior;

/* Sets the log of the sum over the draws, except draw `own`, of the likelihood of whole counts in
 * group order, under each model. Both lack the same constant. `scratch` holds 2 x draws values. */
DECLARE_KERNEL(void, nb_prior,
               (const nb_prior *prior, const double *counts, size_t own, double *scratch,
                double evidence[2]));

#endif
