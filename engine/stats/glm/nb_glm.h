/* Negative binomial generalised linear models with a log link, fitted to many genes at once. */
#ifndef DEBENCH_STATS_GLM_NB_GLM_H
#define DEBENCH_STATS_GLM_NB_GLM_H

#include "design/blocked.h"
#include "numeric/simd.h"
#include "stats/glm/deviance_moments.h"
#include "stats/glm/gene_rows.h"

#include <stdbool.h>

/* Asks for each gene's residual deviance and degrees of freedom, adjusted for small counts. At the
 * fitted mean m, a count is taken to be `quasi_dispersion` times a negative binomial with mean
 * m/quasi_dispersion and the table's dispersion. */
typedef struct {
    const deviance_table *table;
    double quasi_dispersion;
    double *deviance;
    double *df;
} glm_adjustment;

/* A count has mean m = size x exp(its pattern's predictor) and variance m + dispersion x m^2. */
typedef struct {
    const blocked_model *model;
    gene_rows rows;
    double prior_count; /* added to an average library's count, and twice to its size */
    /* If positive, the fit is DESeq2's: the fixed point of Fisher scoring with every mean raised to
     * this at least. So a group of zeros has a finite coefficient. Of the outputs, only `variance`
     * and `reaches` are at the raised means. */
    double mean_floor;

    const double *dispersions; /* of each gene fitted, or NULL for 1; times each of */
    const double *factors;     /* `points` factors in rising order */
    size_t points;
    const double *starts; /* NULL, or the `coordinates` of a like fit; they may be this job's own */

    /* Outputs for each gene fitted; any may be NULL. All but the first are at the middle factor. */
    double *adjusted_likelihood; /* Cox-Reid, at each factor; up to a constant of the gene */
    double *deviance;
    double *residual_df;  /* not counting samples that the fit puts at exactly 0 */
    double *coordinates;  /* genes x columns; meaningless where a mean is exactly 0, as are */
    double *coefficients; /* genes x the tested columns */
    double *variance;     /* of the last coefficient, by the expected information */
    double *means;        /* genes x samples */
    double *least_mean;
    double *rates;   /* genes x patterns, as are */
    double *reaches; /* which times a sample's expected information are its leverage */
    const glm_adjustment *adjusted;
    bool *converged;
} glm_job;

/* Fits the genes from `begin` up to `end`. */
DECLARE_KERNEL(void, nb_glm, (const glm_job *job, size_t begin, size_t end));

#endif
