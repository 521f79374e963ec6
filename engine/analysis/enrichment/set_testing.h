/* The chosen test, applied to each set. */
#ifndef DEBENCH_ANALYSIS_ENRICHMENT_SET_TESTING_H
#define DEBENCH_ANALYSIS_ENRICHMENT_SET_TESTING_H

#include "analysis/enrichment/membership.h"

typedef struct {
    size_t set;
    set_alternative direction;
    set_outcome outcome;
    double log2fc;                     /* the mean of its genes', if the evidence has them */
    double pvalue_change, pvalue_rank; /* of `both`, whose own is the larger */
    double correlation;                /* of camera */
} tested_set;

/* Fills `sets`, of which each `set` is given, and returns the test in words. The alternative must
 * be one that the evidence allows. */
const char *sets_test(arena *memory, const enrichment_settings *settings,
                      const gene_evidence *tested, const membership *members, tested_set *sets,
                      size_t count);

#endif
