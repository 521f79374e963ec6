#include "io/truth_file.h"

#include "data/cells.h"
#include "data/identifiers.h"
#include "io/counts/count_headings.h"
#include "io/left_out.h"
#include "io/result_columns.h"
#include "io/sheet_file.h"

#include <string.h>
#include <strings.h>

typedef struct {
    arena *memory;
    name_index genes; /* of the counts */
    sheet table;
    size_t flags;  /* the table's column, or the number of columns if it has none */
    size_t log2fc; /* likewise */
} truth_source;

typedef enum {
    FLAG_FALSE,
    FLAG_TRUE,
    FLAG_MISSING,
    FLAG_OTHER
} flag;

static bool is_among(const char *field, const char *const *words)
{
    while (*words && !text_equal_ignoring_case(field, *words)) {
        words++;
    }
    return *words != NULL;
}

static flag flag_at(const sheet *table, size_t position, size_t column)
{
    const char *field = sheet_field(table, position, column);
    double number = 0;
    if (sheet_number(table, field, &number)) {
        return number == 0 ? FLAG_FALSE : number == 1 ? FLAG_TRUE : FLAG_OTHER;
    }
    if (is_among(field, (const char *const[]){"false", "f", "no", NULL})) {
        return FLAG_FALSE;
    }
    if (is_among(field, (const char *const[]){"true", "t", "yes", NULL})) {
        return FLAG_TRUE;
    }
    return field_is_missing(field) ? FLAG_MISSING : FLAG_OTHER;
}

static size_t count_flags(const sheet *table, size_t column, flag wanted)
{
    size_t count = 0;
    for (size_t i = 0; i < table->rows; i++) {
        count += flag_at(table, i, column) == wanted;
    }
    return count;
}

static bool is_gene(const void *context, const char *field)
{
    const size_t *positions = NULL;
    return name_index_find(context, field, &positions) > 0;
}

/* How many different genes of the counts the column names. */
static size_t count_genes(const truth_source *source, size_t column)
{
    const name_index own = sheet_index(source->memory, &source->table, column);
    size_t count = 0;
    for (size_t i = 0; i < source->genes.count; i++) {
        count += is_gene(&own, source->genes.names[i]);
    }
    return count;
}

static status choose_genes(truth_source *source, problem *why)
{
    sheet *table = &source->table;
    size_t most = count_genes(source, table->key);
    /* Where genes are numbers, a column of other numbers may name many of them by chance. */
    const bool is_settled = 2 * most >= table->rows;
    for (size_t column = 0; !is_settled && column < table->columns; column++) {
        const size_t count = count_genes(source, column);
        table->key = count > most ? column : table->key;
        most = count > most ? count : most;
    }
    TRY(sheet_check_names(table, why));
    return most > 0 ? STATUS_OK
                    : BAD_INPUT(why, IN_FILE(table->path),
                                "none of its %zu genes is in the count table", table->rows);
}

static bool is_headed_as_truth(const sheet *table, size_t column)
{
    static const char *const known[] = {"de", "is_de", "true_de", "truth",
                                        "differential.expression"};
    return heading_find(table->column_names[column], known, COUNT_OF(known)) < COUNT_OF(known);
}

/* Whether a column that is not of flags still seems to mark some of the genes as null. */
static bool marks_null_genes(const sheet *table, size_t column)
{
    static const char *const null_words[] = {"null",   "none",   "ns",        "ee",
                                             "nonDE",  "non-DE", "non_DE",    "notDE",
                                             "not DE", "not_DE", "unchanged", NULL};
    size_t nulls = count_flags(table, column, FLAG_FALSE);
    for (size_t i = 0; i < table->rows; i++) {
        nulls += is_among(sheet_field(table, i, column), null_words);
    }
    return 10 * nulls >= table->rows;
}

#define REMEDY "list only the DE genes, one a line, or head one column of 0 and 1 'de'"

/* A table with no flags is a list with remarks only if nothing suggests that it has null genes. */
static status check_list(const truth_source *source, problem *why)
{
    const sheet *table = &source->table;
    for (size_t column = 0; column < table->columns; column++) {
        if (column != table->key && marks_null_genes(table, column)) {
            return BAD_INPUT(why, IN_FILE(table->path),
                             "'%s' seems to mark null genes, but not by 0 and 1; " REMEDY,
                             table->column_names[column]);
        }
    }
    if (table->columns > 1 && count_genes(source, table->key) == source->genes.count) {
        return BAD_INPUT(why, IN_FILE(table->path),
                         "it has every gene, and no column says which are DE; " REMEDY);
    }
    return STATUS_OK;
}

/* As true_log2fc is in debench's results, and truelog2foldchanges in compcodeR's. */
static bool is_headed_as_true_log2fc(const char *heading)
{
    const size_t length = strlen("true");
    return strncasecmp(heading, "true", length) == 0 &&
           result_heading_is(heading + length, &standard_columns[COLUMN_log2fc]);
}

