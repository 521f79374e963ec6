#include "data/study.h"

#include "base/value.h"
#include "data/rows.h"

#include <math.h>
#include <string.h>

typedef struct {
    arena *memory;
    study_files files;
    const sheet *listed; /* NULL without a sheet */
    const char **header;
    size_t width;
    origin header_at;
    size_t *columns;    /* of the samples in the file */
    size_t *sheet_rows; /* of the samples in the sheet */
    const char **sample_names;
    size_t samples;
    const char **gene_names;
    size_t genes;
    double *values;
    const value *doubtful; /* the first count whose point may group thousands */
    bool has_decimal_point;
} reader;

static bool is_among(const char *name, const char *const *known, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (text_equal_ignoring_case(name, known[i])) {
            return true;
        }
    }
    return false;
}

static bool is_annotation(const char *name)
{
    static const char *const known[] = {"",
                                        "gene",
                                        "genes",
                                        "gene_id",
                                        "geneid",
                                        "gene id",
                                        "id",
                                        "name",
                                        "gene_name",
                                        "gene name",
                                        "genename",
                                        "symbol",
                                        "feature",
                                        "gene_symbol",
                                        "description",
                                        "chr",
                                        "chromosome",
                                        "start",
                                        "end",
                                        "strand",
                                        "length",
                                        "biotype",
                                        "gene_biotype",
                                        "gene_type",
                                        "entrezid",
                                        "entrez_id",
                                        "transcript_id",
                                        "transcript_id(s)",
                                        "total",
                                        "sum"};
    return is_among(name, known, COUNT_OF(known));
}

/* The rows that htseq-count and STAR add for reads that they gave to no gene, and a spreadsheet's
 * totals. */
static bool is_summary(const char *name)
{
    static const char *const known[] = {"no_feature",  "ambiguous",   "too_low_aQual",
                                        "not_aligned", "N_unmapped",  "N_multimapping",
                                        "N_noFeature", "N_ambiguous", "alignment_not_unique",
                                        "total",       "totals",      "grand total",
                                        "sum"};
    return is_among(text_starts_with(name, "__") ? name + 2 : name, known, COUNT_OF(known));
}

static status keep_header(reader *table, const row *header, problem *why)
{
    /* One spare place in front, for a header that leaves out the column of gene names. */
    table->header = NEW(table->memory, const char *, header->count + 1) + 1;
    table->width = header->count;
    table->header_at = header->at;
    bool is_numeric = header->count > 1;
    for (size_t i = 0; i < header->count; i++) {
        double number = 0;
        table->header[i] = text_copy(table->memory, header->cells[i]);
        is_numeric = is_numeric && (i == 0 || text_to_number(header->cells[i], &number));
    }
    if (is_numeric && !table->listed && !is_annotation(header->cells[0])) {
        return BAD_INPUT(why, header->at,
                         "this looks like a gene's counts, but the first row must name the "
                         "samples, as in 'gene, A1, A2' (lines that start with # are comments)");
    }
    return STATUS_OK;
}

static status check_all_listed_found(const reader *table, problem *why)
{
    const sheet *listed = table->listed;
    for (size_t i = 0; listed && i < listed->rows; i++) {
        const char *name = sheet_name(listed, i);
        if (text_find(name, table->sample_names, table->samples) == table->samples) {
            return BAD_INPUT(
                why, sheet_origin(listed, i), "sample '%s' is not a column of %s; %s", name,
                table->files.counts,
                text_suggest(table->memory, name, table->header + 1, table->width - 1));
        }
    }
    if (table->samples == 0) {
        return BAD_INPUT(why, table->header_at,
                         "there are no sample columns; separate the columns with tabs or commas");
    }
    return STATUS_OK;
}

static status choose_columns(reader *table, problem *why)
{
    const sheet *listed = table->listed;
    table->columns = NEW(table->memory, size_t, table->width);
    table->sheet_rows = NEW(table->memory, size_t, table->width);
    table->sample_names = NEW(table->memory, const char *, table->width);
    const char **unlisted = NEW(table->memory, const char *, table->width);
    size_t unlisted_count = 0;
    for (size_t column = 1; column < table->width; column++) {
        const char *name = table->header[column];
        size_t place = 0;
        while (listed && place < listed->rows && !text_equal(sheet_name(listed, place), name)) {
            place++;
        }
        if (!listed && !*name) {
            return BAD_INPUT(why, table->header_at, "column %zu has no name", column + 1);
        }
        if (listed ? place == listed->rows : is_annotation(name)) {
            unlisted[unlisted_count] = name;
            unlisted_count += !is_annotation(name);
            continue;
        }
        if (text_find(name, table->sample_names, table->samples) < table->samples) {
            return BAD_INPUT(why, table->header_at, "two columns are named '%s'", name);
        }
        table->columns[table->samples] = column;
        table->sheet_rows[table->samples] = place;
        table->sample_names[table->samples++] = name;
    }
    TRY(check_all_listed_found(table, why));
    if (unlisted_count > 0) {
        const size_t shown = unlisted_count < 6 ? unlisted_count : 6;
        notice("%s: left out %zu column%s that %s does not list: %s%s", table->files.counts,
               unlisted_count, unlisted_count == 1 ? "" : "s", table->files.samples,
               text_join(table->memory, unlisted, shown, ", "),
               shown < unlisted_count ? ", ..." : "");
    }
    return STATUS_OK;
}

/* Where the decimal mark may be a comma, 1.400 may be 1400. */
static bool may_group_thousands(const char *cell)
{
    const size_t whole = strspn(cell, "0123456789");
    return whole >= 1 && whole <= 3 && cell[0] != '0' && cell[whole] == '.' &&
           strspn(cell + whole + 1, "0123456789") == 3 && cell[whole + 4] == '\0';
}

