/* Counts, their library sizes and a design: what a negative binomial GLM is fitted to. */
#ifndef DEBENCH_STATS_GLM_GLM_H
#define DEBENCH_STATS_GLM_GLM_H

#include "data/results.h"
#include "stats/glm/nb_glm.h"
#include "stats/normalize/scaling.h"

typedef struct {
    const count_table *counts;
    const scaling *scaled;
    const design *model;
} glm_data;

/* A job that fits the genes once, at these dispersions (or NULL for 1), and has no outputs yet. */
glm_job glm_job_on(const design *model, gene_rows rows, const double *dispersions);
glm_job glm_job_for(const glm_data *data, const double *dispersions);
/* Fits converge from any counts, at a cost that is linear in the samples. A gene's results do
 * not depend on the others, nor on the number of threads. */
glm_job glm_job_for_some(const glm_data *data, const double *dispersions, const size_t *genes,
                         size_t count);
void glm_run(const glm_job *job);

/* The genes with a total of at least `least`, or all with any reads if there are none. */
size_t *glm_informative_genes(arena *memory, const count_table *counts, double least,
                              size_t *count);

/* Per gene. */
typedef struct {
    double *statistic; /* the fall in deviance from the null model */
    double *deviance;  /* of the full model */
    bool *converged;
} likelihood_ratios;

/* Runs a job for the design, with whatever other outputs it has, and then one for its null model.
 */
likelihood_ratios glm_likelihood_ratios(arena *memory, const design *model, glm_job full);

/* From a fit with an eighth of a read added to an average library, so they are finite. */
typedef struct {
    const double *coefficients; /* genes x tested */
    const double *variances;    /* by the expected information; NULL unless just one is tested */
} glm_effects;

glm_effects glm_effects_fit(arena *memory, const glm_data *data, const double *dispersions);

/* Sets `log2fc`, and `se` if there are variances. */
void glm_effects_report(arena *memory, const design *model, const glm_effects *effects,
                        gene_results *results);

/* Both of those steps. */
void glm_fold_changes(arena *memory, const glm_data *data, const double *dispersions,
                      gene_results *results);

/* Sets `log2fc` from the tested coefficients, genes x tested, times `unit`. If there are several,
 * each gets a column, and `log2fc` is the largest in size. */
void report_coefficients(arena *memory, const design *model, const double *coefficients,
                         double unit, gene_results *results);

#endif
