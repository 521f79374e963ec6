#include "io/sheet_file.h"

#include "base/utf8.h"
#include "io/counts/count_headings.h"
#include "io/left_out.h"

#include <string.h>

typedef struct {
    arena *memory;
    const row_list *list;
    sheet_clues clues;
} source;

static bool is_known(const source *file, const char *field)
{
    return *field && file->clues.is_known && file->clues.is_known(file->clues.context, field);
}

static bool has_known_field(const source *file, const file_row *current)
{
    size_t field = 0;
    while (field < current->count && !is_known(file, current->fields[field])) {
        field++;
    }
    return field < current->count;
}

static size_t find_key(const source *file, const char *const *headings, size_t count)
{
    size_t key = count;
    for (const char *const *name = file->clues.key_names; *name && key == count; name++) {
        key = heading_find(*name, headings, count);
    }
    return key;
}

static size_t key_heading(const source *file, const file_row *current)
{
    return find_key(file, (const char *const *)current->fields, current->count);
}

static bool has_key_heading(const source *file, const file_row *current)
{
    return key_heading(file, current) < current->count;
}

/* A sample's type may be "sample", and a factor may be named as a sample is. */
static bool names_something(const source *file, size_t position)
{
    const file_row *current = &file->list->rows[position];
    const bool heads_known_names =
        has_key_heading(file, current) && position + 1 < file->list->count &&
        is_known(file, row_field(current + 1, key_heading(file, current)));
    return !heads_known_names && has_known_field(file, current);
}

/* Whether the row has what a header seldom has: a number, a gap, or a field that recurs below it.
 */
static bool has_values(const source *file, size_t position)
{
    const file_row *current = &file->list->rows[position];
    if (has_key_heading(file, current)) {
        return false;
    }
    for (size_t field = 1; field < current->count; field++) {
        const char *own = current->fields[field];
        for (size_t i = position + 1; *own && i < file->list->count; i++) {
            if (text_equal(own, "NA") || text_equal(own, row_field(&file->list->rows[i], field))) {
                return true;
            }
        }
    }
    return row_has_number(current);
}

/* Whether what looks like a comment or a title is the header: `#SampleID`, or the one heading that
 * pandas and R write over a sheet of one factor. */
static bool is_headed_from_above(const source *file, size_t first)
{
    const file_row *under = &file->list->rows[first];
    const file_row above = row_uncommented(file->memory, under - 1, under->count);
    const bool is_full = above.count >= under->count;
    const bool is_short = above.count + 1 == under->count && !row_is_comment(under - 1);
    if (names_something(file, first)) {
        return is_full || is_short;
    }
    if (has_key_heading(file, under)) {
        return false;
    }
    if (is_full && above.count > 1 && (!*above.fields[0] || has_key_heading(file, &above))) {
        return true;
    }
    return (is_full || is_short) && has_values(file, first);
}

/* Sets the header's row and returns true, or sets the first row of data. */
static bool find_header(const source *file, size_t *position)
{
    enum {
        MOST_TITLES = 40
    };
    const row_list *list = file->list;
    const size_t first = rows_skip_titles(list, 0);
    *position = first < list->count ? first : 0;
    if (first == list->count) {
        return true;
    }
    if (first > 0 && is_headed_from_above(file, first)) {
        *position = first - 1;
        return true;
    }
    if (names_something(file, first) || (file->clues.may_lack_header && has_values(file, first))) {
        return false;
    }
    /* Titles may be as wide as the table, and then only the heading of the names tells. */
    for (size_t i = first; i < list->count && i < first + MOST_TITLES; i++) {
        if (names_something(file, i) ||
            (!file->clues.is_known && i > first && has_values(file, i))) {
            break;
        }
        if (has_key_heading(file, &list->rows[i])) {
            *position = i;
            break;
        }
    }
    return true;
}

/* The rows from `first` on that are data. A name in the other file is never left out. */
static row_list take_data(const source *file, size_t first, size_t key, left_out *left)
{
    row_list data = {0};
    for (size_t i = first; i < file->list->count; i++) {
        const file_row *current = &file->list->rows[i];
        const char *name = *row_field(current, key) ? current->fields[key] : current->fields[0];
        const bool is_comment =
            row_is_comment(current) && (current->filled == 1 || (file->clues.is_known && key == 0));
        const bool is_total = file->clues.has_totals && row_is_summary(name);
        if ((is_comment || is_total) && !has_known_field(file, current)) {
            left_out_add(left, is_comment ? LEFT_COMMENT : LEFT_SUMMARY, current->at.line, name);
        } else {
            APPEND(file->memory, file_row, data.rows, data.count, *current);
            data.width = current->count > data.width ? current->count : data.width;
        }
    }
    return data;
}

/* R's write.table leaves the column of row names out of the header. A header that starts with the
 * heading of the names may instead lack its last. */
static bool is_one_short(const source *file, const file_row *header, const row_list *data)
{
    size_t longer = 0;
    for (size_t i = 0; i < data->count; i++) {
        longer += data->rows[i].count == header->count + 1;
    }
    const file_row *first = data->rows;
    const bool has_names_first = key_heading(file, header) == 0 &&
                                 is_known(file, first->fields[0]) &&
                                 !is_known(file, row_field(first, 1));
    return 2 * longer > data->count && *header->fields[0] && !has_names_first;
}

