/* What an unweighted linear model leaves of a table of log values. */
#ifndef DEBENCH_STATS_DESCRIBE_RESIDUALS_H
#define DEBENCH_STATS_DESCRIBE_RESIDUALS_H

#include "data/counts.h"
#include "design/design.h"

typedef struct {
    design model;
    size_t genes;
    double *fitted;    /* sample by sample, each with all genes */
    double *residuals; /* likewise */
    double *squares;   /* each gene's sum of them */
} residual_table;

/* Fits the samples `columns` of the table, each as if it had the place of `rows` in the design.
 * Either may be NULL, for all samples in order. */
residual_table residuals_of(arena *memory, const count_table *logs, const size_t *columns,
                            const design *model, const size_t *rows, size_t count);

/* 1 less the sample's leverage; exactly 0 if the others say nothing about it. */
double residuals_freedom(const residual_table *fit, size_t sample);

#endif
