/* What the methods that estimate their FDR by relabelling the samples share. */
#ifndef DEBENCH_METHODS_SAM_RELABELLED_H
#define DEBENCH_METHODS_SAM_RELABELLED_H

#include "numeric/simd.h"
#include "plugin/method.h"
#include "stats/grouping.h"

/* clang-format off */
#define RELABELLINGS_OPTION                                                                        \
    {.name = "permutations", .type = OPTION_INTEGER, .fallback = "100", .least = 10,               \
     .most = 10000, .help = "relabellings of the samples, from which the FDR is estimated"}
/* clang-format on */

typedef struct {
    count_table counts;  /* whole, of the genes with reads */
    const size_t *genes; /* their rows in the results */
    const scaling *scaled;
    grouping layout;
    size_t permutations;
    /* Each sample's group, by sample and then by order: the true one, and then the permutations. */
    const double *groups;
    double *statistics; /* for the method to fill: by order, then gene */
} relabelled;

/* Also sets each gene's `mean` and `log2fc`, which of several groups is the largest in size. */
MUST_CHECK status relabelled_start(const method_call *call, gene_results *results, relabelled *test,
                                   problem *why);

/* The sums of per-sample values by group and then by order. With two groups, only the
 * second's are set. */
void relabelled_sums(const relabelled *test, const double *values, double *sums);
DECLARE_KERNEL(void, relabelled_sums,
               (const relabelled *test, size_t group, const double *values, double *sums));

#endif
