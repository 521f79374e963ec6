#include "methods/latent/directions.h"

#include "numeric/fitting/cholesky.h"

#include <string.h>

double *transposed(arena *memory, const double *matrix, size_t rows, size_t columns)
{
    double *turned = NEW(memory, double, (rows * columns));
    for (size_t i = 0; i < rows; i++) {
        for (size_t j = 0; j < columns; j++) {
            turned[j * rows + i] = matrix[i * columns + j];
        }
    }
    return turned;
}

size_t orthonormalize(double *matrix, size_t rows, size_t columns)
{
    size_t kept = 0;
    for (size_t i = 0; i < rows; i++) {
        double *next =
            memmove(matrix + kept * columns, matrix + i * columns, columns * sizeof *next);
        orthonormalize_last(matrix, kept + 1, columns);
        kept += dot(next, next, columns) > 0;
    }
    return kept;
}
