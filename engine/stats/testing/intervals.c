#include "stats/testing/intervals.h"

#include "numeric/distributions/special.h"

enum {
    TERMS = 20
};

static const double upper = 0.975;

/* The quantile's log is smooth in 1/df, so from one degree of freedom up a Chebyshev series gives
 * it to nine digits, in a fraction of the time that inverting the law for each gene would take. */
static void fit_series(double series[TERMS])
{
    for (int node = 0; node < TERMS; node++) {
        const double angle = M_PI * (node + 0.5) / (double)TERMS;
        const double height = log(student_quantile(upper, 2 / (1 + cos(angle))));
        for (int k = 0; k < TERMS; k++) {
            series[k] += 2 * height * cos(k * angle) / (double)TERMS;
        }
    }
}

static double quantile_at(const double series[TERMS], double df)
{
    if (!(df >= 1)) {
        return df > 0 ? student_quantile(upper, df) : NOT_AVAILABLE;
    }
    const double x = 2 / df - 1;
    double last = 0;
    double before = 0;
    for (int k = TERMS - 1; k > 0; k--) {
        const double next = 2 * x * last - before + series[k];
        before = last;
        last = next;
    }
    return exp(x * last - before + series[0] / 2);
}

void intervals_set(gene_results *results, const double *df)
{
    double series[TERMS] = {0};
    if (df) {
        fit_series(series);
    }
    double quantile = normal_quantile(upper);
    for (size_t gene = 0; gene < results->genes; gene++) {
        if (df && (gene == 0 || df[gene] != df[gene - 1])) {
            quantile = quantile_at(series, df[gene]);
        }
        results->ci_low[gene] = results->log2fc[gene] - quantile * results->se[gene];
        results->ci_high[gene] = results->log2fc[gene] + quantile * results->se[gene];
    }
}
