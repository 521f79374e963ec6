/* GSL's solver would call the host's BLAS, which may print and exit when memory is short. */
#include "numeric/fitting/eigen.h"

#include "numeric/fitting/cholesky.h"

#include <float.h>
#include <math.h>

static void rotate_rows(double *first, double *second, size_t size, double cosine, double sine)
{
    for (size_t k = 0; k < size; k++) {
        const double old = first[k];
        first[k] = cosine * old - sine * second[k];
        second[k] = sine * old + cosine * second[k];
    }
}

/* Turns the axes p and q so that the entry between them becomes 0. */
static void annul(double *matrix, double *vectors, size_t size, size_t p, size_t q)
{
    double *row_p = matrix + p * size;
    double *row_q = matrix + q * size;
    const double cotangent_of_twice = (row_q[q] - row_p[p]) / (2 * row_p[q]);
    const double tangent =
        1 / (cotangent_of_twice + copysign(hypot(cotangent_of_twice, 1), cotangent_of_twice));
    const double cosine = 1 / sqrt(1 + tangent * tangent);
    const double at_p = row_p[p] - tangent * row_p[q];
    const double at_q = row_q[q] + tangent * row_p[q];
    rotate_rows(row_p, row_q, size, cosine, tangent * cosine);
    rotate_rows(vectors + p * size, vectors + q * size, size, cosine, tangent * cosine);
    row_p[p] = at_p;
    row_q[q] = at_q;
    row_p[q] = row_q[p] = 0;
    for (size_t k = 0; k < size; k++) {
        matrix[k * size + p] = row_p[k];
        matrix[k * size + q] = row_q[k];
    }
}

static void put_largest_first(double *values, double *vectors, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        size_t largest = i;
        for (size_t j = i + 1; j < size; j++) {
            largest = values[j] > values[largest] ? j : largest;
        }
        SWAP(double, values[i], values[largest]);
        for (size_t k = 0; k < size; k++) {
            SWAP(double, vectors[i * size + k], vectors[largest * size + k]);
        }
    }
}

/* Jacobi's method, which converges quadratically, in about ten sweeps. */
void diagonalize(arena *memory, double *matrix, size_t size, double *eigenvalues)
{
    double *turned = NEW(memory, double, (size * size));
    for (size_t i = 0; i < size; i++) {
        for (size_t j = 0; j <= i; j++) {
            turned[i * size + j] = turned[j * size + i] = matrix[i * size + j];
            matrix[i * size + j] = matrix[j * size + i] = i == j;
        }
    }
    const double negligible = DBL_EPSILON / 16 * length_of(turned, size * size);
    bool has_turned = true;
    for (int sweep = 0; has_turned && sweep < 60; sweep++) {
        has_turned = false;
        for (size_t p = 0; p < size; p++) {
            for (size_t q = p + 1; q < size; q++) {
                if (fabs(turned[p * size + q]) > negligible) {
                    annul(turned, matrix, size, p, q);
                    has_turned = true;
                }
            }
        }
    }
    for (size_t i = 0; i < size; i++) {
        eigenvalues[i] = turned[i * size + i];
    }
    put_largest_first(eigenvalues, matrix, size);
}

static void solve_each_row(const double *factor, size_t size, double *matrix)
{
    for (size_t i = 0; i < size; i++) {
        cholesky_forward(factor, size, matrix + i * size);
    }
}

/* With B = L L', the matrix L^-1 A L'^-1 has the same values, and the vectors L' v. */
void diagonalize_against(arena *memory, double *a, double *b, size_t size, double *eigenvalues)
{
    cholesky_factor(b, size);
    solve_each_row(b, size, a);
    for (size_t i = 0; i < size; i++) {
        for (size_t j = 0; j < i; j++) {
            SWAP(double, a[i * size + j], a[j * size + i]);
        }
    }
    solve_each_row(b, size, a);
    diagonalize(memory, a, size, eigenvalues);
    for (size_t i = 0; i < size; i++) {
        cholesky_backward(b, size, a + i * size);
    }
}
