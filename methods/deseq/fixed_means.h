/* DESeq2's dispersions of single genes. Their likelihood is taken at means that are fitted once. */
#ifndef DEBENCH_METHODS_DESEQ_FIXED_MEANS_H
#define DEBENCH_METHODS_DESEQ_FIXED_MEANS_H

#include "design/design.h"
#include "stats/glm/gene_rows.h"

/* By position among the rows. */
typedef struct {
    const design *model;
    gene_rows rows;
    double *overall; /* the mean of the normalised counts */
    double *rough;   /* the dispersion by moments */
    double *rates;   /* genes x patterns */
} fixed_means;

fixed_means fixed_means_fit(arena *memory, const design *model, const gene_rows *rows);

/* Each gene's Cox-Reid estimate. */
double *fixed_means_dispersions(arena *memory, const fixed_means *fixed);

/* Replaces each start by the mode under a log-normal prior with that centre. */
void fixed_means_shrink(const fixed_means *fixed, const double *centres, double prior_variance,
                        double *starts);

#endif
