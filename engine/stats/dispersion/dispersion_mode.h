/* The most probable dispersion of each gene, with its means held fixed. */
#ifndef DEBENCH_STATS_DISPERSION_DISPERSION_MODE_H
#define DEBENCH_STATS_DISPERSION_DISPERSION_MODE_H

#include "design/blocked.h"
#include "numeric/simd.h"
#include "stats/glm/gene_rows.h"

typedef struct {
    const blocked_model *model;
    gene_rows rows;
    double added_count;  /* to every count */
    const double *rates; /* genes x patterns: a mean is its pattern's rate times its size, */
    double mean_floor;   /* or this if that is more */
    bool is_cox_reid;
    const double *prior_centres; /* of a log-normal prior for each gene; NULL for none */
    double prior_precision;      /* of the log */
    double least, most;
    double *modes; /* by gene, and at first the starts */
} dispersion_posteriors;

/* Replaces each gene's start by the local maximum that is reached uphill from it, and a start of 0
 * by `least`. A gene's result does not depend on the others. */
void dispersion_modes(dispersion_posteriors posteriors);

DECLARE_KERNEL(void, dispersion_mode,
               (const dispersion_posteriors *posteriors, size_t begin, size_t end));

#endif
