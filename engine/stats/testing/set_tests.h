/* Whether the genes of a set stand out from the others. Both tests take genes to be independent. */
#ifndef DEBENCH_STATS_TESTING_SET_TESTS_H
#define DEBENCH_STATS_TESTING_SET_TESTS_H

#include "base/arena.h"

/* Positions among all genes, each at most once. */
typedef struct {
    const size_t *genes;
    size_t count;
} set_members;

typedef struct {
    double observed;
    double expected; /* of a random set of that size */
    double pvalue;   /* the chance that a random set has at least `observed` */
} set_outcome;

/* A number for each gene, which a test sums over a set. */
typedef struct {
    const double *values;
    size_t genes;
    double total;
    double squares; /* about the mean */
} gene_marks;

/* The values are ranks, or calls of 1 or 0, and are not copied. */
gene_marks marks_of(const double *values, size_t genes);

/* The set's mean rank (Michaud et al. 2008), by the normal approximation to Wilcoxon's rank sum
 * with corrections for ties and continuity. It follows limma's geneSetTest. */
set_outcome set_test_mean_rank(const gene_marks *ranks, set_members set);

/* The set's number of called genes, by the hypergeometric law. */
set_outcome set_test_calls(const gene_marks *calls, set_members set);

#endif