static void watch_points(reader *table, const row *current, const char *cell)
{
    if (current->decimal_commas && strchr(cell, '.')) {
        if (!may_group_thousands(cell)) {
            table->has_decimal_point = true;
        } else if (!table->doubtful) {
            table->doubtful = value_scalar(table->memory, cell, current->at);
        }
    }
}

static status read_count(const reader *table, const row *current, size_t sample, double *count,
                         problem *why)
{
    const char *cell = row_cell(current, table->columns[sample]);
    const char *name = table->sample_names[sample];
    if (!cell_to_number(cell, current->decimal_commas, count)) {
        if (table->columns[sample] >= current->count) {
            return BAD_INPUT(why, current->at,
                             "this row ends after %zu of %zu cells: the count of sample '%s' is "
                             "missing",
                             current->count, table->width, name);
        }
        return cell_is_missing(cell)
                   ? BAD_INPUT(why, current->at, "the count of sample '%s' is missing", name)
                   : BAD_INPUT(why, current->at, "'%s' in column '%s' is not a number", cell, name);
    }
    if (*count < 0 && !table->files.log_scale) {
        return BAD_INPUT(
            why, current->at,
            "the count of sample '%s' is negative (%s); a table on a log scale needs limma", name,
            cell);
    }
    if (fabs(*count) > MOST_COUNT) {
        return BAD_INPUT(why, current->at, "the count of sample '%s' (%s) is above the limit, %g",
                         name, cell, MOST_COUNT);
    }
    return STATUS_OK;
}

static status read_row(void *context, const row *current, problem *why)
{
    reader *table = context;
    if (current->is_first) {
        return keep_header(table, current, why);
    }
    if (!table->columns) {
        /* R's write.table leaves the gene column out of the header. */
        if (current->count == table->width + 1 && !is_annotation(table->header[0])) {
            *--table->header = "";
            table->width++;
        }
        TRY(choose_columns(table, why));
    }
    const char *name = current->cells[0];
    if (is_summary(name)) {
        return STATUS_OK;
    }
    if (!*name || strchr(name, '\n')) {
        return BAD_INPUT(why, current->at, "%s",
                         *name ? "a quote opens here and closes on a later line"
                               : "this row has no gene name");
    }
    if (current->count > table->width) {
        return BAD_INPUT(why, current->at, "this row has %zu cells, but the header has %zu",
                         current->count, table->width);
    }
    table->values =
        arena_extend(table->memory, table->values, table->genes, table->samples * sizeof(double));
    double *counts = table->values + table->genes * table->samples;
    for (size_t i = 0; i < table->samples; i++) {
        TRY(read_count(table, current, i, &counts[i], why));
        watch_points(table, current, current->cells[table->columns[i]]);
    }
    APPEND(table->memory, const char *, table->gene_names, table->genes,
           text_copy(table->memory, name));
    return STATUS_OK;
}

/* Counts and log values are easily mixed up, and either gives nonsense as the other. */
static status check_scale(const count_table *table, study_files files, problem *why)
{
    const size_t cells = table->genes * table->samples;
    double largest = 0;
    size_t fractional = 0;
    for (size_t i = 0; i < cells; i++) {
        largest = fmax(largest, table->values[i]);
        fractional += table->values[i] != floor(table->values[i]);
    }
    if (files.log_scale && largest > 100) {
        return BAD_INPUT(
            why, IN_FILE(files.counts),
            "its values reach %g, so they are not on a log scale; for counts, use voom", largest);
    }
    if (!files.log_scale && table->genes >= 20 && largest < 25 && 3 * fractional > cells) {
        return BAD_INPUT(why, IN_FILE(files.counts),
                         "its values are fractional and none exceeds %.1f, so they are on a log "
                         "scale and not counts; give the raw counts, or use limma",
                         largest);
    }
    return STATUS_OK;
}

status study_read(arena *memory, study_files files, study *loaded, problem *why)
{
    sheet listed;
    reader table = {.memory = memory, .files = files};
    if (files.samples) {
        TRY(sheet_read_samples(memory, files.samples, &listed, why));
        table.listed = &listed;
    }
    TRY(rows_read(files.counts, read_row, &table, why));
    if (table.genes == 0) {
        return BAD_INPUT(why, IN_FILE(files.counts), "there are no genes under the header");
    }
    if (table.doubtful && !table.has_decimal_point) {
        return BAD_INPUT(why, table.doubtful->at,
                         "the point in '%s' may be a decimal mark or group thousands; save the "
                         "counts without grouping",
                         table.doubtful->text);
    }
    loaded->counts = (count_table){.genes = table.genes,
                                   .samples = table.samples,
                                   .gene_names = table.gene_names,
                                   .sample_names = table.sample_names,
                                   .values = table.values};
    TRY(check_scale(&loaded->counts, files, why));
    const double *totals = counts_totals(memory, &loaded->counts);
    for (size_t i = 0; i < table.samples && !files.log_scale; i++) {
        if (totals[i] == 0) {
            return BAD_INPUT(why, IN_FILE(files.counts),
                             "sample '%s' is an empty library: all its counts are 0",
                             table.sample_names[i]);
        }
    }
    if (files.samples) {
        loaded->samples = sheet_select(memory, &listed, table.sheet_rows, table.samples);
    } else {
        loaded->samples = sheet_new(memory, table.samples, (const char *const[]){"sample"}, 1);
        memcpy(loaded->samples.cells, table.sample_names, table.samples * sizeof(char *));
    }
    return STATUS_OK;
}
