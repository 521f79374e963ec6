#include "methods/common/sturdy/lone_outliers.h"

#include "numeric/distributions/f_tails.h"
#include "stats/testing/adjust.h"

#define OUTLIER_FDR 0.1

static size_t allow_for_sample(arena *memory, const gene_residuals *genes, size_t sample,
                               const linear_fits *fits)
{
    const abundance_bins *bins = genes->bins;
    const noise_budget units = genes->split->units;
    double *explained = NEW(memory, double, bins->count); /* by leaving the sample out */
    double *ratios = NEW(memory, double, bins->count);
    double *df = NEW(memory, double, bins->count);
    for (size_t i = 0; i < bins->count; i++) {
        const size_t gene = bins->genes[i];
        const double squares = genes->pooled[gene] * genes->pooled_df[gene];
        explained[i] = genes->unit_squares[gene * units.count + sample] / units.df[sample];
        df[i] = fmax(genes->pooled_df[gene] - 1, 0.5);
        ratios[i] = explained[i] / (fmax(squares - explained[i], 0.01 * squares) / df[i]);
    }
    double *tails = NEW(memory, double, bins->count);
    f_tails(&(f_ratios){bins->count, ratios, {.all = 1}, {.each = df}}, tails);
    double *adjusted = ratios;
    adjust_benjamini_hochberg(tails, bins->count, adjusted);
    size_t found = 0;
    for (size_t i = 0; i < bins->count; i++) {
        if (adjusted[i] <= OUTLIER_FDR) {
            fits->variance[bins->genes[i]] +=
                units.shares[sample] * explained[i] / units.df[sample];
            found++;
        }
    }
    return found;
}

size_t lone_outliers_allow(arena *memory, const gene_residuals *genes, const linear_fits *fits)
{
    const design *model = genes->split->model;
    size_t found = 0;
    for (size_t i = 0; !model->subjects && i < model->samples; i++) {
        if (is_leant_on(genes->split, i)) {
            found += allow_for_sample(memory, genes, i, fits);
        }
    }
    return found;
}
