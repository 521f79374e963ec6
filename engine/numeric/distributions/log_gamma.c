/* The log of the gamma function, and its derivatives. */
#ifndef _REENTRANT
#define _REENTRANT /* without which macOS does not declare lgamma_r */
#endif

#include "numeric/distributions/special.h"
#include "numeric/lanes/single_lane.h"
#include "numeric/lanes/stirling.h"

#include <math.h>

/* POSIX's lgamma sets a global sign, on which threads would race. */
double log_gamma(double x)
{
    int sign = 0;
    return lgamma_r(x, &sign);
}

double log_choose(double n, double k)
{
    return log_gamma(n + 1) - log_gamma(n - k + 1) - log_gamma(k + 1);
}

typedef struct {
    double first, second;
    double third; /* to seven digits */
} derivatives;

/* Gamma(x + 1) = x Gamma(x) leads up to where the series hold. */
static derivatives derivatives_at(double x)
{
    if (!(x > 0)) {
        return (derivatives){(double)NAN, (double)NAN, (double)NAN};
    }
    derivatives passed = {0};
    while (x < STIRLING_EXACT) {
        const double r = 1 / x;
        passed.first -= r;
        passed.second += r * r;
        passed.third -= 2 * r * r * r;
        x += 1;
    }
    const double r = 1 / x;
    return (derivatives){passed.first + log(x) + digamma_remainder(r),
                         passed.second + trigamma_series(r),
                         passed.third - r * r * (1 + r * (1 + r * (0.5 - r * r / 6)))};
}

double log_gamma_slope(double x)
{
    return derivatives_at(x).first;
}

double log_gamma_curvature(double x)
{
    return derivatives_at(x).second;
}

/* 1/trigamma is convex and nearly x - 1/2, so Newton's method on it descends to the root. */
double log_gamma_curvature_inverse(double y)
{
    double x = 0.5 + 1 / y;
    for (int i = 0; i < 100 && x < 1e7; i++) {
        const derivatives at = derivatives_at(x);
        const double step = at.second * (1 - at.second / y) / at.third;
        x += step;
        if (-step < 1e-10 * x) {
            break;
        }
    }
    return x;
}

double log_gamma_sum(const double *x, size_t count, double shift)
{
    return KERNEL_FOR(log_gamma_sum, simd_active())(x, count, shift);
}

void log_gamma_derivatives(const double *x, size_t count, double *slopes, double *curvatures)
{
    KERNEL_FOR(log_gamma_derivatives, simd_active())(x, count, slopes, curvatures);
}

void take_logs(double *x, size_t count)
{
    KERNEL_FOR(take_logs, simd_active())(x, count);
}

void take_exponentials(double *x, size_t count)
{
    KERNEL_FOR(take_exponentials, simd_active())(x, count);
}