/* Beside one that is headed as true, another is some method's estimate. */
static status choose_log2fc(truth_source *source, problem *why)
{
    const sheet *table = &source->table;
    for (source->log2fc = 0; source->log2fc < table->columns; source->log2fc++) {
        if (is_headed_as_true_log2fc(table->column_names[source->log2fc])) {
            return STATUS_OK;
        }
    }
    return result_column_find(table, &standard_columns[COLUMN_log2fc], &source->log2fc, why);
}

static status choose_flags(truth_source *source, problem *why)
{
    const sheet *table = &source->table;
    source->flags = table->columns;
    size_t rival = table->columns;
    for (size_t column = 0; column < table->columns; column++) {
        if (column == table->key || column == source->log2fc ||
            column == sheet_column(table, CELL_TYPE_COLUMN)) {
            continue;
        }
        if (is_headed_as_truth(table, column)) {
            source->flags = column;
            return STATUS_OK;
        }
        if (count_flags(table, column, FLAG_OTHER) == 0 &&
            count_flags(table, column, FLAG_MISSING) < table->rows) {
            rival = source->flags;
            source->flags = column;
        }
    }
    if (rival < table->columns) {
        return BAD_INPUT(why, IN_FILE(table->path),
                         "either '%s' or '%s' could be the truth; " REMEDY,
                         table->column_names[rival], table->column_names[source->flags]);
    }
    if (source->flags == table->columns) {
        return check_list(source, why);
    }
    /* In a column of ticks, a gap is more likely to mean "no" than "unknown". */
    return count_flags(table, source->flags, FLAG_MISSING) == 0
               ? STATUS_OK
               : BAD_INPUT(
                     why, IN_FILE(table->path),
                     "'%s' has gaps; fill them with 0, or head it 'de' if those genes are unknown",
                     table->column_names[source->flags]);
}

static status read_gene(const truth_source *source, size_t position, size_t gene, gene_truth *truth,
                        problem *why)
{
    const sheet *table = &source->table;
    const flag read =
        source->flags < table->columns ? flag_at(table, position, source->flags) : FLAG_TRUE;
    if (read == FLAG_OTHER) {
        return BAD_INPUT(why, sheet_origin(table, position),
                         "gene '%s' has %s = '%s', but must be DE (1), not DE (0) or unknown (NA)",
                         sheet_name(table, position), table->column_names[source->flags],
                         sheet_field(table, position, source->flags));
    }
    double *log2fc = &truth->log2fc[gene];
    truth->is_de[gene] = read == FLAG_TRUE;
    truth->is_unknown[gene] = read == FLAG_MISSING;
    *log2fc = read == FLAG_FALSE ? 0 : NOT_AVAILABLE;
    /* Beside a mere list, a fold change is more likely some method's estimate than the truth. */
    const bool has_log2fc = source->log2fc < table->columns && source->flags < table->columns;
    const char *field = has_log2fc ? sheet_field(table, position, source->log2fc) : "";
    if (!field_is_missing(field) && !sheet_number(table, field, log2fc)) {
        return BAD_INPUT(why, sheet_origin(table, position), "the log2fc '%s' is not a number",
                         field);
    }
    return STATUS_OK;
}

/* Rows and genes of one name pair off in turn if they are as many. Otherwise the rows must agree.
 */
static status mark_genes(const truth_source *source, const size_t *rows, size_t row_count,
                         gene_truth *truth, problem *why)
{
    const sheet *table = &source->table;
    const size_t *genes = NULL;
    const size_t count = name_index_find(&source->genes, sheet_name(table, *rows), &genes);
    for (size_t i = 0; i < count; i++) {
        TRY(read_gene(source, rows[count == row_count ? i : 0], genes[i], truth, why));
    }
    for (size_t i = 1; count > 0 && count != row_count && i < row_count; i++) {
        if (source->flags < table->columns &&
            flag_at(table, rows[i], source->flags) != flag_at(table, *rows, source->flags)) {
            return BAD_INPUT(why, sheet_origin(table, rows[i]),
                             "gene '%s' has another truth on line %zu", sheet_name(table, *rows),
                             table->lines[*rows]);
        }
    }
    return STATUS_OK;
}

static status mark_all(const truth_source *source, gene_truth *truth, problem *why)
{
    const sheet *table = &source->table;
    const name_index listed = sheet_index(source->memory, table, table->key);
    const char **absent = NEW(source->memory, const char *, table->rows);
    size_t absent_count = 0;
    *truth = truth_all_null(source->memory, source->genes.count);
    truth->is_unknown = NEW(source->memory, bool, source->genes.count);
    for (size_t place = 0, count = 0; place < listed.count; place += count) {
        const char *name = listed.names[listed.order[place]];
        const size_t *rows = NULL;
        count = name_index_find(&listed, name, &rows);
        TRY(mark_genes(source, rows, count, truth, why));
        if (!is_gene(&source->genes, name)) {
            absent[absent_count++] = name;
        }
    }
    if (absent_count > 0) {
        notice("%s: %zu of its %zu genes are not in the count table: %s", table->path, absent_count,
               table->rows, names_in_brief(source->memory, absent, absent_count));
    }
    return STATUS_OK;
}

