#include "methods/common/sturdy/part_trends.h"

#include "numeric/distributions/special.h"
#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"
#include "numeric/running_mean.h"

/* The genes' variances are taken to have a prior on so many df, so that none decides a trend. */
#define PRIOR_DF 4.0
/* The errors in a log variance that are worth a correction: in that of the tested estimates, and in
 * a part's, which costs degrees of freedom. */
#define LEAST_TESTED_ERROR 0.05
#define LEAST_PART_ERROR 0.5
/* How much more alike than by chance the squares of one level must be. */
#define LEAST_LIKENESS 1.15

enum {
    ROUNDS = 4
};

/* Sets each gene's `weights` in the last round. */
static polyline fit_mean_squares(arena *memory, const gene_residuals *genes, double *weights)
{
    const noise_budget parts = genes->split->parts;
    const abundance_bins *bins = genes->bins;
    ENSURE(parts.count > 0);
    const double total_df = sum_of(parts.df, parts.count);
    const size_t size = bins->bins * parts.count;
    const polyline trend = polyline_at_places(memory, bins->centres, bins->bins, parts.count);
    double *inverses = repeated(memory, 1, size);
    for (int round = 0; round < ROUNDS; round++) {
        /* One gene's worth of prior keeps them positive. */
        for (size_t i = 0; i < size; i++) {
            trend.y[i] = parts.df[i % parts.count] / total_df;
        }
        for (size_t i = 0; i < bins->count; i++) {
            const double *own = genes->squares + i * parts.count;
            const size_t at = bins->bin_of[i] * parts.count;
            weights[i] = 1 / (PRIOR_DF * genes->typical + dot(own, inverses + at, parts.count));
            add_multiple(weights[i], own, parts.count, trend.y + at);
        }
        for (size_t at = 0; at < size; at += parts.count) {
            const double pooled = sum_of(trend.y + at, parts.count) / total_df;
            for (size_t k = 0; k < parts.count; k++) {
                trend.y[at + k] =
                    parts.df[k] > LEAST_DF ? trend.y[at + k] / parts.df[k] / pooled : 1;
                inverses[at + k] = 1 / trend.y[at + k];
            }
        }
    }
    return trend;
}

/* The F ratio of the log mean squares of some units, between their parts over within them. Its
 * second df are 0 if that cannot be told. */
typedef struct {
    double value, between_df, within_df;
} level_ratio;

static level_ratio compare_levels(arena *memory, const residual_split *split, const double *sums,
                                  size_t first, size_t end)
{
    running_mean *parts = NEW(memory, running_mean, split->parts.count);
    running_mean all = {0};
    for (size_t unit = first; unit < end; unit++) {
        if (split->units.df[unit] > LEAST_DF && sums[unit] > 0) {
            const double own = log(sums[unit] / split->units.df[unit]);
            running_mean_add(&parts[split->part_of[unit]], own);
            running_mean_add(&all, own);
        }
    }
    double within = 0;
    double levels = 0;
    for (size_t k = 0; k < split->parts.count; k++) {
        within += parts[k].squares;
        levels += parts[k].count > 0;
    }
    const double within_df = levels > 1 ? (double)all.count - levels : 0;
    return (level_ratio){(all.squares - within) / (levels - 1) / (within / within_df), levels - 1,
                         within_df};
}

/* From 0 to 1: how far the levels' differences are believed. One that would make the test bolder
 * needs more evidence, since a few samples that are alike by chance look just the same. */
static double belief_in(level_ratio ratio, bool is_bolder)
{
    if (!(ratio.within_df > 0 && ratio.value > 0)) {
        return 0;
    }
    const double needed = f_quantile(is_bolder ? 0.999 : 0.5, ratio.between_df, ratio.within_df);
    return fmax(1 - needed / ratio.value, 0);
}

/* Moves the parts from `first` on, one for each level, towards their pooled mean square. */
static void shrink_levels(const residual_split *split, size_t first, level_ratio ratio,
                          const polyline *trend)
{
    const size_t levels = split->by_level.groups;
    const double *df = split->parts.df + first;
    const double *shares = split->parts.shares + first;
    for (size_t bin = 0; ratio.between_df > 0 && bin < trend->count; bin++) {
        double *own = trend->y + bin * trend->width + first;
        const double pooled = dot(df, own, levels) / sum_of(df, levels);
        const double belief =
            belief_in(ratio, dot(shares, own, levels) < 0.98 * pooled * sum_of(shares, levels));
        for (size_t k = 0; k < levels; k++) {
            own[k] = pooled + belief * (own[k] - pooled);
        }
    }
}

static polyline believed_trend(arena *memory, const gene_residuals *genes, const polyline *raw,
                               const double *weights)
{
    const residual_split *split = genes->split;
    const size_t units = split->units.count;
    const size_t samples = split->model->samples;
    double *sums = NEW(memory, double, units);
    for (size_t i = 0; i < genes->bins->count; i++) {
        add_multiple(weights[i], genes->unit_squares + genes->bins->genes[i] * units, units, sums);
    }
    polyline believed = *raw;
    believed.y = COPY(memory, double, raw->y, (raw->count * raw->width));
    shrink_levels(split, 0, compare_levels(memory, split, sums, 0, samples), &believed);
    if (units > samples) {
        shrink_levels(split, split->by_level.groups,
                      compare_levels(memory, split, sums, samples, units), &believed);
    }
    return believed;
}

