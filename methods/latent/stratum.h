/* Genes of like abundance, and the weighted linear model of their log counts.
 *
 * A gene's values are log2(count / size factor + 1/2). Sample i has a variance proportional to
 *
 *     v[group of i] x (1 - c + c / size factor of i),
 *
 * where c is the share of the stratum's median variance that counting explains, and v is learnt
 * from the residuals of all its genes. The values are divided by the roots of these variances, and
 * rotated into the tested coordinates b and the residuals r. */
#ifndef DEBENCH_METHODS_LATENT_STRATUM_H
#define DEBENCH_METHODS_LATENT_STRATUM_H

#include "data/results.h"
#include "methods/latent/gene_matrix.h"
#include "stats/normalize/scaling.h"

/* Across genes the residuals are taken to follow a multivariate t on this many df. */
#define TAIL_DF 4.0

typedef struct {
    size_t size;
    const size_t *genes; /* their rows in the counts, by rising mean */
    double *abundance;   /* log2(mean + 1/2) */
    size_t residual_df;
    gene_matrix tested; /* b: a row for each tested column */
    double *variances;  /* the mean square of r */
    /* Lower triangular, tested x tested. Its transpose turns the design's tested coordinates into
     * b. */
    double *factor;
} stratum;

/* The logs of counts that are mostly 0 are too far from any t to be modelled. */
static inline bool stratum_is_too_rare(const gene_results *results, size_t gene)
{
    return results->mean[gene] < 1;
}

/* Divides the genes that have no status and are not too rare, and sets each stratum's size, genes
 * and abundance. */
stratum *strata_divide(arena *memory, const gene_results *results, size_t *count);

/* The null model's blocks, which are eliminated, and then its slopes and the tested vectors. */
typedef struct {
    grouping blocks;
    size_t columns;
    const double *rows; /* samples x columns, and orthonormal */
} stratum_basis;

stratum_basis strata_basis(arena *memory, const design *model);

/* Sets the rest of a stratum, and returns r in `scratch`, with a row for each sample. The groups
 * are the levels of the design's tested factor; without one, v is 1. */
gene_matrix stratum_fit(arena *memory, arena *scratch, const workspace *shared,
                        const scaling *scaled, const stratum_basis *basis, stratum *layer);

/* A sample's share in the variance of the tested coordinates, if all samples vary alike. */
double tested_share(const design *model, size_t sample);

/* The median of a value for each gene, but never 0, so that it can divide. */
double stratum_typical(arena *scratch, const stratum *layer, const double *values);

#endif
