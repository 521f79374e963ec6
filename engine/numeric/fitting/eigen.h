/* The eigenvectors of a small symmetric matrix. */
#ifndef DEBENCH_NUMERIC_FITTING_EIGEN_H
#define DEBENCH_NUMERIC_FITTING_EIGEN_H

#include "base/arena.h"

/* Replaces the matrix, of which only the lower triangle is read, by its unit eigenvectors, one a
 * row, and sets their eigenvalues. The largest comes first. */
void diagonalize(arena *memory, double *matrix, size_t size, double *eigenvalues);

/* The same for the solutions of A v = value B v, where B is positive definite. Both are read whole,
 * and B is overwritten. The vectors are not of unit length. */
void diagonalize_against(arena *memory, double *a, double *b, size_t size, double *eigenvalues);

#endif
