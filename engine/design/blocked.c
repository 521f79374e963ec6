#include "design/blocked.h"

#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"

#include <math.h>
#include <string.h>

/* The columns that are not in the nesting, each as block means plus the span's vectors. */
typedef struct {
    column_span span;
    size_t *slope_of;  /* by column of the matrix */
    size_t *column_of; /* by slope */
    double **means;    /* by slope, then by block */
    double **factor;   /* by slope: its overlaps with the earlier vectors and its own */
} other_columns;

static other_columns separate_others(arena *memory, sparse_matrix matrix, const nesting *nested)
{
    other_columns others = {.span = column_span_new(memory, matrix.samples, nested->blocks,
                                                    nested->block_of, matrix.count),
                            .slope_of = NEW(memory, size_t, matrix.count),
                            .column_of = NEW(memory, size_t, matrix.count),
                            .means = NEW(memory, double *, matrix.count),
                            .factor = NEW(memory, double *, matrix.count)};
    for (size_t j = 0; j < matrix.count; j++) {
        if (nested->of_column[j] != NO_BLOCK || matrix.columns[j].count == 0) {
            continue;
        }
        const size_t slope = others.slope_of[j] = others.span.count;
        others.column_of[slope] = j;
        double *x = others.span.vectors[slope] = NEW(memory, double, matrix.samples);
        double *means = others.means[slope] = NEW(memory, double, nested->blocks);
        double *overlaps = others.factor[slope] = NEW(memory, double, slope + 1);
        sparse_column_expand(&matrix.columns[j], matrix.samples, x);
        overlaps[slope] = column_span_remove(&others.span, x, means, overlaps);
        others.span.count += overlaps[slope] > 0;
    }
    return others;
}

static const double row_tolerance = 1e-12;

static bool share_row(const column_span *span, size_t first, size_t second)
{
    for (size_t k = 0; k < span->count; k++) {
        if (fabs(span->vectors[k][first] - span->vectors[k][second]) > row_tolerance) {
            return false;
        }
    }
    return true;
}

/* Numbers the samples so that those which share a row have one number, and few others do. */
static size_t *classify_rows(arena *memory, const column_span *span)
{
    double *keys = NEW(memory, double, span->samples);
    for (size_t k = 0; k < span->count; k++) {
        for (size_t i = 0; i < span->samples; i++) {
            keys[i] += span->vectors[k][i] / ((double)k + M_PI);
        }
    }
    const size_t *rising = order_of(memory, keys, span->samples);
    size_t *class_of = NEW(memory, size_t, span->samples);
    for (size_t place = 1; place < span->samples; place++) {
        const double gap = keys[rising[place]] - keys[rising[place - 1]];
        class_of[rising[place]] =
            class_of[rising[place - 1]] + (gap > row_tolerance * (double)span->count);
    }
    return class_of;
}

static void find_patterns(arena *memory, const column_span *span, blocked_model *model)
{
    arena scratch = {0};
    const grouping by_block = grouping_new(&scratch, span->samples, span->blocks, span->block_of);
    size_t *first_sample = NEW(&scratch, size_t, span->samples);
    size_t *pattern_of = NEW(memory, size_t, span->samples);
    size_t *block_starts = NEW(memory, size_t, span->blocks + 1);
    /* The patterns of each class form a chain, the latest first. These hold a pattern's number
     * plus 1. */
    const size_t *class_of = classify_rows(&scratch, span);
    size_t *latest = NEW(&scratch, size_t, span->samples);
    size_t *earlier = NEW(&scratch, size_t, span->samples);
    size_t patterns = 0;
    for (size_t block = 0; block < span->blocks; block++) {
        for (size_t k = by_block.starts[block]; k < by_block.starts[block + 1]; k++) {
            const size_t i = by_block.members[k];
            size_t link = latest[class_of[i]];
            while (link > block_starts[block] && !share_row(span, first_sample[link - 1], i)) {
                link = earlier[link - 1];
            }
            if (link <= block_starts[block]) {
                first_sample[patterns] = i;
                earlier[patterns] = latest[class_of[i]];
                link = latest[class_of[i]] = ++patterns;
            }
            pattern_of[i] = link - 1;
        }
        block_starts[block + 1] = patterns;
    }
    double *rows = NEW(memory, double, (patterns * span->count));
    size_t *block_of = NEW(memory, size_t, patterns);
    for (size_t pattern = 0; pattern < patterns; pattern++) {
        block_of[pattern] = span->block_of[first_sample[pattern]];
        for (size_t k = 0; k < span->count; k++) {
            rows[pattern * span->count + k] = span->vectors[k][first_sample[pattern]];
        }
    }
    arena_free(&scratch);
    model->patterns = patterns;
    model->pattern_of = pattern_of;
    model->block_of = block_of;
    model->block_starts = block_starts;
    model->by_pattern = grouping_new(memory, span->samples, patterns, pattern_of);
    model->rows = rows;
}

