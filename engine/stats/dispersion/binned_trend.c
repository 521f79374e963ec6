#include "stats/dispersion/binned_trend.h"

#include "numeric/order.h"
#include "numeric/smoothing/local_fit.h"
#include "numeric/smoothing/natural_spline.h"
#include "stats/dispersion/common_dispersion.h"

/* Bin i ends before position ends[i] of the sorted abundances. Its edges lie a share of the way
 * from even spacing to quantiles. Returns the size of the smallest. */
static size_t cut_bins(const double *sorted, size_t genes, size_t bins, double toward_quantiles,
                       size_t *ends)
{
    size_t smallest = genes;
    for (size_t bin = 0, end = 0; bin < bins; bin++) {
        const double share = (double)(bin + 1) / (double)bins;
        const double even = sorted[0] + share * (sorted[genes - 1] - sorted[0]);
        const double edge =
            even + toward_quantiles * (quantile_of_sorted(sorted, genes, share) - even);
        const size_t begin = end;
        /* The margin keeps genes of equal abundance together, however they were rounded. */
        while (end < genes && sorted[end] <= edge + 1e-10) {
            end++;
        }
        ends[bin] = end;
        smallest = end - begin < smallest ? end - begin : smallest;
    }
    return smallest;
}

/* About genes^0.4 bins of at least 50, as evenly spaced as leaves up to 400 genes in each. */
static size_t *choose_bins(arena *memory, const double *sorted, size_t genes, size_t *bins)
{
    *bins = (size_t)fmax(fmin(fmin(pow((double)genes, 0.4), 1000), (double)genes / 50), 1);
    const size_t wanted = genes / *bins < 400 ? genes / *bins : 400;
    size_t *ends = NEW(memory, size_t, *bins);
    int tenths = 0;
    while (cut_bins(sorted, genes, *bins, tenths / 10., ends) < wanted && tenths < 10) {
        tenths++;
    }
    return ends;
}

/* Through the bins' mean abundances and biological coefficients of variation. */
static natural_spline spline_through(const polyline *bins)
{
    enum {
        KNOTS = 6
    };
    double knots[KNOTS];
    for (size_t i = 0; i < COUNT_OF(knots); i++) {
        const double share = (double)i / (KNOTS - 1);
        const double even = bins->x[0] + share * (bins->x[bins->count - 1] - bins->x[0]);
        knots[i] = 0.7 * even + 0.3 * quantile_of_sorted(bins->x, bins->count, share);
    }
    natural_spline spline = natural_spline_on(knots, COUNT_OF(knots));
    natural_spline_fit(&spline, bins->x, bins->y, bins->count);
    return spline;
}

double *binned_trend(arena *memory, const glm_data *data, const double *abundance)
{
    arena scratch = {0};
    size_t count = 0;
    const size_t *seen = glm_informative_genes(&scratch, data->counts, 0, &count);
    double *sorted = NEW(&scratch, double, count);
    gather_numbers(abundance, seen, count, sorted);
    size_t *genes = order_of(&scratch, sorted, count);
    for (size_t i = 0; i < count; i++) {
        genes[i] = seen[genes[i]];
        sorted[i] = abundance[genes[i]];
    }
    size_t bins = 0;
    const size_t *ends = choose_bins(&scratch, sorted, count, &bins);
    polyline line = {
        .width = 1, .x = NEW(&scratch, double, bins), .y = NEW(&scratch, double, bins)};
    double least = HUGE_VAL;
    for (size_t bin = 0; bin < bins; bin++) {
        const size_t begin = bin > 0 ? ends[bin - 1] : 0;
        if (ends[bin] > begin) {
            line.x[line.count] = mean_of(sorted + begin, ends[bin] - begin);
            line.y[line.count] = sqrt(common_dispersion_of(data, genes + begin, ends[bin] - begin));
            least = fmin(least, line.y[line.count]);
            line.count++;
        }
    }
    const natural_spline spline = spline_through(&line);
    double *trend = NEW(memory, double, data->counts->genes);
    for (size_t gene = 0; gene < data->counts->genes; gene++) {
        const double bcv = line.count < 7 ? polyline_value(&line, abundance[gene])
                                          : natural_spline_at(&spline, abundance[gene]);
        /* Beyond the bins the spline is a straight line, which must not run down to 0. */
        trend[gene] = pow(fmax(bcv, 0.25 * least), 2);
    }
    arena_free(&scratch);
    return trend;
}
