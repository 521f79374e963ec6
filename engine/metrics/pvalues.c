#include "metrics/pvalues.h"

#include "numeric/distributions/kolmogorov.h"

static void measure_histogram(const gene_results *results, measurements *scores)
{
    enum {
        BINS = 20
    };
    double counts[BINS] = {0};
    double tested = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        if (!isnan(results->pvalue[gene])) {
            /* A bin holds its upper edge, and the first holds 0 too. */
            const double place = results->pvalue[gene] * (double)BINS;
            const int whole = (int)place;
            const int bin = whole - (whole == place && whole > 0);
            counts[bin]++;
            tested++;
        }
    }
    for (size_t bin = 0; bin < BINS; bin++) {
        measurements_add(scores, METRIC_pvalue_density, (double)(bin + 1) / (double)BINS,
                         counts[bin] * (double)BINS / tested);
    }
}

/* The kth of n uniform values has a mean -log of nearly -log((k - 1/2)/n), so at that position a
 * calibrated test lies on the diagonal on average, even at the far end. */
static void measure_quantiles(const gene_class *null, measurements *scores)
{
    for (int quarter = 1;; quarter++) {
        const double expected = quarter / 4.;
        const double position = pow(10, -expected) * (double)null->count - 0.5;
        if (position < 0.5) {
            return;
        }
        const size_t below = (size_t)position;
        const double log_below = log10(fmax(null->sorted[below], 1e-300));
        const double log_above = log10(fmax(null->sorted[below + 1], 1e-300));
        const double share = position - floor(position);
        const double observed = (1 - share) * log_below + share * log_above;
        measurements_add(scores, METRIC_null_quantile, expected, fabs(observed));
    }
}

void measure_pvalues(const known_genes *known, const gene_results *results, threshold_list levels,
                     measurements *scores)
{
    measure_histogram(results, scores);
    const gene_class null = gene_class_of(scores->memory, known->null, results->pvalue);
    if (null.count == 0) {
        return;
    }
    const threshold_list all =
        thresholds_join(scores->memory, levels, metric_kinds[METRIC_type1].own_levels);
    for (const double *level = all.levels; level < all.levels + all.count; level++) {
        measurements_add(scores, METRIC_type1, *level,
                         (double)gene_class_at_most(&null, 1, *level) / (double)null.count);
    }
    const ks_result ks = ks_uniform(null.sorted, null.count);
    measurements_add(scores, METRIC_ks_statistic, NOT_AVAILABLE, ks.statistic);
    measurements_add(scores, METRIC_ks_pvalue, NOT_AVAILABLE, ks.pvalue);
    measure_quantiles(&null, scores);
}
