#include "numeric/fitting/cholesky.h"

#include <math.h>
#include <string.h>

void gram_matrix(const double *x, const double *weights, size_t rows, size_t columns, double *gram)
{
    memset(gram, 0, columns * columns * sizeof *gram);
    for (size_t i = 0; i < rows; i++, x += columns) {
        for (size_t j = 0; j < columns; j++) {
            const double scaled = weights ? weights[i] * x[j] : x[j];
            for (size_t k = 0; k <= j; k++) {
                gram[j * columns + k] += scaled * x[k];
            }
        }
    }
}

size_t cholesky_factor(double *matrix, size_t size)
{
    size_t rank = 0;
    for (size_t j = 0; j < size; j++) {
        double *row = matrix + j * size;
        for (size_t k = 0; k < j; k++) {
            const double pivot = matrix[k * size + k];
            row[k] = pivot > 0 ? (row[k] - dot(row, matrix + k * size, k)) / pivot : 0;
        }
        const double left = row[j] - dot(row, row, j);
        row[j] = left > 1e-13 * row[j] ? sqrt(left) : 0;
        if (row[j] > 0) {
            rank++;
        }
    }
    return rank;
}

void cholesky_forward(const double *factor, size_t size, double *b)
{
    for (size_t j = 0; j < size; j++) {
        const double *row = factor + j * size;
        b[j] = row[j] > 0 ? (b[j] - dot(row, b, j)) / row[j] : 0;
    }
}

void cholesky_backward(const double *factor, size_t size, double *b)
{
    for (size_t j = size; j-- > 0;) {
        const double *row = factor + j * size;
        b[j] = row[j] > 0 ? b[j] / row[j] : 0;
        for (size_t k = 0; k < j; k++) {
            b[k] -= row[k] * b[j];
        }
    }
}

void cholesky_solve(const double *factor, size_t size, double *b)
{
    cholesky_forward(factor, size, b);
    cholesky_backward(factor, size, b);
}

void transpose_times(const double *x, const double *v, size_t rows, size_t columns, double *sums)
{
    memset(sums, 0, columns * sizeof *sums);
    for (size_t i = 0; i < rows; i++, x += columns) {
        for (size_t j = 0; j < columns; j++) {
            sums[j] += v[i] * x[j];
        }
    }
}

double length_of(const double *x, size_t count)
{
    const double squares = dot(x, x, count);
    if (isnormal(squares) && squares > 1e-280) {
        return sqrt(squares);
    }
    double length = 0;
    for (size_t i = 0; i < count; i++) {
        length = hypot(length, x[i]);
    }
    return length;
}

void orthonormalize_last(double *vectors, size_t count, size_t size)
{
    double *last = vectors + (count - 1) * size;
    const double before = length_of(last, size);
    /* A second pass removes what rounding left in the first. */
    for (size_t pass = 0; pass < 2 * (count - 1); pass++) {
        const double *earlier = vectors + pass % (count - 1) * size;
        add_multiple(-dot(earlier, last, size), earlier, size, last);
    }
    const double left = length_of(last, size);
    for (size_t i = 0; i < size; i++) {
        last[i] = left > 1e-10 * before ? last[i] / left : 0;
    }
}
