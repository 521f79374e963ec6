#include "io/cells/barcodes.h"

#include "data/name_index.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    FEWEST_BASES = 8,
    PROBED_ROWS = 256
};

typedef enum {
    FITS_NOT,
    FITS_BASES,
    FITS_NUMBER, /* the same number follows the bases */
    FITS_WHOLE,
    FIT_KINDS
} name_fit;

#define ANY_MATRIX SIZE_MAX

typedef struct {
    arena *memory;
    const matrix_list *matrices;
    name_index matrix_names;
    size_t barcodes;
    const char **names; /* by barcode, as is the next */
    uint32_t *matrix_of;
    name_index bases;
    text probe;
} barcode_index;

typedef struct {
    const char *start;
    size_t length;
} letter_run;

/* The longest run of bases, or the whole name if it has none of a barcode's length. */
static letter_run bases_in(const char *name)
{
    letter_run longest = {name, 0};
    for (const char *next = name; *next;) {
        const size_t length = strspn(next, "ACGT");
        longest = length > longest.length ? (letter_run){next, length} : longest;
        next += length > 0 ? length : 1;
    }
    return longest.length >= FEWEST_BASES ? longest : (letter_run){name, strlen(name)};
}

/* -1 if there is none. */
static long number_after_bases(const char *name)
{
    const letter_run run = bases_in(name);
    const char *rest = run.start + run.length;
    return *rest && isdigit((unsigned char)rest[1]) ? strtol(rest + 1, NULL, 10) : -1;
}

static name_fit fit_of(const char *written, const char *barcode)
{
    if (text_equal(written, barcode)) {
        return FITS_WHOLE;
    }
    return number_after_bases(written) == number_after_bases(barcode) ? FITS_NUMBER : FITS_BASES;
}

static void index_barcodes(barcode_index *index)
{
    arena *memory = index->memory;
    const matrix_list *list = index->matrices;
    const char **matrix_names = NEW(memory, const char *, list->count);
    size_t bytes = 0;
    index->matrix_of = NEW_UNSET(memory, uint32_t, index->barcodes);
    for (size_t i = 0, barcode = 0; i < list->count; i++) {
        matrix_names[i] = list->matrices[i].name ? list->matrices[i].name : "";
        for (size_t j = 0; j < list->matrices[i].barcodes; j++, barcode++) {
            index->matrix_of[barcode] = (uint32_t)i;
            bytes += strlen(index->names[barcode]) + 1;
        }
    }
    const char **bases = NEW_UNSET(memory, const char *, index->barcodes);
    char *room = NEW(memory, char, bytes);
    for (size_t i = 0; i < index->barcodes; i++) {
        const letter_run run = bases_in(index->names[i]);
        bases[i] = memcpy(room, run.start, run.length);
        room += run.length + 1;
    }
    index->bases = name_index_new(memory, bases, index->barcodes);
    index->matrix_names = name_index_new(memory, matrix_names, list->count);
    index->probe = text_start(memory);
}

static size_t find_run(barcode_index *index, const name_index *among, letter_run run,
                       const size_t **found)
{
    index->probe.length = 0;
    text_add_bytes(&index->probe, run.start, run.length);
    return name_index_find(among, index->probe.chars, found);
}

static size_t matrix_named(barcode_index *index, letter_run name)
{
    const size_t *found = NULL;
    return find_run(index, &index->matrix_names, name, &found) == 1 ? *found : ANY_MATRIX;
}

/* By the name before the bases, or that after them and their number. */
static size_t matrix_in_name(barcode_index *index, const char *name)
{
    const letter_run run = bases_in(name);
    if (run.start > name) {
        return matrix_named(index, (letter_run){name, (size_t)(run.start - name) - 1});
    }
    const char *rest = run.start + run.length;
    size_t found = ANY_MATRIX;
    for (int tries = 0; tries < 2 && *rest && found == ANY_MATRIX; tries++) {
        rest++;
        /* The usual -1 names no sample. */
        found = tries == 0 && text_equal(rest, "1")
                    ? ANY_MATRIX
                    : matrix_named(index, (letter_run){rest, strlen(rest)});
        rest += strspn(rest, "0123456789");
    }
    return found;
}

