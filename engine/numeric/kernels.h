/* The vector kernels of one SIMD level. Private to engine/numeric and its tests. */
#ifndef DEBENCH_NUMERIC_KERNELS_H
#define DEBENCH_NUMERIC_KERNELS_H

#include "numeric/nb_glm.h"
#include "numeric/nb_mixture.h"
#include "numeric/nb_prior.h"
#include "numeric/pt_likelihood.h"
#include "numeric/special.h"

enum {
    /* Smaller counts take the recursion. */
    PT_LARGE_COUNT = 32,
    /* The series sums over at most this many clusters. */
    PT_MOST_CLUSTERS = 192
};

/* Where a Cauchy contour crosses the real axis of t = log z, and how far apart its nodes are. */
typedef struct {
    double vertex;
    double width; /* of the saddle, in t */
} pt_contour;

/* Adds the log-likelihood of `sample` to `total`. */
typedef void pt_recursion_kernel(pt_law law, pt_sample sample, pt_jet *total);
typedef void pt_series_kernel(pt_law law, pt_sample sample, pt_jet *total);
typedef void pt_contour_kernel(pt_law law, pt_contour path, pt_sample sample, pt_jet *total);

/* The sum of lgamma(x[i] + shift). */
typedef double log_gamma_sum_kernel(const double *x, size_t count, double shift);

/* Fits the genes from `begin` up to `end`. */
typedef void nb_glm_kernel(const glm_job *job, size_t begin, size_t end);

typedef void nb_mixture_kernel(const mixture_settings *settings, const mixture_gene *genes,
                               size_t count);

typedef void nb_prior_kernel(const nb_prior *prior, const double *counts, size_t own,
                             double *scratch, double evidence[2]);
typedef slope_and_bend nb_dispersion_slope_kernel(const double *counts, const double *means,
                                                  size_t samples, double dispersion);

typedef void gamma_match_kernel(double *x, const double *from_shapes, const double *to_shapes,
                                size_t count);

typedef struct {
    const double *x, *y;
    size_t rows, columns;
    double tolerance; /* of the duality gap, relative to the residuals' size */
    double scale;     /* that size, to go on from the coefficients given; or 0 to start afresh */
} median_problem;

typedef void median_regression_kernel(const median_problem *given, double *coefficients);

typedef struct {
    pt_recursion_kernel *pt_recursion; /* counts from 1 to PT_LARGE_COUNT - 1 */
    pt_series_kernel *pt_series;       /* large counts made of few clusters; shape < 0 */
    pt_contour_kernel *pt_contour;     /* large counts near one saddle point */
    log_gamma_sum_kernel *log_gamma_sum;
    nb_glm_kernel *nb_glm;
    nb_mixture_kernel *nb_mixture;
    nb_prior_kernel *nb_prior;
    median_regression_kernel *median_regression;
    gamma_match_kernel *gamma_match;
    nb_dispersion_slope_kernel *nb_dispersion_slope;
} kernel_set;

extern const kernel_set kernels_portable, kernels_avx2, kernels_avx512;

const kernel_set *kernels_for(simd_level level);

/* Adds weight x log f to `total`, given log f and the derivatives of f divided by f. */
static inline void pt_jet_add_log(pt_jet *total, double weight, pt_jet relative)
{
    total->value += weight * relative.value;
    total->s += weight * relative.s;
    total->a += weight * relative.a;
    total->ss += weight * (relative.ss - relative.s * relative.s);
    total->sa += weight * (relative.sa - relative.s * relative.a);
    total->aa += weight * (relative.aa - relative.a * relative.a);
}

/* Taylor coefficients of the second derivative of (e^x - 1)/x: 1/(n! (n + 3)). */
static const double pt_curvature_series[] = {1. / 3,      1. / 4,      1. / 10,   1. / 36,
                                             1. / 168,    1. / 960,    1. / 6480, 1. / 50400,
                                             1. / 443520, 1. / 4354560};

/* Below this size of x the series is used, as the closed forms cancel. */
#define PT_CURVATURE_SERIES_RADIUS 0.125

#endif
