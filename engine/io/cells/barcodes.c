#include "io/cells/barcodes.h"

#include "data/name_index.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    FEWEST_BASES = 8,
    PROBED_ROWS = 256
};

#define NONE SIZE_MAX

typedef struct {
    arena *memory;
    const matrix_list *matrices;
    const debench_table *annotation;
    name_index matrix_names;
    size_t barcodes;
    const char **names; /* by barcode, as are the next two */
    size_t *matrix_of;
    size_t
        *library_of; /* its first barcode; they share a matrix, and the text around their bases */
    name_index bases;
    text probe;
} barcode_index;

typedef struct {
    const char *start;
    size_t length;
} letter_run;

/* From the first long run of bases to the last, or the whole name if it has none. */
static letter_run bases_in(const char *name)
{
    const char *start = NULL;
    const char *end = NULL;
    for (const char *next = name; *next;) {
        const size_t length = strspn(next, "ACGT");
        if (length >= FEWEST_BASES) {
            start = start ? start : next;
            end = next + length;
        }
        next += length > 0 ? length : 1;
    }
    return start ? (letter_run){start, (size_t)(end - start)} : (letter_run){name, strlen(name)};
}

static const char *around_bases(arena *memory, const char *name, const char *owner)
{
    const letter_run run = bases_in(name);
    return text_format(memory, "%.*s\t%s\t%s", (int)(run.start - name), name,
                       run.start + run.length, owner);
}

/* -1 if there is none. */
static long number_after_bases(const char *name)
{
    const letter_run run = bases_in(name);
    const char *rest = run.start + run.length;
    return *rest && isdigit((unsigned char)rest[1]) ? strtol(rest + 1, NULL, 10) : -1;
}

/* How alike two names with the same bases are. */
static size_t likeness(const char *written, const char *barcode)
{
    return (size_t)text_equal(written, barcode) +
           (number_after_bases(written) == number_after_bases(barcode));
}

