#include "data/count_file.h"

#include "data/count_headings.h"
#include "data/rows.h"
#include "data/sample_names.h"

#include <ctype.h>
#include <string.h>

const char *const strand_names[] = {"unstranded", "forward", "reverse", NULL};

typedef struct {
    size_t numbers;
    bool has_words;
    bool is_annotation; /* by its heading */
    bool has_summary;   /* a summary row has a number here */
    const char *doubt;  /* about the first count whose point may group thousands */
    const char *fault;
} column_tally;

typedef struct {
    arena *memory;
    const study_files *request;
    const sheet *listed;
    count_file *file;
    row first;           /* held until the second row shows what it is */
    const char **header; /* NULL if there is none */
    size_t cells;        /* in a full row */
    size_t gene_cell;
    column_tally *tallies; /* by position: the cells but the gene's */
    bool has_summaries;
    bool is_star;
    bool has_decimal_point; /* some count shows that points do not group thousands */
    bool has_plain_count;
} reader;

static size_t cell_at(const reader *table, size_t position)
{
    return position + (position >= table->gene_cell);
}

static const char *column_label(const reader *table, size_t position)
{
    const size_t cell = cell_at(table, position);
    return table->header ? text_format(table->memory, "sample '%s'", table->header[cell])
                         : text_format(table->memory, "column %zu", cell + 1);
}

/* A spreadsheet may write 1400 as 1.400. */
static bool may_group_thousands(const char *cell)
{
    const size_t whole = strspn(cell, "0123456789");
    return whole >= 1 && whole <= 3 && cell[0] != '0' && cell[whole] == '.' &&
           strspn(cell + whole + 1, "0123456789") == 3 && cell[whole + 4] == '\0';
}

static void describe_fault(const reader *table, const row *current, size_t position, bool is_number,
                           double count, problem *why)
{
    const char *cell = row_cell(current, cell_at(table, position));
    const char *label = column_label(table, position);
    if (cell_at(table, position) >= current->count) {
        problem_describe(why, current->at,
                         "this row ends after %zu of %zu cells: the count of %s is missing",
                         current->count, table->cells, label);
    } else if (cell_is_missing(cell)) {
        problem_describe(why, current->at, "the count of %s is missing", label);
    } else if (!is_number) {
        problem_describe(why, current->at, "the count of %s, '%s', is not a number", label, cell);
    } else if (fabs(count) > MOST_COUNT) {
        problem_describe(why, current->at, "the count of %s (%s) is above the limit, %g", label,
                         cell, MOST_COUNT);
    } else {
        problem_describe(why, current->at,
                         "the count of %s is negative (%s); a table on a log scale needs limma",
                         label, cell);
    }
}

static void read_count(reader *table, const row *current, size_t position, double *count)
{
    column_tally *tally = &table->tallies[position];
    const char *cell = row_cell(current, cell_at(table, position));
    const bool is_number = cell_to_number(cell, current->decimal_commas, count);
    tally->numbers += is_number;
    tally->has_words |= !is_number && isalpha((unsigned char)*cell) && !cell_is_missing(cell);
    problem why;
    if (!tally->fault &&
        (!is_number || fabs(*count) > MOST_COUNT || (*count < 0 && !table->request->log_scale))) {
        describe_fault(table, current, position, is_number, *count, &why);
        tally->fault = text_copy(table->memory, why.message);
    }
    if (!is_number || table->has_decimal_point || tally->is_annotation) {
        return;
    }
    const bool has_point = strchr(cell, '.');
    table->has_decimal_point =
        has_point ? !may_group_thousands(cell) : *count >= 1000 && !current->decimal_commas;
    table->has_plain_count |= !has_point || current->decimal_commas;
    if (has_point && !tally->doubt) {
        problem_describe(&why, current->at,
                         "the point in '%s' may be a decimal mark or group thousands; save the "
                         "counts without grouping, or with another number of decimals",
                         cell);
        tally->doubt = text_copy(table->memory, why.message);
    }
}