static const char *field_of(const debench_column *column, size_t row)
{
    return column->texts[row] ? column->texts[row] : "";
}

/* The column of text in which most rows have a known barcode or, failing that, NULL. */
static const debench_column *barcode_column(barcode_index *index, const debench_table *annotation)
{
    const debench_column *best = NULL;
    size_t most = 0;
    for (size_t i = 0; i < annotation->column_count; i++) {
        const debench_column *column = &annotation->columns[i];
        size_t known = 0;
        for (size_t row = 0; column->texts && row < annotation->rows;
             row += 1 + annotation->rows / PROBED_ROWS) {
            const size_t *found = NULL;
            known += find_run(index, &index->bases, bases_in(field_of(column, row)), &found) > 0;
        }
        best = known > most ? column : best;
        most = known > most ? known : most;
    }
    return best;
}

/* The names of a column if they include those of most of the matrices, or else NULL. */
static const char *const *as_matrix_names(barcode_index *index, const debench_column *column,
                                          size_t rows)
{
    const char *const *names =
        column->texts ? column->texts : column_names(index->memory, column, rows);
    bool *is_named = NEW(index->memory, bool, index->matrices->count);
    size_t named = 0;
    for (size_t row = 0; row < rows; row++) {
        const size_t *found = NULL;
        if (names[row] && name_index_find(&index->matrix_names, names[row], &found) == 1) {
            named += !is_named[*found];
            is_named[*found] = true;
        }
    }
    return 2 * named > index->matrices->count ? names : NULL;
}

static const char *const *matrix_column(barcode_index *index, const debench_table *annotation,
                                        const debench_column *samples)
{
    if (index->matrices->count == 1) {
        return NULL;
    }
    const char *const *names = samples ? as_matrix_names(index, samples, annotation->rows) : NULL;
    for (size_t i = 0; i < annotation->column_count && !names; i++) {
        const debench_column *column = &annotation->columns[i];
        names = column->texts ? as_matrix_names(index, column, annotation->rows) : NULL;
    }
    return names;
}

typedef struct {
    uint32_t barcode;
    name_fit fit;
    bool is_tied;
} row_match;

static row_match best_barcode(barcode_index *index, const char *name, size_t matrix)
{
    const size_t *found = NULL;
    const size_t count = find_run(index, &index->bases, bases_in(name), &found);
    row_match best = {0};
    for (size_t i = 0; i < count; i++) {
        const bool is_allowed = matrix == ANY_MATRIX || matrix == index->matrix_of[found[i]];
        const name_fit fit = is_allowed ? fit_of(name, index->names[found[i]]) : FITS_NOT;
        if (fit > best.fit) {
            best = (row_match){(uint32_t)found[i], fit, false};
        } else if (is_allowed && fit == best.fit) {
            best.is_tied = true;
        }
    }
    return best;
}

/* A matrix's barcodes are renamed alike. So a row that fits worse than most of that matrix's do is
 * a cell of another library, whose bases are the same by chance. */
static void drop_chance_fits(const barcode_index *index, row_match *matches, size_t rows)
{
    size_t *tallies = NEW(index->memory, size_t, index->matrices->count * FIT_KINDS);
    for (size_t row = 0; row < rows; row++) {
        tallies[(size_t)index->matrix_of[matches[row].barcode] * FIT_KINDS + matches[row].fit]++;
    }
    for (size_t row = 0; row < rows; row++) {
        const size_t *own = tallies + (size_t)index->matrix_of[matches[row].barcode] * FIT_KINDS;
        size_t better = 0;
        for (size_t fit = matches[row].fit + 1; fit < FIT_KINDS; fit++) {
            better += own[fit];
        }
        matches[row].fit = better > own[matches[row].fit] ? FITS_NOT : matches[row].fit;
    }
}

