#include "stats/adjust.h"

#include "numeric/order.h"
#include "numeric/smoothing_spline.h"

void adjust_benjamini_hochberg(const double *pvalues, size_t count, double *adjusted)
{
    arena scratch = {0};
    double *keys = NEW(&scratch, double, count);
    size_t tested = 0;
    for (size_t i = 0; i < count; i++) {
        keys[i] = isnan(pvalues[i]) ? HUGE_VAL : pvalues[i];
        tested += isnan(pvalues[i]) ? 0 : 1;
        adjusted[i] = NOT_AVAILABLE;
    }
    const size_t *order = order_of(&scratch, keys, count);
    double least = 1;
    for (size_t rank = tested; rank > 0; rank--) {
        const size_t i = order[rank - 1];
        least = fmin(least, (double)tested / (double)rank * keys[i]);
        adjusted[i] = least;
    }
    arena_free(&scratch);
}

double storey_pi0(const double *pvalues, size_t count)
{
    enum {
        CUTS = 19
    };
    double estimates[CUTS];
    size_t tested = 0;
    for (size_t i = 0; i < count; i++) {
        tested += isnan(pvalues[i]) ? 0 : 1;
    }
    if (tested == 0) {
        return NOT_AVAILABLE;
    }
    for (size_t cut = 0; cut < CUTS; cut++) {
        const double lambda = 0.05 + 0.05 * (double)cut;
        size_t above = 0;
        for (size_t i = 0; i < count; i++) {
            above += pvalues[i] >= lambda;
        }
        estimates[cut] = (double)above / ((double)tested * (1 - lambda));
    }
    double smooth[CUTS];
    smoothing_spline(estimates, CUTS, 3, smooth);
    return smooth[CUTS - 1] > 0 ? fmin(smooth[CUTS - 1], 1) : NOT_AVAILABLE;
}