/* `header` is NULL if there is none. */
static const char **name_columns(const source *file, const file_row *header, const row_list *data,
                                 size_t *count)
{
    const bool is_short = header && is_one_short(file, header, data);
    *count = header ? header->count + is_short : data->width;
    const bool lacks_last = is_short && header->ends_empty &&
                            !is_known(file, data->rows->fields[0]) &&
                            is_known(file, row_field(data->rows, header->count));
    const size_t shift = is_short && !lacks_last;
    const char **names = NEW(file->memory, const char *, *count);
    for (size_t i = 0; i < *count; i++) {
        if (header) {
            names[i] = i < shift ? "" : row_field(header, i - shift);
        } else {
            names[i] = text_format(file->memory, "column %zu", i + 1);
        }
    }
    return names;
}

/* Row numbers are names only if the other file has them, and no column is headed as the names. */
static bool starts_with_row_numbers(const source *file, const char *const *names, size_t columns,
                                    const row_list *data)
{
    if (columns < 2 || !heading_is_blank(names[0])) {
        return false;
    }
    if (find_key(file, names, columns) < columns) {
        size_t numbers = 0;
        double number = 0;
        for (size_t i = 0; i < data->count; i++) {
            numbers += text_to_number(data->rows[i].fields[0], &number);
        }
        return file->clues.is_known && numbers == data->count;
    }
    double number = 0;
    const char *next = row_field(data->rows, 1);
    const bool has_other_names =
        file->clues.is_known ? !is_known(file, data->rows->fields[0]) || is_known(file, next)
                             : !text_to_number(next, &number) && columns > 2;
    return has_other_names && rows_are_numbered(data->rows, data->count);
}

/* The field, repaired if it is not UTF-8. The column then has a fault. */
static const char *checked(arena *memory, const sheet *table, size_t column, const char *field,
                           origin at)
{
    problem why;
    if (field_check_encoding(memory, field, at, &why) == STATUS_OK) {
        return field;
    }
    if (!table->faults[column]) {
        table->faults[column] = text_copy(memory, why.message);
    }
    return utf8_repair(memory, field);
}

/* `skipped` fields at the start of each row are not taken. */
static status fill(arena *memory, const row_list *data, size_t skipped, origin header_at,
                   sheet *table, problem *why)
{
    table->path = header_at.file;
    table->decimal_commas = data->rows->decimal_commas;
    table->faults = NEW(memory, const char *, table->columns);
    for (size_t j = 0; j < table->columns; j++) {
        table->column_names[j] = checked(memory, table, j, table->column_names[j], header_at);
    }
    for (size_t i = 0; i < table->rows; i++) {
        const file_row *current = &data->rows[i];
        if (current->count > table->columns + skipped) {
            return BAD_INPUT(why, current->at, "this row has %zu cells, but the header has %zu",
                             current->count, table->columns + skipped);
        }
        for (size_t j = 0; j + skipped < current->count; j++) {
            table->fields[i * table->columns + j] =
                checked(memory, table, j, current->fields[j + skipped], current->at);
        }
        table->lines[i] = current->at.line;
    }
    return STATUS_OK;
}

status sheet_from_rows(arena *memory, const row_list *rows, sheet_clues clues, sheet *table,
                       problem *why)
{
    const source file = {memory, rows, clues};
    size_t position = 0;
    const bool has_header = rows->rows->numbers || find_header(&file, &position);
    const file_row *top = &rows->rows[position];
    if (!has_header && !clues.may_lack_header) {
        return BAD_INPUT(why, top->at,
                         "this row is data, and no header stands above it; add one that names "
                         "every column, the names' as '%s'",
                         *clues.key_names);
    }
    const file_row header = row_uncommented(memory, top, rows->width);
    const bool has_key = has_header && has_key_heading(&file, &header);
    left_out left = {.memory = memory};
    left_out_add_top(&left, rows->rows, position);
    const row_list data =
        take_data(&file, position + has_header, has_key ? key_heading(&file, &header) : 0, &left);
    if (data.count == 0) {
        return BAD_INPUT(why, IN_FILE(top->at.file), "there are no rows under the header");
    }
    size_t columns = 0;
    const char **names = name_columns(&file, has_header ? &header : NULL, &data, &columns);
    const char *twice = name_repeated(memory, names, columns);
    if (twice) {
        return BAD_INPUT(why, top->at, "two columns are named '%s'", twice);
    }
    if (!memory_can_hold(2. * sizeof(char *) * (double)data.count * (double)columns)) {
        return BAD_INPUT(why, top->at, "this table is too large for this machine's memory");
    }
    const size_t skipped = starts_with_row_numbers(&file, names, columns, &data);
    *table = sheet_new(memory, data.count, names + skipped, columns - skipped);
    const size_t key = find_key(&file, table->column_names, table->columns);
    table->key = key < table->columns ? key : 0;
    table->numbers = top->numbers;
    table->number_count = top->numbers ? rows->count * rows->width : 0;
    table->left_out = left.count > 0 ? left_out_describe(&left) : NULL;
    return fill(memory, &data, skipped, top->at, table, why);
}

status sheet_check_names(const sheet *table, problem *why)
{
    for (size_t i = 0; i < table->rows; i++) {
        if (!*sheet_name(table, i)) {
            return BAD_INPUT(why, sheet_origin(table, i), "this row has no name in column %zu",
                             table->key + 1);
        }
    }
    return sheet_check_column(table, table->key, why);
}

status sheet_read(arena *memory, const char *path, const char *const *key_names, sheet *table,
                  problem *why)
{
    row_list rows;
    TRY(rows_read(memory, path, &rows, why));
    TRY(sheet_from_rows(memory, &rows, (sheet_clues){.key_names = key_names}, table, why));
    return sheet_check_names(table, why);
}
