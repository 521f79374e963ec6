/* In order: the number of genes; the cutoffs' count, and the number and values of those that are
 * held; each gene's status; and to the end, each column's name and values. Numbers are
 * little-endian doubles, and a text ends with a zero byte. */
#include "analysis/answer.h"

#include "base/little_endian.h"
#include "base/text.h"

#include <stdint.h>
#include <string.h>

static void pack_numbers(text *packed, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char bytes[sizeof(double)];
        double_pack(bytes, numbers[i]);
        text_add_bytes(packed, bytes, sizeof bytes);
    }
}

static void pack_count(text *packed, size_t count)
{
    pack_numbers(packed, &(double){(double)count}, 1);
}

static void pack_text(text *packed, const char *string)
{
    text_add_bytes(packed, string, strlen(string) + 1);
}

static void pack_column(text *packed, const char *name, const double *values, size_t genes)
{
    pack_text(packed, name);
    pack_numbers(packed, values, genes);
}

packed_answer answer_pack(arena *memory, const gene_results *results)
{
    text packed = text_start(memory);
    pack_count(&packed, results->genes);
    /* A method that calls no gene counts no cutoff, yet holds one that no score is above. */
    size_t held = 0;
    if (results->cutoffs) {
        held = results->cutoff_count > 0 ? results->cutoff_count : 1;
    }
    pack_count(&packed, results->cutoff_count);
    pack_count(&packed, held);
    pack_numbers(&packed, results->cutoffs, held);
    for (size_t gene = 0; gene < results->genes; gene++) {
        pack_text(&packed, results->status[gene] ? results->status[gene] : "");
    }
    for (size_t i = 0; i < STANDARD_COLUMN_COUNT; i++) {
        const double *values = results_standard(results, i);
        if (!all_missing(values, results->genes)) {
            pack_column(&packed, standard_columns[i].name, values, results->genes);
        }
    }
    for (size_t i = 0; i < results->extra_count; i++) {
        pack_column(&packed, results->extras[i].name, results->extras[i].values, results->genes);
    }
    return (packed_answer){packed.chars, packed.length};
}

/* Once it has run out, it yields zeros and empty texts. */
typedef struct {
    packed_answer rest;
    bool has_run_out;
} reader;

static const char *take(reader *source, size_t size)
{
    source->has_run_out |= size > source->rest.size;
    if (source->has_run_out) {
        return NULL;
    }
    const char *start = source->rest.bytes;
    source->rest = (packed_answer){start + size, source->rest.size - size};
    return start;
}

static void unpack_numbers(reader *source, double *numbers, size_t count)
{
    const char *bytes = take(source, count * sizeof(double));
    for (size_t i = 0; bytes && i < count; i++) {
        numbers[i] = double_unpack(bytes + i * sizeof(double));
    }
}

/* Whatever is counted takes at least a byte. */
static size_t unpack_count(reader *source)
{
    double count = 0;
    unpack_numbers(source, &count, 1);
    source->has_run_out |= !(count >= 0 && count <= (double)source->rest.size);
    return source->has_run_out ? 0 : (size_t)count;
}

static const char *unpack_text(reader *source)
{
    const char *string = take(source, strnlen(source->rest.bytes, source->rest.size) + 1);
    return string ? string : "";
}

static double *column_named(arena *memory, gene_results *results, const char *name)
{
    for (size_t i = 0; i < STANDARD_COLUMN_COUNT; i++) {
        if (text_equal(standard_columns[i].name, name)) {
            return results_standard(results, i);
        }
    }
    return results_add_column(memory, results, name);
}

status answer_unpack(arena *memory, packed_answer answer, gene_results *results, problem *why)
{
    reader source = {.rest = answer};
    const size_t genes = unpack_count(&source);
    results->cutoff_count = unpack_count(&source);
    const size_t held = unpack_count(&source);
    if (held > 0) {
        double *cutoffs = NEW(memory, double, held);
        unpack_numbers(&source, cutoffs, held);
        results->cutoffs = cutoffs;
    }
    for (size_t gene = 0; gene < results->genes; gene++) {
        const char *reason = unpack_text(&source);
        results->status[gene] = *reason ? reason : NULL;
    }
    while (source.rest.size > 0 && !source.has_run_out) {
        double *values = column_named(memory, results, unpack_text(&source));
        unpack_numbers(&source, values, results->genes);
    }
    return genes == results->genes && results->cutoff_count <= held && !source.has_run_out
               ? STATUS_OK
               : FAILURE(why, "its stored answer is not one for this dataset");
}

/* Each part but the last follows its size. */
packed_answer answers_join(arena *memory, const packed_answer *parts, size_t count)
{
    if (count == 1 || !parts->bytes) {
        return *parts;
    }
    text packed = text_start(memory);
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count) {
            pack_count(&packed, parts[i].size);
        }
        text_add_bytes(&packed, parts[i].bytes, parts[i].size);
    }
    return (packed_answer){packed.chars, packed.length};
}

bool answers_split(packed_answer joined, packed_answer *parts, size_t count)
{
    reader source = {.rest = joined};
    for (size_t i = 0; i + 1 < count; i++) {
        const size_t size = unpack_count(&source);
        parts[i] = (packed_answer){take(&source, size), size};
    }
    parts[count - 1] = source.rest;
    return !source.has_run_out;
}
