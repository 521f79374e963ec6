/* How noisy each part of the residuals is in most genes, by abundance. */
#ifndef DEBENCH_METHODS_COMMON_STURDY_PART_TRENDS_H
#define DEBENCH_METHODS_COMMON_STURDY_PART_TRENDS_H

#include "methods/common/sturdy/residuals.h"

typedef struct {
    polyline pooled;       /* a typical gene's mean square */
    polyline mean_squares; /* of each part, over the pooled one */
    polyline tested;       /* the variance of the tested estimates, over what pooling gives */
    double *shares;        /* of each source in that variance */
    double *typical;       /* each source's variance, over the pooled one */
    bool matters;          /* otherwise `tested` is 1, and the shares are the design's */
    bool varies;           /* the levels' ratio differs from gene to gene */
} part_trends;

/* Levels count as differing only as far as that exceeds how the samples of one level differ. */
part_trends part_trends_fit(arena *memory, const gene_residuals *genes);

#endif