static status read_gene(reader *table, const row *current, problem *why)
{
    count_file *file = table->file;
    const char *name = row_cell(current, table->gene_cell);
    if (row_is_summary(name) || row_is_summary(current->cells[0])) {
        table->has_summaries = true;
        table->is_star |= !table->header && table->cells == 4 && text_equal(name, "N_noFeature");
        for (size_t i = 0; i < file->width; i++) {
            table->tallies[i].has_summary |= *row_cell(current, cell_at(table, i)) != '\0';
        }
        return STATUS_OK;
    }
    if (!*name || strchr(name, '\n')) {
        return BAD_INPUT(why, current->at, "%s",
                         *name ? "a quote opens here and closes on a later line"
                               : "this row has no gene name");
    }
    if (current->count > table->cells) {
        return BAD_INPUT(why, current->at, "this row has %zu cells, but the %s has %zu",
                         current->count, table->header ? "header" : "first", table->cells);
    }
    if (file->genes >= MOST_GENES ||
        ((file->genes & (file->genes - 1)) == 0 &&
         !memory_can_hold(3. * sizeof(double) * (double)file->genes * (double)file->width))) {
        return BAD_INPUT(
            why, current->at,
            "the table has more than %zu genes, which is past the limit or this machine's memory",
            file->genes);
    }
    file->values =
        arena_extend(table->memory, file->values, file->genes, file->width * sizeof(double));
    for (size_t i = 0; i < file->width; i++) {
        read_count(table, current, i, &file->values[file->genes * file->width + i]);
    }
    APPEND(table->memory, const char *, file->gene_names, file->genes,
           text_copy(table->memory, name));
    return STATUS_OK;
}

/* Samples may be named by numbers, but then the first cell or the sheet tells. */
static bool is_gene(const reader *table, const row *first)
{
    double number = 0;
    if (first->count < 2 || heading_is_annotation(first->cells[0]) ||
        !cell_to_number(first->cells[first->count - 1], first->decimal_commas, &number)) {
        return false;
    }
    size_t known = 0;
    for (size_t i = 0; table->listed && first->count > 2 && i < table->listed->rows; i++) {
        known += text_find(sheet_name(table->listed, i), (const char *const *)first->cells + 1,
                           first->count - 1) < first->count - 1;
    }
    return row_is_summary(first->cells[0]) || !table->listed || known < table->listed->rows;
}

/* The first, unless that holds row numbers or something else and another is headed as genes. */
static size_t find_gene_cell(const reader *table, const row *second)
{
    const char *heading = table->header[0];
    const bool numbers_rows =
        text_equal(second->cells[0], "0") || text_equal(second->cells[0], "1");
    if (heading_is_gene_id(heading) || text_equal_ignoring_case(heading, "name") ||
        (!*heading && !numbers_rows)) {
        return 0;
    }
    for (size_t cell = 1; cell < table->cells; cell++) {
        if (heading_is_gene_id(table->header[cell])) {
            return cell;
        }
    }
    return 0;
}

/* `second` is NULL if the file has one row. */
static status lay_out(reader *table, const row *second, problem *why)
{
    const row *first = &table->first;
    /* R's write.table leaves the column of row names out of the header. */
    const bool is_short =
        second && second->count == first->count + 1 && !row_is_summary(first->cells[0]) &&
        *first->cells[0] &&
        (!heading_is_gene_id(first->cells[0]) || text_equal(second->cells[0], "1"));
    table->cells = first->count + is_short;
    if (table->cells < 2 || table->cells > MOST_SAMPLES + 1) {
        return table->cells < 2
                   ? BAD_INPUT(
                         why, first->at,
                         "there are no sample columns; separate the columns with tabs or commas")
                   : BAD_INPUT(
                         why, first->at,
                         "there are more than %d columns; genes must be rows, and samples columns",
                         MOST_SAMPLES);
    }
    table->file->width = table->cells - 1;
    table->tallies = NEW(table->memory, column_tally, table->file->width);
    if (!is_short && is_gene(table, first)) {
        return read_gene(table, first, why);
    }
    table->header = NEW(table->memory, const char *, table->cells);
    table->header[0] = "";
    memcpy(table->header + is_short, first->cells, first->count * sizeof(char *));
    table->gene_cell = second ? find_gene_cell(table, second) : 0;
    for (size_t i = 0; i < table->file->width; i++) {
        table->tallies[i].is_annotation = heading_is_annotation(table->header[cell_at(table, i)]);
    }
    return STATUS_OK;
}

static status read_row(void *context, const row *current, problem *why)
{
    reader *table = context;
    if (current->is_first) {
        table->first = row_copy(table->memory, current);
        return STATUS_OK;
    }
    if (!table->tallies) {
        TRY(lay_out(table, current, why));
    }
    return read_gene(table, current, why);
}

