#include "analysis/enrichment/result_table.h"

#include "data/cells.h"
#include "data/identifiers.h"
#include "design/groups.h"
#include "io/counts/count_headings.h"
#include "io/result_columns.h"
#include "io/row_numbers.h"
#include "io/sheet_file.h"

/* Cuffdiff gives a p-value of 1 to the genes that it did not test. */
static void leave_out_untested(arena *memory, sheet *table)
{
    static const char *const untested[] = {"NOTEST", "LOWDATA", "HIDATA", "FAIL", NULL};
    const size_t column = sheet_column(table, "status");
    size_t *rows = NEW(memory, size_t, table->rows);
    size_t count = 0;
    for (size_t i = 0; i < table->rows; i++) {
        if (column == table->columns || !text_is_among(sheet_field(table, i, column), untested)) {
            rows[count++] = i;
        }
    }
    if (count < table->rows) {
        notice("%s: left out %zu genes whose status says that they were not tested", table->path,
               table->rows - count);
        *table = sheet_select(memory, table, rows, count);
    }
}

/* How many different rows there are, by three columns that need not differ. */
static size_t count_distinct(const sheet *table, size_t first, size_t second, size_t third)
{
    arena scratch = {0};
    identifier_table seen = {.memory = &scratch};
    for (size_t i = 0; i < table->rows; i++) {
        identifiers_add(&seen, identifier_of(text_format(
                                   &scratch, "%s\t%s\t%s", sheet_field(table, i, first),
                                   sheet_field(table, i, second), sheet_field(table, i, third))));
    }
    arena_free(&scratch);
    return seen.count;
}

static bool genes_recur(const sheet *table)
{
    return 10 * count_distinct(table, table->key, table->key, table->key) <= 9 * table->rows;
}

static result_tables split_by_type(arena *memory, const sheet *table)
{
    const size_t column = sheet_column(table, CELL_TYPE_COLUMN);
    if (column == table->columns || !genes_recur(table)) {
        return (result_tables){1, COPY(memory, sheet, table, 1), NEW(memory, const char *, 1)};
    }
    name_set types = {0};
    size_t *type_of = NEW(memory, size_t, table->rows);
    for (size_t i = 0; i < table->rows; i++) {
        type_of[i] = name_set_add(memory, &types, sheet_field(table, i, column));
    }
    const grouping rows = grouping_new(memory, table->rows, types.count, type_of);
    sheet *tables = NEW(memory, sheet, types.count);
    for (size_t i = 0; i < types.count; i++) {
        tables[i] =
            sheet_select(memory, table, rows.members + rows.starts[i], grouping_size(&rows, i));
    }
    return (result_tables){types.count, tables, types.names};
}

/* The genes then recur, but only once under each of a few labels. A label is in one column, such as
 * a cluster, or in two neighbours that name the groups. */
static status refuse_several_comparisons(const sheet *table, problem *why)
{
    const size_t key = table->key;
    if (!genes_recur(table)) {
        return STATUS_OK;
    }
    for (size_t reach = 0; reach <= 1; reach++) {
        for (size_t first = 0, last = reach; last < table->columns; first++, last++) {
            const size_t labels = count_distinct(table, first, last, last);
            if (10 * labels <= table->rows &&
                count_distinct(table, first, last, key) == table->rows) {
                return BAD_INPUT(why, IN_FILE(table->path),
                                 "by its column '%s', it holds %zu comparisons of the same genes; "
                                 "give the rows of one at a time",
                                 table->column_names[last], labels);
            }
        }
    }
    return STATUS_OK;
}

typedef enum {
    HOLDS_NO_NAMES,      /* measurements, or a few labels */
    HOLDS_ROW_NUMBERS,   /* every number from 0 or 1 on, in any order */
    HOLDS_CLOSE_NUMBERS, /* as the row numbers of a filtered table are */
    HOLDS_REPEATED_NAMES,
    HOLDS_NUMBERS,
    HOLDS_NAMES
} column_content;

