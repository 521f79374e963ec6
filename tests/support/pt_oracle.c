#include "support/pt_oracle.h"

#include <float.h>
#include <math.h>

double *pt_oracle(arena *memory, double mean, double dispersion, double shape, size_t last)
{
    const long double a = (long double)shape;
    const long double rest = (1 - a) / ((long double)dispersion - a);
    const long double c = ((long double)dispersion - 1) / ((long double)dispersion - a);
    const long double b = (long double)mean * powl(rest, 1 - a) / c;
    long double log_unit = a == 0 ? b * logl(rest) : b * expm1l(a * logl(rest)) / a;

    /* q(k) = p(k)/c^k, which keeps the kernel from underflowing. */
    long double *kernel = NEW(memory, long double, last + 1);
    long double *q = NEW(memory, long double, last + 1);
    double *log_p = NEW(memory, double, last + 1);
    kernel[0] = b;
    for (size_t j = 1; j <= last; j++) {
        kernel[j] = kernel[j - 1] * ((long double)j - a) / (long double)j;
    }
    q[0] = 1;
    log_p[0] = (double)log_unit;
    const long double large = powl(LDBL_MAX, 0.2L);
    size_t first = 0; /* earlier terms are too small to count, and slow as subnormals */
    for (size_t k = 0; k < last; k++) {
        long double sum = 0;
        for (size_t i = first; i <= k; i++) {
            sum += kernel[k - i] * q[i];
        }
        q[k + 1] = sum / (long double)(k + 1);
        log_p[k + 1] = (double)(logl(q[k + 1]) + log_unit + (long double)(k + 1) * logl(c));
        if (q[k + 1] > large) {
            const long double unit = q[k + 1];
            log_unit += logl(unit);
            for (size_t i = first; i <= k + 1; i++) {
                q[i] /= unit;
            }
            while (q[first] < 1 / large) {
                first++;
            }
        }
    }
    return log_p;
}
