/* Where the estimates of the genes that do not change lie. */
#ifndef DEBENCH_METHODS_COMMON_STURDY_CENTRE_H
#define DEBENCH_METHODS_COMMON_STURDY_CENTRE_H

#include "base/arena.h"

typedef struct {
    size_t count;
    const double *estimates;
    const double *variances;
    const double *leans; /* the bias that unequal variances lead one to expect */
    bool keeps_scale;    /* the user's normalization stands, so the shift is no bias */
} centre_data;

/* A gene's bias is shift + slope x its lean. Both are 0 unless the bias is sure, and matters. */
typedef struct {
    double shift;
    double slope;
    double variance; /* of the shift */
} centre_line;

centre_line centre_find(centre_data genes);

#endif
