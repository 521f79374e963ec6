/* DESeq2's fits and tests, in which no mean falls under half a read. So a group of zeros has a
 * finite coefficient, and a Wald test that can reject. */
#ifndef DEBENCH_METHODS_DESEQ_FLOORED_FITS_H
#define DEBENCH_METHODS_DESEQ_FLOORED_FITS_H

#include "stats/glm/glm.h"

#define FLOORED_LEAST_MEAN 0.5

/* A sample's expected information, from its mean before the floor. */
static inline double floored_weight(double mean, double dispersion)
{
    const double floored = mean > FLOORED_LEAST_MEAN ? mean : FLOORED_LEAST_MEAN;
    return floored / (1 + dispersion * floored);
}

/* A job with no outputs yet. */
glm_job floored_job(const design *model, const gene_rows *rows, const double *dispersions);

typedef struct {
    const design *model;
    gene_rows rows;
    const double *dispersions;
    bool is_likelihood_ratio; /* or else the test is Wald's */
    bool wants_reaches;
} floored_request;

/* By position among the rows; see glm_job. */
typedef struct {
    const double *dispersions;
    double *coefficients;
    double *variances;
    double *rates;
    double *reaches;
    double *chi_squares;
    bool *converged;
} floored_fits;

floored_fits floored_fits_test(arena *memory, floored_request request);

#endif