static void add_column(const reader *table, size_t position, const char *name, bool is_annotation)
{
    const column_tally *tally = &table->tallies[position];
    const bool is_in_doubt =
        !table->has_decimal_point && table->has_plain_count && !table->request->log_scale;
    const count_column column = {.name = name,
                                 .is_annotation = is_annotation,
                                 .position = position,
                                 .fault = tally->fault  ? tally->fault
                                          : is_in_doubt ? tally->doubt
                                                        : NULL};
    APPEND(table->memory, count_column, table->file->columns, table->file->column_count, column);
}

static status choose_strand(const reader *table, size_t *position, problem *why)
{
    const count_file *file = table->file;
    const char *strand = table->request->strand;
    *position = strand ? text_find(strand, strand_names, 3) : 3;
    if (*position < 3) {
        return STATUS_OK;
    }
    double totals[3] = {0};
    for (size_t i = 0; i < 3 * file->genes; i++) {
        totals[i % 3] += file->values[i];
    }
    return BAD_INPUT(
        why, IN_FILE(file->path),
        "STAR counts three ways, and one fits the library: choose --strand unstranded (%.0f reads "
        "in genes here), forward (%.0f) or "
        "reverse (%.0f). If one of the last two has far more than the other, it is that one",
        totals[0], totals[1], totals[2]);
}

/* htseq-count and STAR write no header. htseq-count's summary rows are empty under its annotations.
 */
static status name_by_file(const reader *table, problem *why)
{
    const count_file *file = table->file;
    const char *name = sample_name_of_path(table->memory, file->path);
    if (table->is_star) {
        size_t position = 0;
        TRY(choose_strand(table, &position, why));
        add_column(table, position, name, false);
        return STATUS_OK;
    }
    if (file->width > 1 && !table->has_summaries) {
        return BAD_INPUT(why, table->first.at,
                         "this looks like a gene's counts, but the first row must name the "
                         "samples, as in 'gene, A1, A2' (lines that start with # are comments)");
    }
    for (size_t position = 0; position < file->width; position++) {
        if (table->tallies[position].has_summary || position + 1 == file->width) {
            add_column(table, position, name, false);
        }
    }
    for (size_t i = 0; file->column_count > 1 && i < file->column_count; i++) {
        file->columns[i].name = text_format(table->memory, "%s.%zu", name, i + 1);
    }
    if (file->column_count > 1) {
        notice("%s has no header, so its samples are named %s to %s", file->path,
               file->columns->name, file->columns[file->column_count - 1].name);
    }
    return STATUS_OK;
}

static void name_by_header(const reader *table)
{
    const count_file *file = table->file;
    for (size_t position = 0; position < file->width; position++) {
        if (heading_is_sole_counts(table->header[cell_at(table, position)])) {
            add_column(table, position, sample_name_of_path(table->memory, file->path), false);
            return;
        }
    }
    for (size_t position = 0; position < file->width; position++) {
        const char *name = table->header[cell_at(table, position)];
        /* A column of gaps is a sample with no counts, and must not be dropped unseen. */
        const bool is_text =
            table->tallies[position].numbers == 0 && (table->tallies[position].has_words || !*name);
        add_column(table, position, name,
                   is_text || (*name ? heading_is_annotation(name) : position < table->gene_cell));
    }
}

status count_file_read(arena *memory, const char *path, const study_files *request,
                       const sheet *listed, count_file *file, problem *why)
{
    *file = (count_file){.path = path};
    reader table = {.memory = memory, .request = request, .listed = listed, .file = file};
    TRY(rows_read(path, read_row, &table, why));
    if (!table.tallies) {
        TRY(lay_out(&table, NULL, why));
    }
    if (file->genes == 0) {
        return BAD_INPUT(why, IN_FILE(path), "there are no genes under the header");
    }
    if (table.header) {
        name_by_header(&table);
    } else {
        TRY(name_by_file(&table, why));
    }
    if (request->strand && !table.is_star) {
        return BAD_INPUT(why, IN_FILE(path),
                         "--strand is for STAR's ReadsPerGene files, and this is not one");
    }
    size_t samples = 0;
    for (size_t i = 0; i < file->column_count; i++) {
        samples += !file->columns[i].is_annotation;
    }
    for (size_t i = 0; samples == 1 && i < file->column_count; i++) {
        file->columns[i].path = file->columns[i].is_annotation ? NULL : path;
    }
    return STATUS_OK;
}