static void index_barcodes(barcode_index *index)
{
    arena *memory = index->memory;
    const matrix_list *list = index->matrices;
    const char **matrix_names = NEW(memory, const char *, list->count);
    const char **bases = NEW(memory, const char *, index->barcodes);
    const char **libraries = NEW(memory, const char *, index->barcodes);
    index->matrix_of = NEW(memory, size_t, index->barcodes);
    index->library_of = NEW(memory, size_t, index->barcodes);
    for (size_t i = 0, barcode = 0; i < list->count; i++) {
        const char *owner = text_format(memory, "%zu", i);
        matrix_names[i] = list->matrices[i].name ? list->matrices[i].name : "\t";
        for (size_t j = 0; j < list->matrices[i].barcodes; j++, barcode++) {
            const letter_run run = bases_in(index->names[barcode]);
            index->matrix_of[barcode] = i;
            bases[barcode] = memcpy(NEW(memory, char, run.length + 1), run.start, run.length);
            libraries[barcode] = around_bases(memory, index->names[barcode], owner);
        }
    }
    const size_t *order = order_of_names(memory, libraries, index->barcodes);
    for (size_t i = 0; i < index->barcodes; i++) {
        const bool is_first = i == 0 || !text_equal(libraries[order[i]], libraries[order[i - 1]]);
        index->library_of[order[i]] = is_first ? order[i] : index->library_of[order[i - 1]];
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

static size_t matrix_named(barcode_index *index, const char *name, size_t length)
{
    const size_t *found = NULL;
    return find_run(index, &index->matrix_names, (letter_run){name, length}, &found) == 1 ? *found
                                                                                          : NONE;
}

/* By the name before the bases, or that after them and any number. */
static size_t matrix_in_name(barcode_index *index, const char *name)
{
    const letter_run run = bases_in(name);
    if (run.start > name) {
        return matrix_named(index, name, (size_t)(run.start - name) - 1);
    }
    const char *rest = run.start + run.length;
    size_t found = NONE;
    for (int tries = 0; tries < 2 && *rest && found == NONE; tries++) {
        rest++;
        /* The usual -1 names no sample. */
        found =
            tries == 0 && text_equal(rest, "1") ? NONE : matrix_named(index, rest, strlen(rest));
        rest += strspn(rest, "0123456789");
    }
    return found;
}

static const char *field_of(const debench_column *column, size_t row)
{
    return column->texts[row] ? column->texts[row] : "";
}

/* The column of text in which most rows have a known barcode or, failing that, NULL. */
static const debench_column *barcode_column(barcode_index *index)
{
    const debench_table *annotation = index->annotation;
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

/* Whether most of the rows with known bases name a matrix in this column, and have them there. */
static bool names_matrices(barcode_index *index, const char *const *written,
                           const char *const *names)
{
    size_t known = 0;
    size_t there = 0;
    const size_t rows = index->annotation->rows;
    for (size_t row = 0; row < rows; row += 1 + rows / PROBED_ROWS) {
        const size_t matrix =
            names[row] ? matrix_named(index, names[row], strlen(names[row])) : NONE;
        const size_t *found = NULL;
        const size_t count = find_run(index, &index->bases, bases_in(written[row]), &found);
        bool is_there = false;
        for (size_t i = 0; i < count; i++) {
            is_there |= index->matrix_of[found[i]] == matrix;
        }
        known += count > 0;
        there += is_there;
    }
    return 5 * there > 4 * known;
}

/* What tells the rows' libraries apart, beside their names: a column of the matrices' names, or
 * else the samples. NULL if there is neither. */
static const char *const *owners_of(barcode_index *index, const char *const *written,
                                    const debench_column *samples)
{
    const debench_table *annotation = index->annotation;
    const char *const *own =
        samples ? column_names(index->memory, samples, annotation->rows) : NULL;
    if (index->matrices->count == 1 || (own && names_matrices(index, written, own))) {
        return own;
    }
    for (size_t i = 0; i < annotation->column_count; i++) {
        const debench_column *column = &annotation->columns[i];
        if (column->texts && names_matrices(index, written, column->texts)) {
            return column_names(index->memory, column, annotation->rows);
        }
    }
    return own;
}

typedef struct {
    const size_t *rows;
    size_t count;
    size_t named_matrix; /* or NONE */
    size_t library;      /* likewise */
    size_t in_library;   /* of its rows */
    size_t known;        /* those that are in any */
    bool is_tied;
} row_group;

typedef struct {
    const char *const *written; /* the rows' barcodes */
    row_group *groups;
    size_t count;
} grouped_rows;

static grouped_rows group_rows(barcode_index *index, const char *const *written,
                               const char *const *owners)
{
    const size_t rows = index->annotation->rows;
    const char **keys = NEW(index->memory, const char *, rows);
    for (size_t row = 0; row < rows; row++) {
        keys[row] = around_bases(index->memory, written[row], owners ? owners[row] : "");
    }
    const size_t *order = order_of_names(index->memory, keys, rows);
    grouped_rows all = {.written = written};
    for (size_t begin = 0, end = 0; begin < rows; begin = end) {
        const size_t row = order[begin];
        while (end < rows && text_equal(keys[order[end]], keys[row])) {
            end++;
        }
        size_t named = matrix_in_name(index, written[row]);
        if (named == NONE && owners) {
            named = matrix_named(index, owners[row], strlen(owners[row]));
        }
        APPEND(index->memory, row_group, all.groups, all.count,
               ((row_group){order + begin, end - begin, named, NONE, 0, 0, false}));
    }
    return all;
}

typedef struct {
    const char *written;
    size_t barcode;
} barcode_pair;

/* Counts the group's rows in each library. Returns a row and its barcode for each that has any. */
static barcode_pair *tally_votes(arena *scratch, barcode_index *index, const char *const *written,
                                 size_t *votes, row_group *group, size_t *count)
{
    barcode_pair *examples = NULL;
    *count = 0;
    for (size_t i = 0; i < group->count; i++) {
        const char *name = written[group->rows[i]];
        const size_t *found = NULL;
        const size_t fitting = find_run(index, &index->bases, bases_in(name), &found);
        group->known += fitting > 0;
        for (size_t j = 0; j < fitting; j++) {
            if (votes[index->library_of[found[j]]]++ == 0) {
                APPEND(scratch, barcode_pair, examples, *count, ((barcode_pair){name, found[j]}));
            }
        }
    }
    return examples;
}

/* Of the libraries that have nearly the most rows, that of the matrix which they name is taken, and
 * else that whose names are most like theirs. `votes` is zeros before and after. */
static void choose_library(barcode_index *index, const char *const *written, size_t *votes,
                           row_group *group)
{
    arena scratch = {0};
    size_t count = 0;
    const barcode_pair *examples = tally_votes(&scratch, index, written, votes, group, &count);
    size_t most = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t own = votes[index->library_of[examples[i].barcode]];
        most = own > most ? own : most;
    }
    size_t best = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t library = index->library_of[examples[i].barcode];
        const bool is_named = index->matrix_of[library] == group->named_matrix;
        const size_t score = 1 + 4 * (size_t)is_named +
                             likeness(examples[i].written, index->names[examples[i].barcode]);
        if (5 * votes[library] > 4 * most && score >= best) {
            group->is_tied = score == best;
            group->library = library;
            group->in_library = votes[library];
            best = score;
        }
        votes[library] = 0;
    }
    arena_free(&scratch);
}

static bool names_its_library(const barcode_index *index, const row_group *group)
{
    return group->library != NONE && index->matrix_of[group->library] == group->named_matrix;
}

/* The rows of a library that was not given find a few barcodes by chance, and in a matrix of all
 * droplets they find every one. */
static void drop_absent_libraries(const barcode_index *index, const grouped_rows *all)
{
    bool *is_claimed = NEW(index->memory, bool, index->barcodes);
    double usual_share = 0;
    double found = 0;
    for (const row_group *group = all->groups; group < all->groups + all->count; group++) {
        const double own = (double)group->in_library;
        usual_share += own * own / (double)group->count;
        found += own;
        if (names_its_library(index, group)) {
            is_claimed[group->library] = true;
        }
    }
    for (row_group *group = all->groups; group < all->groups + all->count; group++) {
        if (group->library != NONE && !names_its_library(index, group) &&
            (is_claimed[group->library] ||
             4 * (double)group->known < usual_share / found * (double)group->count)) {
            group->library = NONE;
        }
    }
}

static status assign_group(barcode_index *index, const char *const *written, const row_group *group,
                           uint32_t *row_of, problem *why)
{
    const origin at = IN_FILE(index->annotation->name);
    if (group->is_tied ||
        (!names_its_library(index, group) && 5 * group->in_library < 4 * group->known)) {
        return BAD_INPUT(why, at, "rows such as '%s' fit the barcodes of several libraries; %s",
                         written[*group->rows],
                         index->matrices->count > 1
                             ? "add a column that names each cell's folder or file"
                             : "name the cells as the matrix does");
    }
    for (size_t i = 0; i < group->count; i++) {
        const size_t row = group->rows[i];
        const size_t *found = NULL;
        const size_t count = find_run(index, &index->bases, bases_in(written[row]), &found);
        size_t fitting = 0;
        for (size_t j = 0; j < count; j++) {
            if (index->library_of[found[j]] != group->library) {
                continue;
            }
            const char *source = index->matrices->matrices[index->matrix_of[found[j]]].source;
            if (row_of[found[j]] != NO_ROW) {
                return BAD_INPUT(why, at, "both '%s' and '%s' fit the barcode '%s' of %s",
                                 written[row_of[found[j]]], written[row], index->names[found[j]],
                                 source);
            }
            if (fitting++ > 0) {
                return BAD_INPUT(why, IN_FILE(source),
                                 "it has the barcode '%s' twice, so its annotation must list all "
                                 "the cells in their order",
                                 index->names[found[j]]);
            }
            row_of[found[j]] = (uint32_t)row;
        }
    }
    return STATUS_OK;
}

/* Where most rows have a barcode's very name, no other is taken for one. Returns whether they do.
 */
static bool take_exact_names(const barcode_index *index, const grouped_rows *all)
{
    arena *memory = index->memory;
    const name_index names = name_index_new(memory, index->names, index->barcodes);
    size_t *libraries = NEW(memory, size_t, all->count);
    size_t exact = 0;
    for (size_t i = 0; i < all->count; i++) {
        libraries[i] = NONE;
        for (size_t j = 0; j < all->groups[i].count; j++) {
            const size_t *found = NULL;
            if (name_index_find(&names, all->written[all->groups[i].rows[j]], &found) > 0) {
                libraries[i] = index->library_of[*found];
                exact++;
            }
        }
    }
    const size_t rows = index->annotation->rows;
    const bool are_exact = 5 * exact > 4 * (rows < index->barcodes ? rows : index->barcodes);
    for (size_t i = 0; are_exact && i < all->count; i++) {
        all->groups[i].library = libraries[i];
    }
    return are_exact;
}

static status tell_left_out(const barcode_index *index, const uint32_t *row_of, problem *why)
{
    const debench_table *annotation = index->annotation;
    size_t matched = 0;
    for (size_t i = 0; i < index->barcodes; i++) {
        matched += row_of[i] != NO_ROW;
    }
    if (matched == 0) {
        return BAD_INPUT(why, IN_FILE(annotation->name), "none of its cells is in the counts");
    }
    if (matched < annotation->rows) {
        notice("%s: left out %zu of %zu rows, whose cells were not found in the counts",
               annotation->name, annotation->rows - matched, annotation->rows);
    }
    if (matched < index->barcodes) {
        notice("left out %zu of %zu barcodes, for which %s has no row", index->barcodes - matched,
               index->barcodes, annotation->name);
    }
    return STATUS_OK;
}

static status match_by_name(barcode_index *index, const debench_column *samples, uint32_t *row_of,
                            problem *why)
{
    index_barcodes(index);
    const debench_column *column = barcode_column(index);
    if (!column) {
        return BAD_INPUT(why, IN_FILE(index->annotation->name),
                         "none of its columns has the barcodes of the counts, such as '%s'",
                         *index->names);
    }
    const char *const *written = column_names(index->memory, column, index->annotation->rows);
    const grouped_rows all = group_rows(index, written, owners_of(index, written, samples));
    if (index->matrices->count > 1 || !take_exact_names(index, &all)) {
        size_t *votes = NEW(index->memory, size_t, index->barcodes);
        for (size_t i = 0; i < all.count; i++) {
            choose_library(index, written, votes, &all.groups[i]);
        }
        drop_absent_libraries(index, &all);
    }
    memset(row_of, 0xFF, index->barcodes * sizeof *row_of);
    for (const row_group *group = all.groups; group < all.groups + all.count; group++) {
        TRY(group->library == NONE ? STATUS_OK : assign_group(index, written, group, row_of, why));
    }
    return tell_left_out(index, row_of, why);
}

/* Whether a column has just the barcodes, in their order. */
static bool is_in_order(const barcode_index *index)
{
    const debench_table *annotation = index->annotation;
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

status barcodes_match(arena *memory, const matrix_list *matrices, const debench_table *annotation,
                      const debench_column *samples, uint32_t *row_of, problem *why)
{
    barcode_index index = {.memory = memory, .matrices = matrices, .annotation = annotation};
    const bool has_names = matrices->matrices->barcode_names;
    for (size_t i = 0; i < matrices->count; i++) {
        const cell_matrix *matrix = &matrices->matrices[i];
        for (size_t j = 0; j < matrix->barcodes; j++) {
            APPEND(memory, const char *, index.names, index.barcodes,
                   has_names ? matrix->barcode_names[j] : "");
        }
    }
    ENSURE(index.barcodes > 0);
    if (has_names && (matrices->count > 1 || !is_in_order(&index))) {
        return match_by_name(&index, samples, row_of, why);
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
