/* Small dense matrices, stored row by row, whose rows or columns are directions among samples. */
#ifndef DEBENCH_METHODS_LATENT_DIRECTIONS_H
#define DEBENCH_METHODS_LATENT_DIRECTIONS_H

#include "base/arena.h"

double *transposed(arena *memory, const double *matrix, size_t rows, size_t columns);

/* Makes the rows orthonormal, each in turn. A row that depends on earlier ones is dropped, and the
 * later ones move up. Returns how many are left. */
size_t orthonormalize(double *matrix, size_t rows, size_t columns);

#endif
