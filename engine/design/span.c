#include "design/span.h"

#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"

#include <math.h>
#include <string.h>

sparse_column sparse_column_of(arena *memory, const double *values, size_t samples)
{
    size_t count = 0;
    for (size_t i = 0; i < samples; i++) {
        count += values[i] != 0;
    }
    size_t *places = NEW(memory, size_t, count);
    double *kept = NEW(memory, double, count);
    for (size_t i = 0, next = 0; next < count; i++) {
        if (values[i] != 0) {
            places[next] = i;
            kept[next++] = values[i];
        }
    }
    return (sparse_column){count, places, kept};
}

void sparse_column_expand(const sparse_column *column, size_t samples, double *values)
{
    memset(values, 0, samples * sizeof *values);
    for (size_t k = 0; k < column->count; k++) {
        values[column->samples[k]] = column->values[k];
    }
}

sparse_column sparse_product(arena *memory, const sparse_column *first, const sparse_column *second)
{
    const size_t most = first->count < second->count ? first->count : second->count;
    size_t *places = NEW(memory, size_t, most);
    double *values = NEW(memory, double, most);
    size_t count = 0;
    for (size_t j = 0, k = 0; j < first->count && k < second->count;) {
        if (first->samples[j] < second->samples[k]) {
            j++;
        } else if (first->samples[j] > second->samples[k]) {
            k++;
        } else {
            places[count] = first->samples[j];
            values[count] = first->values[j++] * second->values[k++];
            count += values[count] != 0;
        }
    }
    return (sparse_column){count, places, values};
}

static double sparse_dot(const sparse_column *column, const double *values)
{
    double sum = 0;
    for (size_t k = 0; k < column->count; k++) {
        sum += column->values[k] * values[column->samples[k]];
    }
    return sum;
}

static bool is_indicator(const sparse_column *column)
{
    for (size_t k = 0; k < column->count; k++) {
        if (column->values[k] != 1) {
            return false;
        }
    }
    return true;
}

/* The largest columns taken so far, each named by its block. */
typedef struct {
    size_t *outermost; /* by sample, or NO_BLOCK */
    size_t *sizes;     /* by block, as is */
    size_t *seen;      /* which is 0 between calls */
} outer_columns;

/* Whether a column holds whole each earlier one that it touches, and some new sample too. */
static bool can_nest(const outer_columns *outer, const sparse_column *column)
{
    size_t covered = 0;
    size_t touched = 0;
    for (size_t k = 0; k < column->count; k++) {
        const size_t block = outer->outermost[column->samples[k]];
        if (block != NO_BLOCK) {
            covered++;
            touched += outer->seen[block]++ == 0 ? outer->sizes[block] : 0;
        }
    }
    for (size_t k = 0; k < column->count; k++) {
        const size_t block = outer->outermost[column->samples[k]];
        if (block != NO_BLOCK) {
            outer->seen[block] = 0;
        }
    }
    return touched == covered && covered < column->count;
}

/* Returns the column's block. */
static size_t nest(nesting *found, const outer_columns *outer, const sparse_column *column)
{
    const size_t block = found->blocks++;
    found->enclosing[block] = NO_BLOCK;
    outer->sizes[block] = column->count;
    for (size_t k = 0; k < column->count; k++) {
        const size_t i = column->samples[k];
        if (outer->outermost[i] == NO_BLOCK) {
            found->block_of[i] = block;
        } else {
            found->enclosing[outer->outermost[i]] = block;
        }
        outer->outermost[i] = block;
    }
    return block;
}

/* Tries the columns in the rising order of their keys. */
static nesting nest_in_order(arena *memory, sparse_matrix matrix, const double *keys,
                             bool seeks_blocks)
{
    nesting found = {.block_of = NEW(memory, size_t, matrix.samples),
                     .of_column = NEW(memory, size_t, matrix.count),
                     .enclosing = NEW(memory, size_t, matrix.count)};
    arena scratch = {0};
    const outer_columns outer = {.outermost = NEW(&scratch, size_t, matrix.samples),
                                 .sizes = NEW(&scratch, size_t, matrix.count),
                                 .seen = NEW(&scratch, size_t, matrix.count)};
    for (size_t i = 0; i < matrix.samples; i++) {
        outer.outermost[i] = NO_BLOCK;
    }
    const size_t *rising = order_of(&scratch, keys, matrix.count);
    for (size_t place = 0; place < matrix.count; place++) {
        const size_t j = rising[place];
        const sparse_column *column = &matrix.columns[j];
        const bool nests =
            (seeks_blocks || j == 0) && is_indicator(column) && can_nest(&outer, column);
        found.of_column[j] = nests ? nest(&found, &outer, column) : NO_BLOCK;
    }
    arena_free(&scratch);
    return found;
}

