/* The families of metrics. Private to engine/metrics. */
#ifndef DEBENCH_METRICS_FAMILIES_H
#define DEBENCH_METRICS_FAMILIES_H

#include "metrics/measurements.h"

/* The values that are not NaN, sorted, for one class of genes. */
typedef struct {
    double *sorted;
    size_t count;
    size_t genes; /* in the class, with or without a value */
} gene_class;

/* Without a truth, every gene counts as null. */
gene_class gene_class_of(arena *memory, const gene_truth *truth, bool is_de, const double *values,
                         size_t genes);

/* How many values are at most `limit` once multiplied by `factor`. */
size_t gene_class_at_most(const gene_class *genes, double factor, double limit);

void measure_calls(const gene_truth *truth, const gene_results *results, thresholds levels,
                   measurements *scores);
void measure_calls_by_score(const gene_truth *truth, const gene_results *results,
                            measurements *scores);
void measure_pvalues(const gene_truth *truth, const gene_results *results, thresholds levels,
                     measurements *scores);
void measure_strata(const gene_truth *truth, const gene_results *results, measurements *scores);
void measure_ranking(const gene_truth *truth, const gene_results *results, measurements *scores);

#endif
