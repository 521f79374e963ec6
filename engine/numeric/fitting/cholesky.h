/* Small weighted least-squares problems, by their normal equations. */
#ifndef DEBENCH_NUMERIC_FITTING_CHOLESKY_H
#define DEBENCH_NUMERIC_FITTING_CHOLESKY_H

#include <stddef.h>

/* Sets the lower triangle of `gram` (columns x columns) to X' W X. `weights` may be NULL for 1. */
void gram_matrix(const double *x, const double *weights, size_t rows, size_t columns, double *gram);

/* Replaces the lower triangle by its Cholesky factor L, and returns the rank. A column that depends
 * on earlier ones is zeroed, and the solves give it a coefficient of 0. */
size_t cholesky_factor(double *matrix, size_t size);

/* Replace b by L^-1 b, and by L'^-1 b. */
void cholesky_forward(const double *factor, size_t size, double *b);
void cholesky_backward(const double *factor, size_t size, double *b);

/* One after the other, which solves the equations. */
void cholesky_solve(const double *factor, size_t size, double *b);

/* Sets `sums` to X' v. */
void transpose_times(const double *x, const double *v, size_t rows, size_t columns, double *sums);

static inline double dot(const double *x, const double *y, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += x[i] * y[i];
    }
    return sum;
}

static inline void add_multiple(double factor, const double *x, size_t count, double *sum)
{
    for (size_t i = 0; i < count; i++) {
        sum[i] += factor * x[i];
    }
}

/* Euclidean, even where the squares are out of range. */
double length_of(const double *x, size_t count);

/* Takes from the last of `count` vectors its parts along the others, which are orthonormal or 0,
 * and scales it to length 1. It becomes 0 if it depends on them. */
void orthonormalize_last(double *vectors, size_t count, size_t size);

#endif