nesting nesting_find(arena *memory, sparse_matrix matrix, bool seeks_blocks)
{
    double *keys = NEW(memory, double, matrix.count);
    for (size_t j = 0; j < matrix.count; j++) {
        keys[j] = (double)matrix.columns[j].count;
    }
    const nesting small_first = nest_in_order(memory, matrix, keys, seeks_blocks);
    /* A few rare levels of one factor can shut out many of another, so those get a turn first. */
    for (size_t j = 0; j < matrix.count; j++) {
        keys[j] += small_first.of_column[j] == NO_BLOCK ? 0 : (double)matrix.samples;
    }
    const nesting rest_first = nest_in_order(memory, matrix, keys, seeks_blocks);
    return rest_first.blocks > small_first.blocks ? rest_first : small_first;
}

column_span column_span_new(arena *memory, size_t samples, size_t blocks, size_t *block_of,
                            size_t room)
{
    column_span span = {.samples = samples,
                        .blocks = blocks,
                        .sizes = NEW(memory, double, room),
                        .vectors = NEW(memory, double *, room),
                        .spare = NEW(memory, double, room)};
    span.block_of = block_of;
    for (size_t i = 0; i < samples; i++) {
        span.sizes[block_of[i]]++;
    }
    return span;
}

static void remove_means(const column_span *span, double *x, double *means)
{
    double *part = span->spare;
    memset(part, 0, span->blocks * sizeof *part);
    for (size_t i = 0; i < span->samples; i++) {
        if (x[i] != 0) {
            part[span->block_of[i]] += x[i];
        }
    }
    for (size_t block = 0; block < span->blocks; block++) {
        part[block] /= span->sizes[block];
        means[block] += part[block];
    }
    for (size_t i = 0; i < span->samples; i++) {
        x[i] -= part[span->block_of[i]];
    }
}

/* Gram-Schmidt, done again if the first pass cancels much. */
double column_span_remove(const column_span *span, double *x, double *means, double *overlaps)
{
    const size_t samples = span->samples;
    const double size = length_of(x, samples);
    double left = 0;
    for (int pass = 0; pass < 2 && left < 0.6 * size; pass++) {
        remove_means(span, x, means);
        for (size_t k = 0; k < span->count; k++) {
            const double overlap = dot(span->vectors[k], x, samples);
            add_multiple(-overlap, span->vectors[k], samples, x);
            overlaps[k] += overlap;
        }
        left = length_of(x, samples);
    }
    if (!(left > 1e-9 * size)) {
        return 0;
    }
    for (size_t i = 0; i < samples; i++) {
        x[i] /= left;
    }
    return left;
}

/* A column of a nesting holds part of just one block. Makes that part a new block, and returns the
 * old one. */
static size_t cut_block(column_span *span, const sparse_column *column)
{
    double *held = span->spare;
    memset(held, 0, span->blocks * sizeof *held);
    for (size_t k = 0; k < column->count; k++) {
        held[span->block_of[column->samples[k]]]++;
    }
    size_t cut = 0;
    while (held[cut] == 0 || held[cut] == span->sizes[cut]) {
        cut++;
    }
    for (size_t k = 0; k < column->count; k++) {
        size_t *block = &span->block_of[column->samples[k]];
        *block = *block == cut ? span->blocks : *block;
    }
    span->sizes[span->blocks++] = held[cut];
    span->sizes[cut] -= held[cut];
    return cut;
}

/* Widens the span by a column of a nesting, whose part outside it is the unit vector `added`, which
 * is lost. The vectors are turned, in its plane, until they are orthogonal to the contrast of the
 * two parts of the block that the column cuts. */
