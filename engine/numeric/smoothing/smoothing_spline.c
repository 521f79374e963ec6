/* With second differences Q and the Gram matrix R of the hat functions, the penalty is
 * y' Q' R^-1 Q y (Green and Silverman 1994). The solutions of Q Q' v = d R v diagonalise it. */
#include "numeric/smoothing/smoothing_spline.h"

#include "numeric/fitting/cholesky.h"
#include "numeric/fitting/eigen.h"

#include <math.h>

static double *banded(arena *memory, size_t size, const double bands[3])
{
    double *entries = NEW(memory, double, size *size);
    for (size_t i = 0; i < size; i++) {
        for (size_t j = i; j < size && j < i + 3; j++) {
            entries[i * size + j] = entries[j * size + i] = bands[j - i];
        }
    }
    return entries;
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
    double *vectors = banded(&scratch, modes, (const double[]){6, -4, 1});
    double *gram = banded(&scratch, modes, (const double[]){2. / 3, 1. / 6, 0});
    double *roughness = NEW(&scratch, double, modes);
    diagonalize_against(&scratch, vectors, gram, modes, roughness);

    const double penalty = penalty_for(roughness, modes, df);
    for (size_t i = 0; i < count; i++) {
        fitted[i] = y[i];
    }
    for (size_t mode = 0; mode < modes; mode++) {
        double *wave = NEW(&scratch, double, count);
        for (size_t i = 0; i < modes; i++) {
            const double height = vectors[mode * modes + i];
            wave[i] += height;
            wave[i + 1] -= 2 * height;
            wave[i + 2] += height;
        }
        const double removed = 1 - 1 / (1 + penalty * roughness[mode]);
        add_multiple(-removed * dot(wave, y, count) / dot(wave, wave, count), wave, count, fitted);
    }
    arena_free(&scratch);
}
