/* What is known of each gene, which methods are scored against and never see. */
#ifndef DEBENCH_DATA_TRUTH_H
#define DEBENCH_DATA_TRUTH_H

#include "data/counts.h"

/* Per gene. Without `is_de` no gene is known to be DE or null, and `log2fc` is NULL too. */
typedef struct {
    bool *is_de;
    bool *is_unknown;   /* such a gene counts in no rate; NULL if every gene is known */
    double *log2fc;     /* NaN where only its being DE is known */
    double *dispersion; /* phi, if it was simulated as such; otherwise NULL */
    double *mean_count; /* over all samples, for the strata of expression; may be NULL */
    /* Whether it would pass the filter at a depth of 1; NULL unless the study is deeper. */
    bool *passes_at_depth_1;
    /* What other samples of the same study say of the tested effect; NaN where they cannot tell.
     * Both are NULL if no samples were held out. */
    double *held_out_log2fc;
    double *held_out_pvalue;
} gene_truth;

/* No gene is DE. */
gene_truth truth_all_null(arena *memory, size_t genes);

/* Those of `count` tables with so many genes each, one under another. */
gene_truth truths_stack(arena *memory, const gene_truth *truths, size_t count, size_t genes);

static inline bool truth_is_known(const gene_truth *truth, size_t gene)
{
    return truth->is_de && !(truth->is_unknown && truth->is_unknown[gene]);
}

/* 1 for a DE gene, 0 for a null one, and NaN for an unknown one. */
double truth_de(const gene_truth *truth, size_t gene);

/* NaN if the gene is unknown, or the size of its effect is. */
double truth_log2fc(const gene_truth *truth, size_t gene);

#endif
