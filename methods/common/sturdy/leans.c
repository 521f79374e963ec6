#include "methods/common/sturdy/leans.h"

/* Heavy tails make a gene's own variances noisier than the normal law says. */
#define MOST_TRUST 0.75

/* What the coefficient becomes if one level's samples are 1 and the others 0. */
static double *level_effects(arena *memory, const residual_split *split, size_t coefficient)
{
    const design *model = split->model;
    const size_t levels = split->by_level.groups;
    const count_table marks = {.genes = levels,
                               .samples = model->samples,
                               .values = NEW(memory, double, (levels * model->samples))};
    for (size_t i = 0; i < model->samples; i++) {
        counts_row(&marks, split->part_of[i])[i] = 1;
    }
    const linear_fits fits = linear_model_fit(memory, &marks, model, NULL);
    double *effects = NEW(memory, double, levels);
    for (size_t level = 0; level < levels; level++) {
        effects[level] = fits.coefficients[level * model->tested + coefficient];
    }
    return effects;
}

static double variance_of(const gene_residuals *genes, size_t place)
{
    const size_t gene = genes->bins->genes[place];
    return genes->pooled[gene] * genes->unweighted[gene];
}

/* From each gene's own variances, which are noisy. */
static double *own_leans(arena *memory, const gene_residuals *genes, const double *effects)
{
    const size_t levels = genes->split->by_level.groups;
    double *leans = NEW(memory, double, genes->bins->count);
    for (size_t i = 0; i < genes->bins->count; i++) {
        const double *scatter = genes->scatter + genes->bins->genes[i] * levels;
        for (size_t level = 0; level < levels; level++) {
            leans[i] -= 0.5 * M_LN2 * effects[level] *
                        (isnan(scatter[level]) ? variance_of(genes, i) : scatter[level]);
        }
    }
    return leans;
}

/* As if the levels' variances were in one ratio in all genes of an abundance. */
static double *shared_leans(arena *memory, const gene_residuals *genes, const double *means,
                            const double *own)
{
    const abundance_bins *bins = genes->bins;
    const polyline ratios = polyline_at_places(memory, bins->centres, bins->bins, 1);
    double *totals = NEW(memory, double, bins->bins);
    double *beyond_counting = NEW(memory, double, bins->count);
    for (size_t i = 0; i < bins->count; i++) {
        const double variance = variance_of(genes, i);
        const double counting = M_LOG2E * M_LOG2E / (means[bins->genes[i]] + 1);
        beyond_counting[i] = fmax(variance - counting, 0.1 * variance);
        ratios.y[bins->bin_of[i]] += own[i] / variance;
        totals[bins->bin_of[i]] += beyond_counting[i] / variance;
    }
    for (size_t bin = 0; bin < bins->bins; bin++) {
        ratios.y[bin] /= totals[bin];
    }
    double *leans = NEW(memory, double, bins->count);
    polyline_values(&ratios, bins->abundance, bins->count, leans);
    for (size_t i = 0; i < bins->count; i++) {
        leans[i] *= beyond_counting[i];
    }
    return leans;
}

/* The share of the own leans' departures from the shared ones that is not noise. */
static double trust_in_own(const gene_residuals *genes, const double *effects, const double *own,
                           const double *shared)
{
    const grouping *levels = &genes->split->by_level;
    double noise = 0; /* at a variance of 1 */
    for (size_t level = 0; level < levels->groups; level++) {
        noise += 0.5 * M_LN2 * M_LN2 * effects[level] * effects[level] /
                 fmax((double)grouping_size(levels, level) - 1, 1);
    }
    double mean_square = 0;
    for (size_t i = 0; i < genes->bins->count; i++) {
        const double departure = (own[i] - shared[i]) / variance_of(genes, i);
        mean_square += fmin(departure * departure / noise, 25) / (double)genes->bins->count;
    }
    return MOST_TRUST * fmax(1 - 1 / mean_square, 0);
}

double *leans_of(arena *memory, const gene_residuals *genes, const part_trends *trends,
                 const double *means, size_t coefficient)
{
    const double *effects = level_effects(memory, genes->split, coefficient);
    const double *own = own_leans(memory, genes, effects);
    double *leans = shared_leans(memory, genes, means, own);
    const double trust = trends->varies ? trust_in_own(genes, effects, own, leans) : 0;
    for (size_t i = 0; i < genes->bins->count; i++) {
        leans[i] += trust * (own[i] - leans[i]);
    }
    return leans;
}
