#include "methods/latent/directions.h"

#include "numeric/fitting/cholesky.h"

#include <math.h>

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
        double *row = matrix + i * columns;
        const double before = dot(row, row, columns);
        for (size_t j = 0; j < kept; j++) {
            const double *earlier = matrix + j * columns;
            add_multiple(-dot(row, earlier, columns), earlier, columns, row);
        }
        const double after = dot(row, row, columns);
        if (after > 1e-18 * before) {
            for (size_t k = 0; k < columns; k++) {
                matrix[kept * columns + k] = row[k] / sqrt(after);
            }
            kept++;
        }
    }
    return kept;
}
