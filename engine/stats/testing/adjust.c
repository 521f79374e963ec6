#include "stats/testing/adjust.h"

#include "numeric/order.h"
#include "numeric/smoothing/lowess.h"
#include "numeric/smoothing/smoothing_spline.h"

#include <float.h>

void adjust_benjamini_hochberg(const double *pvalues, size_t count, double *adjusted)
{
    arena scratch = {0};
    double *keys = NEW_UNSET(&scratch, double, count);
    size_t *positions = NEW_UNSET(&scratch, size_t, count);
    size_t tested = 0;
    for (size_t i = 0; i < count; i++) {
        keys[tested] = pvalues[i];
        positions[tested] = i;
        tested += isnan(pvalues[i]) ? 0 : 1;
        adjusted[i] = NOT_AVAILABLE;
    }
    const size_t *order = order_of(&scratch, keys, tested);
    double least = 1;
    for (size_t rank = tested; rank > 0; rank--) {
        const size_t i = order[rank - 1];
        const double own = (double)tested / (double)rank * keys[i];
        least = own < least ? own : least;
        adjusted[positions[i]] = least;
    }
    arena_free(&scratch);
}

enum {
    THRESHOLDS = 50
};

/* The first threshold whose calls come within the scatter of the best on a smooth curve. */
static size_t choose_threshold(arena *memory, const double *shares, const double *calls)
{
    const polyline smooth = lowess(memory, (scatter_data){shares, calls, NULL, THRESHOLDS, 1, 0.2});
    double most = 0, best = 0, squares = 0, calling = 0;
    for (size_t i = 0; i < THRESHOLDS; i++) {
        const double fitted = polyline_value(&smooth, shares[i]);
        most = fmax(most, calls[i]);
        best = fmax(best, fitted);
        if (calls[i] > 0) {
            squares += (calls[i] - fitted) * (calls[i] - fitted);
            calling++;
        }
    }
    for (size_t i = 0; most > 10 && i < THRESHOLDS; i++) {
        if (calls[i] > best - sqrt(squares / calling)) {
            return i;
        }
    }
    return 0;
}

/* The genes that have p-values. */
typedef struct {
    size_t count;
    double *sorted_means;
    size_t candidates; /* those whose p-values are under the level, in rising order of that: */
    double *pvalues, *means;
} tested_genes;

static tested_genes list_tested(arena *memory, const double *pvalues, const double *means,
                                size_t count, double level)
{
    tested_genes tested = {.sorted_means = NEW(memory, double, count),
                           .pvalues = NEW(memory, double, count),
                           .means = NEW(memory, double, count)};
    double *small = NEW(memory, double, count);
    double *their_means = NEW(memory, double, count);
    for (size_t i = 0; i < count; i++) {
        tested.sorted_means[tested.count] = their_means[tested.candidates] = means[i];
        small[tested.candidates] = pvalues[i];
        tested.count += isnan(pvalues[i]) ? 0 : 1;
        tested.candidates += pvalues[i] < level;
    }
    sort_numbers(tested.sorted_means, tested.count);
    const size_t *order = order_of(memory, small, tested.candidates);
    for (size_t i = 0; i < tested.candidates; i++) {
        tested.pvalues[i] = small[order[i]];
        tested.means[i] = their_means[order[i]];
    }
    return tested;
}

/* By Benjamini and Hochberg's rule, among the genes whose means reach the threshold. */
static size_t count_calls(const tested_genes *tested, double threshold, double level)
{
    const size_t kept = tested->count - count_below(tested->sorted_means, tested->count, threshold);
    size_t rank = 0;
    for (size_t i = 0; i < tested->candidates; i++) {
        rank += tested->means[i] >= threshold;
    }
    for (size_t i = tested->candidates; i-- > 0;) {
        const bool is_kept = tested->means[i] >= threshold;
        if (tested->pvalues[i] * (double)kept < level * (double)rank && is_kept) {
            break;
        }
        rank -= is_kept;
    }
    return rank;
}

void adjust_after_filtering(const double *pvalues, const double *means, size_t count, double level,
                            double *adjusted)
{
    arena scratch = {0};
    double *kept = NEW(&scratch, double, count);
    double *sorted_means = COPY(&scratch, double, means, count);
    sort_numbers(sorted_means, count);
    const tested_genes tested = list_tested(&scratch, pvalues, means, count, level);
    const double first = (double)count_below(sorted_means, count, DBL_MIN) / (double)count;
    double shares[THRESHOLDS];
    double calls[THRESHOLDS] = {0};
    for (size_t cut = 0; cut < THRESHOLDS; cut++) {
        shares[cut] =
            fmin(first + ((first < 0.95 ? 0.95 : 1) - first) * (double)cut / (THRESHOLDS - 1), 1);
        const double threshold = quantile_of_sorted(sorted_means, count, shares[cut]);
        calls[cut] = (double)count_calls(&tested, threshold, level);
    }
    const double threshold =
        quantile_of_sorted(sorted_means, count, shares[choose_threshold(&scratch, shares, calls)]);
    for (size_t i = 0; i < count; i++) {
        kept[i] = means[i] >= threshold ? pvalues[i] : NOT_AVAILABLE;
    }
    adjust_benjamini_hochberg(kept, count, adjusted);
    arena_free(&scratch);
}

static double lambda_at(int cut)
{
    return 0.05 + 0.05 * cut;
}

double storey_pi0(const double *pvalues, size_t count)
{
    enum {
        CUTS = 19
    };
    /* The p-values by how many cuts they reach. Only the nearest cut is in doubt. */
    size_t reaching[CUTS + 2] = {0};
    size_t tested = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isnan(pvalues[i])) {
            const int nearest = (int)(pvalues[i] * (CUTS + 1) - 0.5);
            reaching[nearest + (pvalues[i] >= lambda_at(nearest))]++;
            tested++;
        }
    }
    if (tested == 0) {
        return NOT_AVAILABLE;
    }
    double estimates[CUTS];
    size_t above = tested;
    for (int cut = 0; cut < CUTS; cut++) {
        above -= reaching[cut];
        estimates[cut] = (double)above / ((double)tested * (1 - lambda_at(cut)));
    }
    double smooth[CUTS];
    smoothing_spline(estimates, CUTS, 3, smooth);
    return smooth[CUTS - 1] > 0 ? fmin(smooth[CUTS - 1], 1) : NOT_AVAILABLE;
}

void adjust_over_types(const double *pvalues, const double *within, size_t count, double *adjusted)
{
    arena scratch = {0};
    double *counted = NEW_UNSET(&scratch, double, count);
    for (size_t i = 0; i < count; i++) {
        counted[i] = isnan(within[i]) ? NOT_AVAILABLE : pvalues[i];
    }
    adjust_benjamini_hochberg(counted, count, adjusted);
    arena_free(&scratch);
}
