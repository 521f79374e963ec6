#include "numeric/fitting/eigen.h"

#include "numeric/fitting/cholesky.h"

#include <gsl/gsl_eigen.h>

void diagonalize(arena *memory, double *matrix, size_t size, double *eigenvalues)
{
    /* GSL's own allocation would end the process if it failed. */
    gsl_eigen_symmv_workspace work = {.size = size,
                                      .d = NEW(memory, double, size),
                                      .sd = NEW(memory, double, size),
                                      .gc = NEW(memory, double, size),
                                      .gs = NEW(memory, double, size)};
    ENSURE(size > 0);
    double *copy = COPY(memory, double, matrix, (size * size));
    gsl_matrix_view given = gsl_matrix_view_array(copy, size, size);
    gsl_matrix_view vectors = gsl_matrix_view_array(matrix, size, size);
    gsl_vector_view values = gsl_vector_view_array(eigenvalues, size);
    gsl_eigen_symmv(&given.matrix, &values.vector, &vectors.matrix, &work);
    gsl_eigen_symmv_sort(&values.vector, &vectors.matrix, GSL_EIGEN_SORT_VAL_DESC);
    gsl_matrix_transpose(&vectors.matrix);
}

/* With B = L L', the matrix L^-1 A L'^-1 has the same values, and the vectors L' v. */
void diagonalize_against(arena *memory, double *a, double *b, size_t size, double *eigenvalues)
{
    gsl_matrix_view whole = gsl_matrix_view_array(a, size, size);
    cholesky_factor(b, size);
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < size; i++) {
            cholesky_forward(b, size, a + i * size);
        }
        gsl_matrix_transpose(&whole.matrix);
    }
    diagonalize(memory, a, size, eigenvalues);
    for (size_t i = 0; i < size; i++) {
        cholesky_backward(b, size, a + i * size);
    }
}
