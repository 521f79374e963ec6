/* One replicate of a scenario: what the methods see, and the truth that they do not. */
#ifndef DEBENCH_DATA_DATASET_H
#define DEBENCH_DATA_DATASET_H

#include "data/counts.h"

/* Per gene. All are NULL when the truth is unknown. */
typedef struct {
    bool *is_de;
    double *log2fc;     /* NaN where only its being DE is known */
    double *dispersion; /* phi, if it was simulated as such; otherwise NULL */
    double *mean_count; /* over all samples, for the strata of expression; may be NULL */
} gene_truth;

typedef struct {
    count_table counts;
    gene_truth truth;
} dataset;

/* No gene is DE. */
gene_truth truth_all_null(arena *memory, size_t genes);

void truth_write(const dataset *data, FILE *file);

#endif
