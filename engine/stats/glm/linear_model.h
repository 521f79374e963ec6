/* Genewise linear models of log values (Smyth 2004). */
#ifndef DEBENCH_STATS_GLM_LINEAR_MODEL_H
#define DEBENCH_STATS_GLM_LINEAR_MODEL_H

#include "data/counts.h"
#include "stats/glm/least_squares.h"

/* Sets a gene's precision weights, given fitted values. */
typedef void weigher(const void *context, size_t gene, const double *fitted, double *weights);

/* Is shown a gene's values `y` once `work` has fitted them. It runs on several threads at once. */
typedef void fit_observer(void *context, size_t gene, const double *y, const least_squares *work);

/* How the values are weighted. Any pointer may be NULL. */
typedef struct {
    weigher *weigh;
    const void *context;
    const double *coordinates;    /* of the earlier fit whose values `weigh` is given */
    const double *sample_weights; /* a further factor for each sample */
    double correlation;           /* of two samples of one of the design's subjects */
    /* By gene: NULL, or flags for the samples that say nothing about its variance. They still count
     * in its coefficients. */
    const bool *const *uninformative;
    /* With several tested columns, limma combines their weighted t statistics by their unweighted
     * correlations. This asks for that, rather than the exact sum of squares. */
    bool as_limma;
    fit_observer *observe;
    void *observer;
} weighting;

/* Starts `work` on a gene, with its weights. */
void weighting_apply(const weighting *weights, size_t gene, least_squares *work);

/* Leaves the gene's uninformative samples out of `work`, and returns whether it has any. */
bool weighting_leave_out(const weighting *weights, size_t gene, least_squares *work);

typedef struct {
    double *coordinates;  /* genes x columns, of the design's blocked model */
    double *coefficients; /* genes x the tested columns */
    double *variance;     /* of the residuals; 0 if they have no */
    double *df;           /* degrees of freedom */
    double *explained;    /* the sum of squares due to the tested columns */
    double *unit_error;   /* the last coefficient's standard error at a variance of 1 */
} linear_fits;

/* Of the tested coefficients, with no weights and a residual variance of 1. */
double *unweighted_variances(arena *memory, const design *model, double correlation);

/* Of zeros. */
linear_fits linear_fits_new(arena *memory, const design *model, size_t genes);

/* `weights` may be NULL. The design must have residual degrees of freedom. */
linear_fits linear_model_fit(arena *memory, const count_table *values, const design *model,
                             const weighting *weights);

#endif