static void tell_reading(const truth_source *source, const gene_truth *truth)
{
    const sheet *table = &source->table;
    const char *heading = table->column_names[table->key];
    if (table->columns == 1 && !heading_names_rows(heading) && !text_equal(heading, "column 1")) {
        notice("%s: '%s' is not in the count table, and is taken for the header", table->path,
               heading);
    }
    size_t de_genes = 0;
    size_t unknown = 0;
    for (size_t gene = 0; gene < source->genes.count; gene++) {
        de_genes += truth->is_de[gene];
        unknown += truth->is_unknown[gene];
    }
    if (unknown > 0) {
        notice("%s: by '%s', %zu of the %zu genes are DE, %zu are null and %zu are unknown",
               table->path, table->column_names[source->flags], de_genes, source->genes.count,
               source->genes.count - de_genes - unknown, unknown);
    } else if (source->flags < table->columns) {
        notice("%s: by '%s', %zu of the %zu genes are DE", table->path,
               table->column_names[source->flags], de_genes, source->genes.count);
    } else if (table->columns > 1) {
        notice("%s: no column is of 0 and 1, so all of its %zu genes are DE", table->path,
               de_genes);
    }
}

static void tell_other_scales(const truth_source *source)
{
    const sheet *table = &source->table;
    if (source->flags == table->columns || source->log2fc < table->columns) {
        return;
    }
    for (size_t column = 0; column < table->columns; column++) {
        if (result_heading_change(table->column_names[column]) != CHANGE_NONE) {
            notice("%s: '%s' is not used; true effects are log2 fold changes, headed 'log2fc'",
                   table->path, table->column_names[column]);
        }
    }
}

/* A list may have been cut from analyze's table. */
static void remove_apostrophes(const name_index *genes, row_list *rows)
{
    for (file_row *current = rows->rows; current < rows->rows + rows->count; current++) {
        for (char **field = current->fields; field < current->fields + current->count; field++) {
            *field += name_is_protected(*field) && !is_gene(genes, *field);
        }
    }
}

status truth_keep_type(arena *memory, const char *cell_type_name, sheet *table, problem *why)
{
    const size_t column = sheet_column(table, CELL_TYPE_COLUMN);
    if (column == table->columns || table->rows == 0) {
        return STATUS_OK;
    }
    const name_index types = sheet_index(memory, table, column);
    const size_t *rows = NULL;
    if (!cell_type_name) {
        return name_index_find(&types, sheet_field(table, 0, column), &rows) == table->rows
                   ? STATUS_OK
                   : BAD_INPUT(why, IN_FILE(table->path),
                               "it has several values of '" CELL_TYPE_COLUMN
                               "', but the counts are not split into types");
    }
    const size_t count = name_index_find(&types, cell_type_name, &rows);
    *table = sheet_select(memory, table, rows, count);
    return count > 0 ? STATUS_OK
                     : BAD_INPUT(why, IN_FILE(table->path), "it has no row of the cell type '%s'",
                                 cell_type_name);
}

status truth_read(arena *memory, const char *path, const count_table *counts,
                  const char *cell_type_name, gene_truth *truth, problem *why)
{
    truth_source source = {.memory = memory,
                           .genes = name_index_new(memory, counts->gene_names, counts->genes)};
    const sheet_clues clues = {.key_names = (const char *const[]){"gene", "gene_id", NULL},
                               .is_known = is_gene,
                               .context = &source.genes,
                               .may_lack_header = true,
                               .has_totals = true};
    const sheet *table = &source.table;
    row_list rows;
    TRY(rows_read(memory, path, &rows, why));
    remove_apostrophes(&source.genes, &rows);
    TRY(sheet_from_rows(memory, &rows, clues, &source.table, why));
    sheet_tell_left_out(table);
    TRY(truth_keep_type(memory, cell_type_name, &source.table, why));
    TRY(choose_genes(&source, why));
    TRY(choose_log2fc(&source, why));
    TRY(choose_flags(&source, why));
    if (source.flags < table->columns &&
        count_flags(table, source.flags, FLAG_MISSING) == table->rows) {
        notice("%s: '%s' has no values, so the truth is unknown", path,
               table->column_names[source.flags]);
        *truth = (gene_truth){0};
        return STATUS_OK;
    }
    TRY(mark_all(&source, truth, why));
    tell_reading(&source, truth);
    tell_other_scales(&source);
    return STATUS_OK;
}