/* Whether a gene's squares are more alike within the levels than chance has it, once the trends are
 * taken out. Heavy tails alone do not make them so, as they leave the samples exchangeable. */
static bool ratio_varies(arena *memory, const gene_residuals *genes, const polyline *trend)
{
    const residual_split *split = genes->split;
    const size_t samples = split->model->samples;
    const size_t levels = split->by_level.groups;
    double *sizes = NEW(memory, double, levels);
    double *scales = NEW(memory, double, (trend->count * samples));
    for (size_t i = 0; i < samples; i++) {
        const size_t level = split->part_of[i];
        const bool counts = split->units.df[i] > LEAST_DF;
        sizes[level] += counts;
        for (size_t bin = 0; counts && bin < trend->count; bin++) {
            scales[bin * samples + i] =
                1 / (split->units.df[i] * trend->y[bin * trend->width + level]);
        }
    }
    const double total = sum_of(sizes, levels);
    double by_chance = 0;
    for (size_t level = 0; level < levels; level++) {
        by_chance += sizes[level] > 0 ? sizes[level] / split->parts.df[level] *
                                            (1 - sizes[level] / total) / (total - 1)
                                      : 0;
    }
    /* Two samples of a level have one square between them. */
    if (sum_of(split->parts.df, levels) < (double)levels + 0.499) {
        return false;
    }
    running_mean between = {0}; /* its share of a gene's variation in squares */
    for (size_t g = 0; by_chance > 0 && g < genes->bins->count; g++) {
        const double *own = genes->unit_squares + genes->bins->genes[g] * split->units.count;
        const double *scale = scales + genes->bins->bin_of[g] * samples;
        double sum = 0, squares = 0, of_levels = 0;
        for (size_t level = 0, k = 0; level < levels; level++) {
            double of_level = 0;
            for (; k < split->by_level.starts[level + 1]; k++) {
                const size_t i = split->by_level.members[k];
                of_level += own[i] * scale[i];
                squares += own[i] * scale[i] * own[i] * scale[i];
            }
            sum += of_level;
            of_levels += of_level * of_level / fmax(sizes[level], 1);
        }
        const double common = sum * sum / total;
        running_mean_add(
            &between, squares > 1.000001 * common ? (of_levels - common) / (squares - common) : 0);
    }
    return between.mean - 2 * sqrt(between.squares) / (double)between.count >
           LEAST_LIKENESS * by_chance;
}

static polyline pooled_trend(arena *memory, const gene_residuals *genes)
{
    const abundance_bins *bins = genes->bins;
    const noise_budget parts = genes->split->parts;
    const double df = sum_of(parts.df, parts.count);
    const polyline trend = polyline_at_places(memory, bins->centres, bins->bins, 1);
    for (size_t i = 0; i < bins->count; i++) {
        const double own = sum_of(genes->squares + i * parts.count, parts.count) / df;
        /* The fourth root, as in voom's own trend, is nearly symmetric. */
        trend.y[bins->bin_of[i]] += sqrt(sqrt(own)) / bins->sizes[bins->bin_of[i]];
    }
    for (size_t bin = 0; bin < bins->bins; bin++) {
        trend.y[bin] = fmax(pow(trend.y[bin], 4), 0.01 * genes->typical);
    }
    return trend;
}

part_trends part_trends_fit(arena *memory, const gene_residuals *genes)
{
    const noise_budget parts = genes->split->parts;
    const abundance_bins *bins = genes->bins;
    double *weights = NEW(memory, double, bins->count);
    part_trends found = {.pooled = pooled_trend(memory, genes),
                         .mean_squares = fit_mean_squares(memory, genes, weights),
                         .tested = polyline_at_places(memory, bins->centres, bins->bins, 1),
                         .shares = NEW(memory, double, parts.count),
                         .typical = repeated(memory, 1, parts.count)};
    const polyline believed = believed_trend(memory, genes, &found.mean_squares, weights);
    double *sources = NEW(memory, double, parts.count);
    double *part_errors = NEW(memory, double, parts.count);
    double tested_error = 0;
    for (size_t bin = 0; bin < bins->bins; bin++) {
        const double weight = bins->sizes[bin] / (double)bins->count;
        split_unmix(genes->split, believed.y + bin * parts.count, sources);
        const double tested = found.tested.y[bin] = dot(parts.shares, sources, parts.count);
        tested_error += weight * log(tested) * log(tested);
        for (size_t k = 0; k < parts.count; k++) {
            found.shares[k] += weight * parts.shares[k] * sources[k] / tested;
            found.typical[k] *= pow(sources[k], weight);
            part_errors[k] += weight * log(sources[k]) * log(sources[k]);
        }
    }
    bool is_sure = false;
    bool is_large = sqrt(tested_error) > LEAST_TESTED_ERROR;
    for (size_t k = 0; k < parts.count; k++) {
        /* About the far tail of a chi-square on as many df as bins. */
        const double by_chance =
            ((double)bins->bins + 12) * (2 / fmax(parts.df[k], LEAST_DF) + 1) / (double)bins->count;
        is_sure |= part_errors[k] > by_chance;
        is_large |= sqrt(part_errors[k]) > LEAST_PART_ERROR;
    }
    found.varies = ratio_varies(memory, genes, &found.mean_squares);
    found.matters = is_sure && is_large;
    if (!found.matters) {
        found.tested.y = repeated(memory, 1, bins->bins);
        found.shares = parts.shares;
    }
    return found;
}
