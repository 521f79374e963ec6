/* The fits that edger-lrt and edger-ql both make of each gene. */
#ifndef DEBENCH_METHODS_EDGER_GLM_TESTS_H
#define DEBENCH_METHODS_EDGER_GLM_TESTS_H

#include "methods/edger/glm_dispersions.h"

typedef struct {
    likelihood_ratios ratios;
    const double *residual_df, *least_mean; /* see glm_job */
} tested_genes;

/* Tests every gene and sets its fold changes, as glm_likelihood_ratios and glm_fold_changes do. The
 * methods of one workspace that have the same dispersions share the fits. */
tested_genes glm_tests_run(const method_call *call, const dispersed_genes *genes,
                           gene_results *results);

#endif
