#include "io/sample_sheet.h"

#include "base/utf8.h"
#include "io/counts/count_headings.h"
#include "io/counts/count_layouts.h"
#include "io/sheet_file.h"

#include <string.h>

static const char *const key_names[] = {"sample", "sample_id", "sample_name", NULL};

/* Adds a column to the turned rows, unless one has its heading. Fields that all start alike, as
 * "sex: male" does, give the heading themselves. */
static void add_turned(arena *memory, const file_row *written, const char *heading,
                       row_list *turned)
{
    const char *first = row_field(written, 1);
    size_t label = strstr(first, ": ") ? (size_t)(strstr(first, ": ") - first) + 2 : 0;
    for (size_t i = 1; i < turned->count && label > 0; i++) {
        label = strncmp(row_field(written, i), first, label) == 0 ? label : 0;
    }
    heading = label > 0 ? text_format(memory, "%.*s", (int)label - 2, first) : heading;
    if (text_find(heading, (const char *const *)turned->rows->fields, turned->width) <
        turned->width) {
        heading = text_format(memory, "%s_%zu", heading, written->at.line);
    }
    for (size_t i = 0; i < turned->count; i++) {
        file_row *own = &turned->rows[i];
        APPEND(memory, char *, own->fields, own->count,
               text_copy(memory, i == 0 ? heading : row_field(written, i) + label));
        own->filled++;
        own->at = written->at;
    }
    turned->width++;
}

status sample_sheet_rows(arena *memory, const char *path, row_list *rows, problem *why)
{
    TRY(rows_read(memory, path, rows, why));
    const count_layout *layout = layout_by_opening(rows->rows);
    row_list turned = {0};
    for (size_t i = 0; layout->sample_rows && i < rows->count; i++) {
        const file_row *written = &rows->rows[i];
        if (text_starts_with(written->fields[0], layout->sample_rows)) {
            if (!turned.rows) {
                turned = (row_list){NEW(memory, file_row, written->count), written->count, 0};
            }
            add_turned(memory, written, written->fields[0] + strlen(layout->sample_rows), &turned);
        }
    }
    if (turned.rows) {
        notice("%s: this is %s, so only its rows that start with %s are read", path, layout->tool,
               layout->sample_rows);
        *rows = turned;
    }
    return STATUS_OK;
}

const sheet *sample_sheet_draft(arena *memory, const row_list *rows)
{
    sheet *draft = NEW(memory, sheet, 1);
    problem ignored;
    const status outcome =
        sheet_from_rows(memory, rows, (sheet_clues){.key_names = key_names}, draft, &ignored);
    return outcome == STATUS_OK ? draft : NULL;
}

/* Where two rows of a sample disagree, the first keeps both values and the column gets a fault. */
static void merge_row(arena *memory, sheet *table, size_t first, size_t other)
{
    for (size_t column = 0; column < table->columns; column++) {
        const char **kept = &table->fields[first * table->columns + column];
        const char *field = sheet_field(table, other, column);
        if (text_equal(*kept, field)) {
            continue;
        }
        if (!table->faults[column]) {
            problem why;
            problem_describe(&why, sheet_origin(table, other),
                             "sample '%s' has %s = '%s' here but '%s' on line %zu; the rows of a "
                             "sample must agree in a column that is used",
                             sheet_name(table, other), table->column_names[column], field, *kept,
                             table->lines[first]);
            table->faults[column] = text_copy(memory, why.message);
        }
        *kept = text_format(memory, "%s; %s", *kept, field);
    }
}

/* Leaves one row for each sample. Returns where each of the old rows went. */
static size_t *merge_lanes(arena *memory, sheet *table)
{
    const name_index samples = sheet_index(memory, table, table->key);
    size_t *moved_to = NEW(memory, size_t, table->rows);
    size_t *kept = NEW(memory, size_t, table->rows);
    const char **merged = NEW(memory, const char *, table->rows);
    size_t count = 0;
    size_t merged_count = 0;
    for (size_t i = 0; i < table->rows; i++) {
        const size_t *same = NULL;
        const size_t lanes = name_index_find(&samples, sheet_name(table, i), &same);
        if (same[0] < i) {
            moved_to[i] = moved_to[same[0]];
            merge_row(memory, table, same[0], i);
            continue;
        }
        if (lanes > 1) {
            merged[merged_count++] =
                text_format(memory, "%s (%zu rows)", sheet_name(table, i), lanes);
        }
        moved_to[i] = count;
        kept[count++] = i;
    }
    if (merged_count > 0) {
        notice("%s: merged the rows of %zu sample%s listed more than once: %s", table->path,
               merged_count, merged_count == 1 ? "" : "s",
               names_in_brief(memory, merged, merged_count));
    }
    *table = sheet_select(memory, table, kept, count);
    return moved_to;
}