static void add_nested(column_span *span, const sparse_column *column, double *added,
                       double *contrast)
{
    const size_t samples = span->samples;
    const size_t cut = cut_block(span, column);
    if (span->count == 0) {
        return;
    }
    const double inside = span->sizes[span->blocks - 1];
    const double outside = span->sizes[cut];
    const double unit = 1 / sqrt(inside * outside * (inside + outside));
    double *by_block = span->spare;
    memset(by_block, 0, span->blocks * sizeof *by_block);
    by_block[span->blocks - 1] = unit * outside;
    by_block[cut] = -unit * inside;
    gather_numbers(by_block, span->block_of, samples, contrast);
    const double cosine = dot(contrast, added, samples);
    double *overlaps = span->spare;
    for (size_t k = 0; k < span->count; k++) {
        overlaps[k] = dot(span->vectors[k], contrast, samples);
        add_multiple(overlaps[k] / (1 + cosine), span->vectors[k], samples, added);
    }
    for (size_t k = 0; k < span->count; k++) {
        add_multiple(-overlaps[k], added, samples, span->vectors[k]);
    }
}

/* The blocks that the nested columns before `end` make by themselves. Block 0 is the samples that
 * only the intercept holds. */
static column_span span_of_nested(arena *memory, sparse_matrix matrix, const nesting *nested,
                                  size_t end)
{
    size_t *numbers = NEW(memory, size_t, nested->blocks);
    size_t blocks = 1;
    for (size_t j = 1; j < end; j++) {
        if (nested->of_column[j] != NO_BLOCK) {
            numbers[nested->of_column[j]] = blocks++;
        }
    }
    /* A block comes before the one that encloses it. */
    for (size_t block = nested->blocks; block-- > 0;) {
        if (numbers[block] == 0 && nested->enclosing[block] != NO_BLOCK) {
            numbers[block] = numbers[nested->enclosing[block]];
        }
    }
    size_t *block_of = NEW(memory, size_t, matrix.samples);
    for (size_t i = 0; i < matrix.samples; i++) {
        block_of[i] = numbers[nested->block_of[i]];
    }
    return column_span_new(memory, matrix.samples, blocks, block_of, matrix.count);
}

/* Sets `span` to that of the columns before `end`. Returns whether those are independent. */
static bool span_leading_columns(arena *memory, sparse_matrix matrix, const nesting *nested,
                                 size_t end, column_span *span)
{
    *span = span_of_nested(memory, matrix, nested, end);
    double *unused = NEW(memory, double, matrix.count);
    bool is_independent = span->sizes[0] > 0;
    for (size_t j = 1; j < end && is_independent; j++) {
        if (nested->of_column[j] == NO_BLOCK) {
            double *x = NEW(memory, double, matrix.samples);
            sparse_column_expand(&matrix.columns[j], matrix.samples, x);
            is_independent = column_span_remove(span, x, unused, unused) > 0;
            span->vectors[span->count++] = x;
        }
    }
    return is_independent;
}

size_t span_decompose(sparse_matrix matrix, size_t first, double *basis, double *triangle)
{
    const size_t samples = matrix.samples;
    const size_t count = matrix.count;
    arena scratch = {0};
    const nesting nested = nesting_find(&scratch, matrix, true);
    size_t j = first > 0 ? first : 1;
    column_span span;
    if (!span_leading_columns(&scratch, matrix, &nested, j, &span)) {
        arena_free(&scratch);
        return 0;
    }
    double *x = NEW(&scratch, double, samples);
    double *contrast = NEW(&scratch, double, samples);
    double *unused = NEW(&scratch, double, count);
    const size_t size = count - first;
    if (first == 0) {
        triangle[0] = sqrt((double)samples);
        add_multiple(1 / triangle[0], matrix.columns[0].values, samples, basis);
    }
    for (; j < count; j++) {
        const sparse_column *column = &matrix.columns[j];
        const size_t own = j - first;
        for (size_t earlier = 0; earlier < own; earlier++) {
            triangle[earlier * size + own] = sparse_dot(column, basis + earlier * samples);
        }
        sparse_column_expand(column, samples, x);
        triangle[own * size + own] = column_span_remove(&span, x, unused, unused);
        if (triangle[own * size + own] == 0) {
            break;
        }
        memcpy(basis + own * samples, x, samples * sizeof *x);
        if (nested.of_column[j] == NO_BLOCK) {
            span.vectors[span.count++] = COPY(&scratch, double, x, samples);
        } else {
            add_nested(&span, column, x, contrast);
        }
    }
    arena_free(&scratch);
    return j;
}
