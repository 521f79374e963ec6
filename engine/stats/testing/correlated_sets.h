/* Gene-set tests that learn from the samples how the genes of a set vary together. */
#ifndef DEBENCH_STATS_TESTING_CORRELATED_SETS_H
#define DEBENCH_STATS_TESTING_CORRELATED_SETS_H

#include "stats/glm/effects.h"
#include "stats/testing/set_tests.h"

/* The effects, and what puts each gene's on a scale that all share. */
typedef struct {
    const fit_effects *effects;
    double *scales;
    double *scores; /* each gene's tested effect on that scale */
} scaled_effects;

/* fry, the limit of roast's rotations (Wu et al. 2010), asks whether the mean score of a set stands
 * out from its mean residual effects. It follows limma's. */
scaled_effects fry_scale(arena *memory, const fit_effects *effects);

/* The root mean square of the set's mean residual effects, which has `df` degrees of freedom.
 * `sums` is room for that many numbers. The members are positions among the effects' genes. */
double set_noise(const scaled_effects *scaled, set_members set, double *sums);

/* camera (Wu and Smyth 2012) compares the scores of a set with those of the other genes, with a
 * variance that the set's correlation inflates. It follows limma's. */
scaled_effects camera_scale(arena *memory, const fit_effects *effects);

/* The mean correlation of the genes of a set, from its noise under camera_scale. */
double camera_correlation(double noise, size_t size);

/* `scores` are those of the genes that the set is compared with, itself included. A negative
 * correlation counts as none. */
double camera_t(const gene_marks *scores, double set_mean, size_t size, double correlation);

#endif