typedef struct {
    arena *memory;
    const count_column *columns;
    size_t count;
    const char *source;
    const sample_matcher *matcher;
    sheet *listed;
    size_t file_column; /* the number of the sheet's columns if it has none */
} pairing;

static bool is_sample(const pairing *pair, sample_match found)
{
    return found.outcome == MATCH_ONE &&
           (!pair->columns[found.column].is_annotation || pair->columns[found.column].unit);
}

static bool names_a_column(const void *context, const char *field)
{
    const pairing *pair = context;
    return is_sample(pair, sample_matcher_find(pair->matcher, field, ""));
}

static sample_match match_row(const pairing *pair, size_t position)
{
    const sheet *listed = pair->listed;
    const bool has_files = pair->file_column < listed->columns;
    return sample_matcher_find(pair->matcher, sheet_name(listed, position),
                               has_files ? sheet_field(listed, position, pair->file_column) : "");
}

/* How a column of the sheet would do as its names. */
typedef struct {
    size_t samples;  /* the different columns of counts that it names */
    size_t *columns; /* each row's, or their count */
} key_fit;

static key_fit try_key(const pairing *pair, size_t column)
{
    const sheet *listed = pair->listed;
    key_fit fit = {.columns = NEW(pair->memory, size_t, listed->rows)};
    bool *is_named = NEW(pair->memory, bool, pair->count);
    for (size_t i = 0; i < listed->rows; i++) {
        const char *field = sheet_field(listed, i, column);
        const bool is_usual = column == listed->key;
        const sample_match found =
            is_usual ? match_row(pair, i) : sample_matcher_find(pair->matcher, field, "");
        double number = 0;
        /* Replicates 1, 2 and 3 are not the columns X1, X2 and X3. */
        const bool fits =
            is_sample(pair, found) && (is_usual || !text_to_number(field, &number) ||
                                       text_equal(field, pair->columns[found.column].name));
        fit.columns[i] = fits ? found.column : pair->count;
        if (fits && !is_named[found.column]) {
            is_named[found.column] = true;
            fit.samples++;
        }
    }
    return fit;
}

/* The usual column stays unless another names over twice as many samples: one slip in it must be
 * refused, and not hand the names to a column such as matched_normal. */
static status choose_key(const pairing *pair, problem *why)
{
    sheet *listed = pair->listed;
    const size_t usual_samples = try_key(pair, listed->key).samples;
    if (2 * usual_samples >= listed->rows) {
        return STATUS_OK;
    }
    key_fit best = {.samples = 2 * usual_samples};
    size_t chosen = listed->key;
    size_t rival = listed->key;
    for (size_t column = 0; column < listed->columns; column++) {
        const key_fit tried = try_key(pair, column);
        if (tried.samples > best.samples) {
            best = tried;
            chosen = rival = column;
        } else if (best.columns && tried.samples == best.samples &&
                   memcmp(tried.columns, best.columns, listed->rows * sizeof(size_t)) != 0) {
            rival = column;
        }
    }
    if (rival != chosen) {
        return BAD_INPUT(why, IN_FILE(listed->path),
                         "both '%s' and '%s' name columns of %s, in different orders; head the "
                         "right one 'sample'",
                         listed->column_names[chosen], listed->column_names[rival], pair->source);
    }
    if (chosen != listed->key) {
        notice("%s: the samples are named by its column '%s', which fits %s", listed->path,
               listed->column_names[chosen], pair->source);
    }
    listed->key = chosen;
    return STATUS_OK;
}

static status find_column(const pairing *pair, size_t position, size_t *column, problem *why)
{
    const char *name = sheet_name(pair->listed, position);
    const origin at = sheet_origin(pair->listed, position);
    const sample_match found = match_row(pair, position);
    *column = found.column;
    if (found.outcome == MATCH_ONE) {
        return STATUS_OK;
    }
    if (found.outcome == MATCH_SEVERAL) {
        const char *one = pair->columns[found.column].name;
        const char *another = pair->columns[found.rival].name;
        return text_equal(one, another)
                   ? BAD_INPUT(why, IN_FILE(pair->source), "two columns are named '%s'", one)
                   : BAD_INPUT(why, at, "sample '%s' could be '%s' or '%s'; give its full name",
                               name, one, another);
    }
    const char **names = NEW(pair->memory, const char *, pair->count);
    for (size_t i = 0; i < pair->count; i++) {
        names[i] = pair->columns[i].name;
        if (!utf8_is_valid(names[i])) {
            return BAD_INPUT(why, NOWHERE, "%s", pair->columns[i].fault);
        }
    }
    return BAD_INPUT(
        why, at,
        "sample '%s' is not a column of %s, and samples match by name, never by position; %s", name,
        pair->source, text_suggest(pair->memory, name, names, pair->count));
}