/* A nested column's coefficient is its block's level less the enclosing one's, once the levels are
 * rid of the other columns' means. */
static blocked_coefficient coefficient_of(arena *memory, const nesting *nested,
                                          const other_columns *others, size_t column)
{
    const size_t slopes = others->span.count;
    const size_t block = nested->of_column[column];
    double *row = NEW(memory, double, slopes);
    blocked_coefficient found = {.row = row};
    if (block == NO_BLOCK) {
        row[others->slope_of[column]] = 1;
    } else {
        found.plus = block;
        found.minus = nested->enclosing[block];
        for (size_t k = 0; k < slopes; k++) {
            row[k] = others->means[k][found.minus] - others->means[k][found.plus];
        }
    }
    /* So far the row weighs the other columns' coefficients, not the slopes. */
    for (size_t k = 0; k < slopes; k++) {
        row[k] = (row[k] - dot(others->factor[k], row, k)) / others->factor[k][k];
    }
    return found;
}

enum {
    LEAST_CROSSED = 8 /* sparse columns */
};

static bool is_sparse(sparse_matrix matrix, size_t column)
{
    return 4 * matrix.columns[column].count <= matrix.samples;
}

/* Gives the crossed columns by slope and pattern, and turns `others` into their account. */
static double *cross_columns(arena *memory, sparse_matrix matrix, const blocked_model *model,
                             const other_columns *others)
{
    double *values = NEW(memory, double, (model->slopes * model->patterns));
    for (size_t slope = 0; slope < model->slopes; slope++) {
        const sparse_column *column = &matrix.columns[others->column_of[slope]];
        double *own = values + slope * model->patterns;
        const bool is_kept = is_sparse(matrix, others->column_of[slope]);
        const double scale =
            is_kept ? 1 / sqrt(dot(column->values, column->values, column->count)) : 0;
        for (size_t i = 0; is_kept && i < column->count; i++) {
            own[model->pattern_of[column->samples[i]]] = scale * column->values[i];
        }
        for (size_t pattern = 0; !is_kept && pattern < model->patterns; pattern++) {
            own[pattern] = blocked_row(model, pattern)[slope];
        }
        for (size_t block = 0; block < model->blocks; block++) {
            others->means[slope][block] *= scale;
        }
        for (size_t k = 0; k <= slope; k++) {
            others->factor[slope][k] = is_kept ? scale * others->factor[slope][k] : k == slope;
        }
    }
    return values;
}

static const crossed_slopes *list_crossed(arena *memory, const blocked_model *model,
                                          const other_columns *others, const double *values)
{
    size_t *starts = NEW(memory, size_t, model->patterns + 1);
    size_t *block_starts = NEW(memory, size_t, model->blocks + 1);
    size_t *place_of = NEW(memory, size_t, model->slopes);
    slope_entry *entries = NULL;
    size_t *block_slopes = NULL;
    double *means = NULL;
    size_t entry_count = 0, places = 0, mean_count = 0;
    for (size_t block = 0; block < model->blocks; block++) {
        const size_t first = model->block_starts[block];
        const size_t end = model->block_starts[block + 1];
        for (size_t slope = 0; slope < model->slopes; slope++) {
            const double *own = values + slope * model->patterns + first;
            if (*own != 0 || !all_equal(own, end - first)) {
                place_of[slope] = places;
                APPEND(memory, size_t, block_slopes, places, slope);
                APPEND(memory, double, means, mean_count, others->means[slope][block]);
            }
        }
        block_starts[block + 1] = places;
        for (size_t pattern = first; pattern < end; pattern++) {
            for (size_t slope = 0; slope < model->slopes; slope++) {
                const slope_entry entry = {slope, place_of[slope],
                                           values[slope * model->patterns + pattern]};
                if (entry.value != 0) {
                    APPEND(memory, slope_entry, entries, entry_count, entry);
                }
            }
            starts[pattern + 1] = entry_count;
        }
    }
    double *factor = NEW(memory, double, (model->slopes * model->slopes));
    for (size_t slope = 0; slope < model->slopes; slope++) {
        memcpy(factor + slope * model->slopes, others->factor[slope], (slope + 1) * sizeof *factor);
    }
    const crossed_slopes crossed = {starts, entries, block_starts, block_slopes, means, factor};
    return COPY(memory, crossed_slopes, &crossed, 1);
}

