#include "methods/common/sturdy/parts.h"

#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"

enum {
    MOST_LEVELS = 32, /* more have too few samples each to be told apart */
    PATTERNS_AT_ONCE = 256
};

/* Of the sum of a subject's samples, over their number. */
static double between_variance(const residual_split *split, size_t size)
{
    return 1 + (double)(size - 1) * split->correlation;
}

void split_residuals(const residual_split *split, const double *y, const least_squares *work,
                     double *squares)
{
    const grouping *subjects = &split->by_subject;
    const size_t samples = split->model->samples;
    for (size_t i = 0; subjects->groups == 0 && i < samples; i++) {
        squares[i] = work->weights[i] * (y[i] - work->fitted[i]) * (y[i] - work->fitted[i]);
    }
    for (size_t subject = 0; subject < subjects->groups; subject++) {
        const size_t *members = subjects->members + subjects->starts[subject];
        const size_t size = grouping_size(subjects, subject);
        double mean = 0;
        for (const size_t *i = members; i < members + size; i++) {
            squares[*i] = sqrt(work->weights[*i]) * (y[*i] - work->fitted[*i]);
            mean += squares[*i] / (double)size;
        }
        squares[samples + subject] = (double)size * mean * mean / between_variance(split, size);
        for (const size_t *i = members; i < members + size; i++) {
            squares[*i] = (squares[*i] - mean) * (squares[*i] - mean) / (1 - split->correlation);
        }
    }
}

/* The noise is a sum of patterns, one for each unit, each times a standard normal. */
static void set_pattern(const residual_split *split, size_t unit, double *pattern)
{
    const design *model = split->model;
    const grouping *subjects = &split->by_subject;
    if (subjects->groups == 0) {
        pattern[unit] = 1;
        return;
    }
    const bool is_sample = unit < model->samples;
    const size_t subject = is_sample ? model->subjects->level_of[unit] : unit - model->samples;
    const size_t *members = subjects->members + subjects->starts[subject];
    const size_t size = grouping_size(subjects, subject);
    for (const size_t *i = members; i < members + size; i++) {
        pattern[*i] = is_sample ? sqrt(1 - split->correlation) * ((*i == unit) - 1 / (double)size)
                                : sqrt(between_variance(split, size) / (double)size);
    }
}

typedef struct {
    const residual_split *split;
    double *squares;
} pattern_squares;

static void split_pattern(void *context, size_t row, const double *y, const least_squares *work)
{
    const pattern_squares *own = context;
    split_residuals(own->split, y, work, own->squares + row * own->split->units.count);
}

/* Squares are quadratic in the noise, so their means are their sums over its patterns. */
static void add_patterns(const residual_split *split, size_t first, size_t count)
{
    const design *model = split->model;
    const size_t units = split->units.count;
    arena scratch = {0};
    const count_table patterns = {.genes = count,
                                  .samples = model->samples,
                                  .values = NEW(&scratch, double, (count * model->samples))};
    for (size_t row = 0; row < count; row++) {
        set_pattern(split, first + row, counts_row(&patterns, row));
    }
    pattern_squares seen = {split, NEW(&scratch, double, (count * units))};
    const weighting weights = {
        .correlation = split->correlation, .observe = split_pattern, .observer = &seen};
    const linear_fits fits = linear_model_fit(&scratch, &patterns, model, &weights);
    for (size_t row = 0; row < count; row++) {
        const size_t source = split->part_of[first + row];
        split->units.shares[first + row] = fits.explained[row] / (double)model->tested;
        for (size_t unit = 0; unit < units; unit++) {
            split->mixing[split->part_of[unit] * split->parts.count + source] +=
                seen.squares[row * units + unit];
            split->units.df[unit] += seen.squares[row * units + unit];
        }
    }
    arena_free(&scratch);
}

static noise_budget budget_new(arena *memory, size_t count)
{
    return (noise_budget){count, NEW(memory, double, count), NEW(memory, double, count)};
}

residual_split split_of_design(arena *memory, const design *model, double correlation)
{
    const covariate *factor = model->conditions;
    const covariate *subjects = model->subjects;
    const size_t samples = model->samples;
    const bool has_levels = factor && factor->levels <= MOST_LEVELS;
    const size_t levels = has_levels ? factor->levels : 1;
    const size_t *level_of = has_levels ? factor->level_of : NEW(memory, size_t, samples);
    residual_split split = {.model = model,
                            .correlation = correlation,
                            .by_level = grouping_new(memory, samples, levels, level_of),
                            .units =
                                budget_new(memory, samples + (subjects ? subjects->levels : 0)),
                            .parts = budget_new(memory, subjects ? 2 * levels : levels)};
    split.part_of = NEW(memory, size_t, split.units.count);
    split.mixing = NEW(memory, double, (split.parts.count * split.parts.count));
    if (subjects) {
        split.by_subject = grouping_new(memory, samples, subjects->levels, subjects->level_of);
    }
    const bool is_nested = subjects && grouping_is_within(&split.by_subject, level_of);
    for (size_t i = 0; i < samples; i++) {
        split.part_of[i] = level_of[i];
        if (subjects) {
            split.part_of[samples + subjects->level_of[i]] = levels + (is_nested ? level_of[i] : 0);
        }
    }
    for (size_t first = 0; first < split.units.count; first += PATTERNS_AT_ONCE) {
        const size_t left = split.units.count - first;
        add_patterns(&split, first, left < PATTERNS_AT_ONCE ? left : PATTERNS_AT_ONCE);
    }
    for (size_t unit = 0; unit < split.units.count; unit++) {
        split.parts.df[split.part_of[unit]] += split.units.df[unit];
        split.parts.shares[split.part_of[unit]] += split.units.shares[unit];
    }
    return split;
}

double subject_df_of_test(const residual_split *split)
{
    const size_t samples = split->model->samples;
    const size_t subjects = split->by_subject.groups;
    return sum_of(split->units.shares + samples, subjects) > 0.501
               ? sum_of(split->units.df + samples, subjects)
               : HUGE_VAL;
}

/* Multiplicative steps keep the variances positive, and move only as far as the parts differ. */
void split_unmix(const residual_split *split, const double *mean_squares, double *variances)
{
    enum {
        ROUNDS = 30
    };
    const size_t count = split->parts.count;
    const double *df = split->parts.df;
    double expected[2 * MOST_LEVELS];
    for (size_t k = 0; k < count; k++) {
        variances[k] = mean_squares[k];
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t k = 0; k < count; k++) {
            expected[k] = dot(split->mixing + k * count, variances, count);
        }
        for (size_t k = 0; k < count; k++) {
            variances[k] *= df[k] > LEAST_DF ? df[k] * mean_squares[k] / expected[k] : 1;
        }
    }
}
