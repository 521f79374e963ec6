#include "methods/deseq/count_outliers.h"

#include "numeric/distributions/special.h"
#include "numeric/order.h"

enum {
    LEAST_TO_JUDGE = 3,
    LEAST_TO_REPLACE = 7
};

static const double least_robust_dispersion = 0.04;

bool outliers_can_be_judged(const design *model)
{
    for (size_t pattern = 0; pattern < model->blocked.patterns; pattern++) {
        if (grouping_size(&model->blocked.by_pattern, pattern) >= LEAST_TO_JUDGE) {
            return true;
        }
    }
    return false;
}

outlier_finder outlier_finder_new(arena *memory, const design *model)
{
    return (outlier_finder){
        .model = model,
        .patterns = model->blocked.by_pattern,
        .cutoff = f_quantile(0.99, (double)model->columns, (double)design_residual_df(model)),
        .distances = NEW(memory, double, model->samples),
        .values = NEW(memory, double, model->samples),
        .squares = NEW(memory, double, model->samples)};
}

static size_t companions(const outlier_finder *finder, size_t sample)
{
    return grouping_size(&finder->patterns, finder->model->blocked.pattern_of[sample]);
}

/* The factors undo the trimming's bias for normal data. */
static double trimmed_variance(double *values, double *squares, size_t count)
{
    double trim = 0.125;
    double factor = 1.51;
    if (count <= 3) {
        trim = 1. / 3;
        factor = 2.04;
    } else if (count <= 23) {
        trim = 0.25;
        factor = 1.86;
    }
    const double centre = trimmed_mean_of(values, count, trim);
    for (size_t i = 0; i < count; i++) {
        squares[i] = (values[i] - centre) * (values[i] - centre);
    }
    return factor * trimmed_mean_of(squares, count, trim);
}

/* The fit's own dispersion is inflated by the very counts that are sought. */
static double robust_dispersion(const outlier_finder *finder, const double *counts,
                                const double *size_factors)
{
    const grouping *patterns = &finder->patterns;
    for (size_t i = 0; i < patterns->samples; i++) {
        finder->values[i] = counts[patterns->members[i]] / size_factors[patterns->members[i]];
    }
    const double mean = mean_of(finder->values, patterns->samples);
    double variance = 0;
    for (size_t pattern = 0; pattern < patterns->groups; pattern++) {
        if (grouping_size(patterns, pattern) >= LEAST_TO_JUDGE) {
            variance =
                fmax(variance, trimmed_variance(finder->values + patterns->starts[pattern],
                                                finder->squares, grouping_size(patterns, pattern)));
        }
    }
    return fmax((variance - mean) / (mean * mean), least_robust_dispersion);
}

/* Returns whether any in a pattern that can be judged is past the cutoff. */
static bool set_distances(const outlier_finder *finder, const floored_fits *fits, size_t position,
                          const double *counts, const double *size_factors, double robust)
{
    const grouping *patterns = &finder->patterns;
    const double dispersion = fits->dispersions[position];
    bool has_outlier = false;
    for (size_t pattern = 0; pattern < patterns->groups; pattern++) {
        const double rate = fits->rates[position * patterns->groups + pattern];
        const double reach = fits->reaches[position * patterns->groups + pattern];
        const bool is_judged = grouping_size(patterns, pattern) >= LEAST_TO_JUDGE;
        for (size_t place = patterns->starts[pattern]; place < patterns->starts[pattern + 1];
             place++) {
            const size_t i = patterns->members[place];
            const double mean = size_factors[i] * rate;
            const double leverage = reach * floored_weight(mean, dispersion);
            finder->distances[i] = (counts[i] - mean) * (counts[i] - mean) * leverage /
                                   ((mean + robust * mean * mean) * (double)finder->model->columns *
                                    (1 - leverage) * (1 - leverage));
            has_outlier |= is_judged & (finder->distances[i] > finder->cutoff);
        }
    }
    return has_outlier;
}

bool outliers_measure(const outlier_finder *finder, const floored_fits *fits, size_t position,
                      const double *counts, const double *size_factors)
{
    /* Distances fall as the dispersion rises, so most genes need no sorting to find it. */
    return set_distances(finder, fits, position, counts, size_factors, least_robust_dispersion) &&
           set_distances(finder, fits, position, counts, size_factors,
                         robust_dispersion(finder, counts, size_factors));
}

static double typical_count(const outlier_finder *finder, const double *size_factors,
                            const double *counts)
{
    for (size_t i = 0; i < finder->patterns.samples; i++) {
        finder->values[i] = counts[i] / size_factors[i];
    }
    return trimmed_mean_of(finder->values, finder->patterns.samples, 0.2);
}

bool outliers_replace(const outlier_finder *finder, const double *size_factors, double *counts)
{
    const size_t samples = finder->patterns.samples;
    double typical = NOT_AVAILABLE;
    for (size_t i = 0; i < samples; i++) {
        if (finder->distances[i] > finder->cutoff && companions(finder, i) >= LEAST_TO_REPLACE) {
            if (isnan(typical)) {
                typical = typical_count(finder, size_factors, counts);
            }
            counts[i] = floor(typical * size_factors[i]);
        }
    }
    return !isnan(typical);
}

bool outliers_remain(const outlier_finder *finder, const double *counts)
{
    const size_t samples = finder->patterns.samples;
    size_t worst = samples;
    double farthest = finder->cutoff;
    for (size_t i = 0; i < samples; i++) {
        const size_t size = companions(finder, i);
        if (size >= LEAST_TO_JUDGE && size < LEAST_TO_REPLACE && finder->distances[i] > farthest) {
            worst = i;
            farthest = finder->distances[i];
        }
    }
    if (worst == samples) {
        return false;
    }
    if (finder->model->groups != 2) {
        return true;
    }
    size_t higher = 0;
    for (size_t i = 0; i < samples; i++) {
        if (counts[i] > counts[worst]) {
            higher++;
        }
    }
    return higher < 3;
}
