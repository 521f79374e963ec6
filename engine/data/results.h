/* What a method says about each gene. */
#ifndef DEBENCH_DATA_RESULTS_H
#define DEBENCH_DATA_RESULTS_H

#include "base/arena.h"

#include <stdio.h>

/* The statuses that methods share. */
#define GENE_FILTERED "filtered"
#define GENE_NOT_ANNOTATED "not-annotated"
#define GENE_ALL_ZERO "all-zero"
#define GENE_CONSTANT "constant"
#define GENE_NO_FIT "no-convergence"

typedef struct {
    const char *name;
    double *values;
} result_column;

/* Every number starts as NaN, which is written NA. */
typedef struct {
    size_t genes;
    double *mean; /* of the normalised counts */
    double *log2fc;
    double *statistic;
    double *pvalue;
    double *padj;
    double *score;       /* higher is more evidence */
    const char **status; /* why a gene has no result, or NULL if it has one */
    result_column *extras;
    size_t extra_count;
} gene_results;

gene_results results_new(arena *memory, size_t genes);

/* Adds a column of the method's own. */
double *results_add_column(arena *memory, gene_results *results, const char *name);

/* The same, filled from `values`, or if that is NULL with `otherwise`. */
const double *results_add_copy(arena *memory, gene_results *results, const char *name,
                               const double *values, double otherwise);

/* A column of the method's own, or NULL. */
const double *results_column(const gene_results *results, const char *name);

/* Spreads results for the genes at `positions` over a table of `genes`; the rest get `status`. */
gene_results results_spread(arena *memory, const gene_results *some, const size_t *positions,
                            size_t genes, const char *status_of_rest);

void results_write(const gene_results *results, const char *const *gene_names, FILE *file);

/* `count` NaNs. */
double *missing_values(arena *memory, size_t count);

#endif