static status assign_rows(const barcode_index *index, const debench_table *annotation,
                          const debench_column *written, const row_match *matches, uint32_t *row_of,
                          problem *why)
{
    const origin at = IN_FILE(annotation->name);
    size_t matched = 0;
    memset(row_of, 0xFF, index->barcodes * sizeof *row_of);
    for (size_t row = 0; row < annotation->rows; row++) {
        const row_match match = matches[row];
        if (match.fit == FITS_NOT) {
            continue;
        }
        if (match.is_tied) {
            return BAD_INPUT(why, at, "'%s' fits several barcodes; %s", field_of(written, row),
                             index->matrices->count > 1
                                 ? "add a column that names each cell's folder or file"
                                 : "name the cells as the matrix does");
        }
        const uint32_t other = row_of[match.barcode];
        if (other != NO_ROW && matches[other].fit == match.fit) {
            return BAD_INPUT(why, at, "both '%s' and '%s' fit the barcode '%s' of %s",
                             field_of(written, other), field_of(written, row),
                             index->names[match.barcode],
                             index->matrices->matrices[index->matrix_of[match.barcode]].source);
        }
        matched += other == NO_ROW;
        row_of[match.barcode] =
            other == NO_ROW || matches[other].fit < match.fit ? (uint32_t)row : other;
    }
    if (matched == 0) {
        return BAD_INPUT(why, at, "none of its cells is in the matrix that it names for it");
    }
    if (matched < annotation->rows) {
        notice("%s: left out %zu of %zu rows, whose cells are not in the counts", annotation->name,
               annotation->rows - matched, annotation->rows);
    }
    if (matched < index->barcodes) {
        notice("left out %zu of %zu barcodes, which %s does not list", index->barcodes - matched,
               index->barcodes, annotation->name);
    }
    return STATUS_OK;
}

/* Whether a column has just the barcodes, in their order. */
static bool is_in_order(const barcode_index *index, const debench_table *annotation)
{
    for (size_t i = 0; annotation->rows == index->barcodes && i < annotation->column_count; i++) {
        const debench_column *column = &annotation->columns[i];
        size_t row = 0;
        while (column->texts && row < annotation->rows &&
               text_equal(field_of(column, row), index->names[row])) {
            row++;
        }
        if (row == annotation->rows) {
            return true;
        }
    }
    return false;
}

static status match_by_name(barcode_index *index, const debench_table *annotation,
                            const debench_column *samples, uint32_t *row_of, problem *why)
{
    index_barcodes(index);
    const debench_column *written = barcode_column(index, annotation);
    if (!written) {
        return BAD_INPUT(why, IN_FILE(annotation->name),
                         "none of its columns has the barcodes of the counts, such as '%s'",
                         *index->names);
    }
    const char *const *matrix_names = matrix_column(index, annotation, samples);
    row_match *matches = NEW(index->memory, row_match, annotation->rows);
    for (size_t row = 0; row < annotation->rows; row++) {
        const char *name = field_of(written, row);
        const char *own = matrix_names && matrix_names[row] ? matrix_names[row] : "";
        size_t matrix = ANY_MATRIX;
        if (index->matrices->count > 1) {
            matrix = matrix_names ? matrix_named(index, (letter_run){own, strlen(own)})
                                  : matrix_in_name(index, name);
        }
        if (!matrix_names || matrix != ANY_MATRIX) {
            matches[row] = best_barcode(index, name, matrix);
        }
    }
    drop_chance_fits(index, matches, annotation->rows);
    return assign_rows(index, annotation, written, matches, row_of, why);
}

status barcodes_match(arena *memory, const matrix_list *matrices, const debench_table *annotation,
                      const debench_column *samples, uint32_t *row_of, problem *why)
{
    barcode_index index = {.memory = memory, .matrices = matrices};
    const bool has_names = matrices->matrices->barcode_names;
    for (size_t i = 0; i < matrices->count; i++) {
        const cell_matrix *matrix = &matrices->matrices[i];
        for (size_t j = 0; j < matrix->barcodes; j++) {
            APPEND(memory, const char *, index.names, index.barcodes,
                   has_names ? matrix->barcode_names[j] : "");
        }
    }
    ENSURE(index.barcodes > 0);
    if (has_names && (matrices->count > 1 || !is_in_order(&index, annotation))) {
        return match_by_name(&index, annotation, samples, row_of, why);
    }
    if (annotation->rows != index.barcodes) {
        return BAD_INPUT(why, IN_FILE(annotation->name),
                         "it has %zu rows for %zu cells, which have no names to match them by",
                         annotation->rows, index.barcodes);
    }
    for (size_t i = 0; i < index.barcodes; i++) {
        row_of[i] = (uint32_t)i;
    }
    return STATUS_OK;
}