static column_content content_of(arena *memory, const sheet *table, size_t column)
{
    const char **fields = NEW(memory, const char *, table->rows);
    size_t texts = 0;
    size_t fractions = 0;
    double largest = 0;
    for (size_t i = 0; i < table->rows; i++) {
        double number = 0;
        fields[i] = sheet_field(table, i, column);
        texts += !result_field_read(table, fields[i], &number);
        fractions += isfinite(number) && (number != floor(number) || number < 0);
        largest = fmax(largest, number);
    }
    if (2 * fractions > table->rows || (fractions > 0 && texts == 0) ||
        10 * count_distinct(table, column, column, column) <= table->rows) {
        return HOLDS_NO_NAMES;
    }
    if (fields_number_rows(memory, fields, table->rows)) {
        return largest <= (double)table->rows ? HOLDS_ROW_NUMBERS : HOLDS_CLOSE_NUMBERS;
    }
    if (!fields_tell_rows_apart(memory, fields, table->rows)) {
        return HOLDS_REPEATED_NAMES;
    }
    return texts > 0 ? HOLDS_NAMES : HOLDS_NUMBERS;
}

static bool are_numbers(column_content content)
{
    return content == HOLDS_NUMBERS || content == HOLDS_CLOSE_NUMBERS;
}

/* The first that can name the rows, or the number of columns. Lengths and positions differ as
 * Entrez ids do, so numbers under any other heading than an identifier's come last. */
static size_t find_other_names(arena *memory, const sheet *table)
{
    size_t numbers = table->columns;
    for (size_t column = 1; column < table->columns; column++) {
        const column_content content = content_of(memory, table, column);
        const bool is_headed = heading_suggests_identifiers(table->column_names[column]);
        if (content == HOLDS_NAMES || (is_headed && content != HOLDS_NO_NAMES)) {
            return column;
        }
        numbers = are_numbers(content) && column < numbers ? column : numbers;
    }
    return numbers;
}

static bool is_headed_as_genes(const sheet *table)
{
    return table->key > 0 || sheet_column(table, "gene") == 0 ||
           sheet_column(table, "gene_id") == 0;
}

/* The numbers of a few rows from a large table lie as far apart as Entrez ids do. Only another
 * column of numbers, headed as identifiers, then shows them for what they are. */
static size_t find_headed_numbers(arena *memory, const sheet *table)
{
    for (size_t column = 1; column < table->columns; column++) {
        if (heading_suggests_identifiers(table->column_names[column]) &&
            are_numbers(content_of(memory, table, column))) {
            return column;
        }
    }
    return table->columns;
}

/* For a table in which no heading says where the genes are. Returns false if no column has them. */
static bool choose_key(arena *memory, sheet *table)
{
    const column_content first = content_of(memory, table, 0);
    const bool is_headed = heading_suggests_identifiers(table->column_names[0]);
    if (first == HOLDS_NAMES || first == HOLDS_REPEATED_NAMES ||
        (is_headed && are_numbers(first))) {
        return true;
    }
    const size_t other = first == HOLDS_NUMBERS ? find_headed_numbers(memory, table)
                                                : find_other_names(memory, table);
    if (other == table->columns) {
        return are_numbers(first) || (is_headed && first == HOLDS_ROW_NUMBERS);
    }
    table->key = other;
    notice("%s: its first column does not name genes, so '%s' does", table->path,
           table->column_names[other]);
    return true;
}

status result_tables_from_rows(arena *memory, const row_list *rows, result_tables *read,
                               problem *why)
{
    sheet *table = NEW(memory, sheet, 1);
    static const char *const key_names[] = {"gene", "gene_id", NULL};
    const sheet_clues clues = {
        .key_names = key_names, .may_lack_header = rows->width == 2, .has_totals = true};
    TRY(sheet_from_rows(memory, rows, clues, table, why));
    sheet_tell_left_out(table);
    const bool has_names = is_headed_as_genes(table) || choose_key(memory, table);
    *read = split_by_type(memory, table);
    for (size_t i = 0; i < read->count; i++) {
        TRY(refuse_several_comparisons(&read->tables[i], why));
    }
    if (!has_names) {
        return BAD_INPUT(why, IN_FILE(table->path),
                         "found no column that names each gene once, as the first has row numbers, "
                         "labels or measurements; head the right one 'gene'");
    }
    TRY(sheet_check_names(table, why));
    for (size_t i = 0; i < read->count; i++) {
        leave_out_untested(memory, &read->tables[i]);
    }
    return STATUS_OK;
}