/* If that pays, has the model and its coefficients take crossed slopes. A numeric covariate
 * forbids it: along one, a gene's zeros can be fitted ever better, and only orthonormal slopes
 * end such a fit at the same place whatever the baseline is. */
static void cross_slopes(arena *memory, arena *scratch, sparse_matrix matrix,
                         const other_columns *others, blocked_coefficient *coefficients,
                         blocked_model *model)
{
    size_t sparse = 0;
    for (size_t slope = 0; slope < model->slopes; slope++) {
        const sparse_column *column = &matrix.columns[others->column_of[slope]];
        if (!all_equal(column->values, column->count)) {
            return;
        }
        sparse += is_sparse(matrix, others->column_of[slope]);
    }
    if (sparse < LEAST_CROSSED || 2 * sparse < model->slopes) {
        return;
    }
    model->crossed =
        list_crossed(memory, model, others, cross_columns(scratch, matrix, model, others));
    for (blocked_coefficient *own = coefficients; own < coefficients + model->tested; own++) {
        double *row = NEW(memory, double, model->slopes);
        for (size_t k = 0; k < model->slopes; k++) {
            row[k] = dot(others->factor[k], own->row, k + 1) + others->means[k][own->plus] -
                     others->means[k][own->minus];
        }
        own->row = row;
    }
}

blocked_model blocked_model_new(arena *memory, sparse_matrix matrix, size_t tested,
                                bool seeks_blocks)
{
    arena scratch = {0};
    const nesting nested = nesting_find(&scratch, matrix, seeks_blocks);
    const other_columns others = separate_others(&scratch, matrix, &nested);
    tested = nested.blocks + others.span.count == matrix.count ? tested : 0;
    blocked_coefficient *coefficients = NEW(memory, blocked_coefficient, tested);
    for (size_t j = 0; j < tested; j++) {
        coefficients[j] = coefficient_of(memory, &nested, &others, matrix.count - tested + j);
    }
    blocked_model model = {.samples = matrix.samples,
                           .blocks = nested.blocks,
                           .slopes = others.span.count,
                           .tested = tested,
                           .coefficients = coefficients};
    find_patterns(memory, &others.span, &model);
    if (seeks_blocks) {
        cross_slopes(memory, &scratch, matrix, &others, coefficients, &model);
    }
    arena_free(&scratch);
    return model;
}

blocked_model blocked_intercept(arena *memory, size_t samples)
{
    blocked_model model = {.samples = samples, .blocks = 1};
    const column_span span = column_span_new(memory, samples, 1, NEW(memory, size_t, samples), 1);
    find_patterns(memory, &span, &model);
    return model;
}

double blocked_influence(const blocked_model *model, size_t first, size_t second)
{
    const size_t own = model->pattern_of[first];
    const size_t other = model->pattern_of[second];
    const size_t block = model->block_of[own];
    const double by_level =
        block == model->block_of[other] ? 1 / (double)blocked_block_size(model, block) : 0;
    return by_level + dot(blocked_row(model, own), blocked_row(model, other), model->slopes);
}

double blocked_highest_leverage(const blocked_model *model)
{
    double leverage = 0;
    for (size_t i = 0; i < model->samples; i++) {
        leverage = fmax(leverage, blocked_influence(model, i, i));
    }
    return leverage;
}

double blocked_fitted_squares(const blocked_model *model, const double *values)
{
    double squares = 0;
    for (size_t block = 0, k = 0; block < model->blocks; block++) {
        const size_t size = blocked_block_size(model, block);
        double sum = 0;
        for (const size_t end = k + size; k < end; k++) {
            sum += values[model->by_pattern.members[k]];
        }
        squares += sum * sum / (double)size;
    }
    for (size_t slope = 0; slope < model->slopes; slope++) {
        double along = 0;
        for (size_t i = 0; i < model->samples; i++) {
            along += blocked_row(model, model->pattern_of[i])[slope] * values[i];
        }
        squares += along * along;
    }
    return squares;
}
