/* One gene's fit of the negative binomial mixed model of He et al. (2021).
 *
 * A cell's count has the mean total x exp(row . coefficients) x its subject's effect, and the
 * variance mean + mean^2 / cell_shape. The effects are gamma with mean 1 and shape subject_shape.
 * The coefficients and the effects maximise their joint density. The shapes maximise the likelihood
 * with the effects integrated out, for which a subject's cells are taken as the Poisson count that
 * has the same slope and curvature at the fit; that integral has a closed form. */
#ifndef DEBENCH_METHODS_CELLS_MIXED_FIT_H
#define DEBENCH_METHODS_CELLS_MIXED_FIT_H

#include "methods/cells/cell_nodes.h"

typedef struct {
    bool has_converged;
    double subject_shape;
    double cell_shape;
    const double *coefficients; /* the intercept is relative to the gene's share of all reads */
    const double *factor;       /* Cholesky's, of their information, columns x columns */
} mixed_fit;

/* Room for one thread's fits. */
typedef struct mixed_fitter mixed_fitter;

mixed_fitter *mixed_fitter_new(arena *memory, const cell_nodes *nodes, size_t cells);

/* The gene must have reads. The result lasts until the next fit. */
mixed_fit mixed_fit_gene(mixed_fitter *fitter, const gene_cells *seen);

#endif