static bool rows_are_equal(const sheet *table, size_t first, size_t second)
{
    size_t column = 0;
    while (column < table->columns &&
           text_equal(sheet_field(table, first, column), sheet_field(table, second, column))) {
        column++;
    }
    return column == table->columns;
}

/* Rows of one name are lanes only if they mean one column. A row that merely repeats another, while
 * a column goes unlisted, is more likely a name that was copied and not changed. */
static status check_lanes(const pairing *pair, const size_t *column_of, const size_t *row_of,
                          problem *why)
{
    const sheet *listed = pair->listed;
    const char *unlisted = NULL;
    for (size_t i = pair->count; i-- > 0;) {
        if (row_of[i] == listed->rows && !pair->columns[i].is_annotation) {
            unlisted = pair->columns[i].name;
        }
    }
    const name_index samples = sheet_index(pair->memory, listed, listed->key);
    for (size_t i = 0; i < listed->rows; i++) {
        const size_t *same = NULL;
        const char *name = sheet_name(listed, i);
        name_index_find(&samples, name, &same);
        if (column_of[i] != column_of[*same]) {
            return BAD_INPUT(why, sheet_origin(listed, i),
                             "sample '%s' is both '%s' and '%s'; add up its lanes' counts first",
                             name, pair->columns[column_of[*same]].name,
                             pair->columns[column_of[i]].name);
        }
        if (*same < i && unlisted && rows_are_equal(listed, *same, i)) {
            return BAD_INPUT(why, sheet_origin(listed, i),
                             "sample '%s' is also on line %zu, and '%s' is on none", name,
                             listed->lines[*same], unlisted);
        }
    }
    return STATUS_OK;
}

static status match_rows(const pairing *pair, size_t *row_of, problem *why)
{
    const sheet *listed = pair->listed;
    size_t *column_of = NEW(pair->memory, size_t, listed->rows);
    for (size_t i = 0; i < pair->count; i++) {
        row_of[i] = listed->rows;
    }
    for (size_t i = 0; i < listed->rows; i++) {
        TRY(find_column(pair, i, &column_of[i], why));
        const size_t earlier = row_of[column_of[i]];
        if (earlier < i && !text_equal(sheet_name(listed, earlier), sheet_name(listed, i))) {
            return BAD_INPUT(why, sheet_origin(listed, i),
                             "samples '%s' and '%s' both mean the column '%s'",
                             sheet_name(listed, earlier), sheet_name(listed, i),
                             pair->columns[column_of[i]].name);
        }
        row_of[column_of[i]] = i;
    }
    return check_lanes(pair, column_of, row_of, why);
}

/* A row of a true sheet may name a few samples too, such as a tumour and its normal. */
static status refuse_sideways(const pairing *pair, const row_list *rows, problem *why)
{
    const size_t most_titles = 10;
    for (size_t i = 0; i < rows->count && i < most_titles; i++) {
        const file_row *current = &rows->rows[i];
        bool *is_named = NEW(pair->memory, bool, pair->count);
        size_t named = 0;
        for (size_t field = 0; field < current->count; field++) {
            const sample_match found =
                sample_matcher_find(pair->matcher, current->fields[field], "");
            double number = 0;
            if (is_sample(pair, found) && !is_named[found.column] &&
                !text_to_number(current->fields[field], &number)) {
                is_named[found.column] = true;
                named++;
            }
        }
        if (named > 3 && named + 1 >= current->count) {
            return BAD_INPUT(why, current->at,
                             "this row names the samples, so the sheet is on its side; transpose "
                             "it, so that each sample has a row");
        }
    }
    return STATUS_OK;
}

status sample_sheet_match(arena *memory, const row_list *rows, const count_column *columns,
                          size_t count, const char *source, sheet *samples, size_t *row_of,
                          problem *why)
{
    static const char *const file_headings[] = {"file", "files", "file_name", "path", "bam"};
    pairing pair = {memory,  columns, count, source, sample_matcher_new(memory, columns, count),
                    samples, 0};
    const sheet_clues clues = {
        .key_names = key_names, .is_known = names_a_column, .context = &pair, .has_totals = true};
    TRY(refuse_sideways(&pair, rows, why));
    TRY(sheet_from_rows(memory, rows, clues, samples, why));
    sheet_tell_left_out(samples);
    pair.file_column = samples->columns;
    for (size_t i = 0; i < COUNT_OF(file_headings) && pair.file_column == samples->columns; i++) {
        pair.file_column = heading_find(file_headings[i], samples->column_names, samples->columns);
    }
    TRY(choose_key(&pair, why));
    TRY(sheet_check_names(samples, why));
    TRY(match_rows(&pair, row_of, why));
    const size_t written = samples->rows;
    const size_t *moved_to = merge_lanes(memory, samples);
    for (size_t i = 0; i < count; i++) {
        row_of[i] = row_of[i] < written ? moved_to[row_of[i]] : samples->rows;
    }
    return STATUS_OK;
}
