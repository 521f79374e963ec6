/* With second differences Q and the Gram matrix R of the hat functions, the penalty is
 * y' Q' R^-1 Q y (Green and Silverman 1994). The solutions of Q Q' v = d R v diagonalise it. */
#include "numeric/smoothing/smoothing_spline.h"

#include "base/arena.h"

#include <gsl/gsl_eigen.h>
#include <math.h>

static gsl_matrix_view banded(arena *memory, size_t size, const double bands[3])
{
    double *entries = NEW(memory, double, size *size);
    for (size_t i = 0; i < size; i++) {
        for (size_t j = i; j < size && j < i + 3; j++) {
            entries[i * size + j] = entries[j * size + i] = bands[j - i];
        }
    }
    return gsl_matrix_view_array(entries, size, size);
}

static double penalty_for(const double *roughness, size_t modes, double df)
{
    double low = -40;
    double high = 40;
    while (high - low > 1e-12) {
        const double middle = 0.5 * (low + high);
        const double penalty = exp(middle);
        double trace = 2;
        for (size_t i = 0; i < modes; i++) {
            trace += 1 / (1 + penalty * roughness[i]);
        }
        if (trace > df) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return exp(low);
}

void smoothing_spline(const double *y, size_t count, double df, double *fitted)
{
    arena scratch = {0};
    const size_t modes = count - 2;
    gsl_matrix_view differences = banded(&scratch, modes, (const double[]){6, -4, 1});
    gsl_matrix_view gram = banded(&scratch, modes, (const double[]){2. / 3, 1. / 6, 0});
    gsl_matrix_view vectors = banded(&scratch, modes, (const double[]){0, 0, 0});
    double *roughness = NEW(&scratch, double, modes);
    gsl_vector_view values = gsl_vector_view_array(roughness, modes);
    gsl_eigen_gensymmv_workspace *work = memory_require(gsl_eigen_gensymmv_alloc(modes));
    gsl_eigen_gensymmv(&differences.matrix, &gram.matrix, &values.vector, &vectors.matrix, work);
    gsl_eigen_gensymmv_free(work);

    const double penalty = penalty_for(roughness, modes, df);
    for (size_t i = 0; i < count; i++) {
        fitted[i] = y[i];
    }
    for (size_t mode = 0; mode < modes; mode++) {
        double *wave = NEW(&scratch, double, count);
        for (size_t i = 0; i < modes; i++) {
            const double height = gsl_matrix_get(&vectors.matrix, i, mode);
            wave[i] += height;
            wave[i + 1] -= 2 * height;
            wave[i + 2] += height;
        }
        double norm = 0;
        double overlap = 0;
        for (size_t i = 0; i < count; i++) {
            norm += wave[i] * wave[i];
            overlap += wave[i] * y[i];
        }
        const double removed = 1 - 1 / (1 + penalty * roughness[mode]);
        for (size_t i = 0; i < count; i++) {
            fitted[i] -= removed * overlap / norm * wave[i];
        }
    }
    arena_free(&scratch);
}
