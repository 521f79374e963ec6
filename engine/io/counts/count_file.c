#include "io/counts/count_file.h"

#include "base/utf8.h"
#include "data/name_index.h"
#include "io/counts/count_columns.h"
#include "io/counts/count_headings.h"
#include "io/counts/id_column.h"
#include "io/row_numbers.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    arena *memory;
    const study_files *request;
    const sheet *listed;
    count_file *file;
    count_header header;
    column_tally *tallies;  /* by position */
    text names;             /* of the genes, each followed by a zero byte */
    text finer_names;       /* likewise, if the header has such a field */
    text spare_names;       /* the same */
    size_t last_line;       /* of a gene */
    bool has_decimal_point; /* some count shows that points do not group thousands */
    bool has_plain_count;
} reader;

static size_t field_at(const reader *table, size_t position)
{
    return count_header_field(&table->header, position);
}

static const char *column_label(const reader *table, size_t position)
{
    const size_t field = field_at(table, position);
    const char **names = table->header.names;
    return names ? text_format(table->memory, "sample '%s'", names[field])
                 : text_format(table->memory, "column %zu", field + 1);
}

/* A spreadsheet may write 1400 as 1.400. */
static bool may_group_thousands(const char *field)
{
    const size_t whole = strspn(field, "0123456789");
    return whole >= 1 && whole <= 3 && field[0] != '0' && field[whole] == '.' &&
           strspn(field + whole + 1, "0123456789") == 3 && field[whole + 4] == '\0';
}

static void describe_fault(const reader *table, const file_row *current, size_t position,
                           bool is_number, double count, problem *why)
{
    const char *field = is_number && current->numbers
                            ? text_from_number(table->memory, count)
                            : row_field(current, field_at(table, position));
    const char *label = column_label(table, position);
    if (field_at(table, position) >= current->count) {
        problem_describe(why, current->at,
                         "this row ends after %zu of %zu cells: the count of %s is missing",
                         current->count, table->header.fields, label);
    } else if (field_is_missing(field)) {
        problem_describe(why, current->at, "the count of %s is missing", label);
    } else if (!is_number) {
        problem_describe(why, current->at, "the count of %s, '%s', is not a number", label, field);
    } else if (fabs(count) > MOST_COUNT) {
        problem_describe(why, current->at, "the count of %s (%s) is above the limit, %g", label,
                         field, MOST_COUNT);
    } else {
        problem_describe(why, current->at,
                         "the count of %s is negative (%s); a table on a log scale needs limma",
                         label, field);
    }
}

static void read_count(reader *table, const file_row *current, size_t position, double *count)
{
    column_tally *tally = &table->tallies[position];
    const char *field = row_field(current, field_at(table, position));
    *count = current->numbers ? current->numbers[field_at(table, position)].value : NOT_AVAILABLE;
    const bool is_typed = isfinite(*count);
    const bool is_number = is_typed || field_to_number(field, current->decimal_commas, count);
    *count = is_number ? *count : 0;
    tally->numbers += is_number;
    tally->has_words |= !is_number && isalpha((unsigned char)*field) && !field_is_missing(field);
    problem why;
    if (!tally->fault &&
        (!is_number || fabs(*count) > MOST_COUNT || (*count < 0 && !table->request->log_scale))) {
        describe_fault(table, current, position, is_number, *count, &why);
        tally->fault = text_copy(table->memory, why.message);
    }
    if (!is_number || is_typed || table->has_decimal_point || tally->is_annotation) {
        return;
    }
    const bool has_point = strchr(field, '.');
    table->has_decimal_point =
        has_point ? !may_group_thousands(field) : *count >= 1000 && !current->decimal_commas;
    table->has_plain_count |= !has_point || current->decimal_commas;
    if (has_point && !tally->doubt) {
        problem_describe(&why, current->at,
                         "the point in '%s' may be a decimal mark or group thousands; save the "
                         "counts without grouping, or with another number of decimals",
                         field);
        tally->doubt = text_copy(table->memory, why.message);
    }
}

static void read_counts(reader *table, const file_row *current, double *counts)
{
    /* Until the meaning of points is settled, any count may have something to say of it. */
    const bool takes_plain =
        current->plain_counts && (table->has_decimal_point || table->has_plain_count);
    const int32_t settling = table->has_decimal_point || current->decimal_commas ? INT32_MAX : 1000;
    for (size_t i = 0; i < table->file->width; i++) {
        const size_t field = field_at(table, i);
        const int32_t plain =
            takes_plain && field < current->count ? current->plain_counts[field] : -1;
        if (plain >= 0 && plain < settling) {
            counts[i] = plain;
            table->tallies[i].numbers++;
        } else {
            read_count(table, current, i, &counts[i]);
        }
    }
}

/* Whether the row is something else than a gene, which is then noted. */
static bool leave_out(reader *table, const file_row *current, const char *name)
{
    left_out *left = &table->file->left;
    if (current->filled == 1 && row_is_comment(current)) {
        left_out_add_top(left, current, 1);
        return true;
    }
    if (table->header.metadata_rows > 0) {
        table->header.metadata_rows--;
        left_out_add(left, LEFT_METADATA, current->at.line, current->fields[0]);
        return true;
    }
    if (table->header.gene_field > 0 && row_is_summary(current->fields[0])) {
        name = current->fields[0];
    }
    if (!row_is_summary(name)) {
        return false;
    }
    left_out_add(left, LEFT_SUMMARY, current->at.line, name);
    for (size_t i = 0; i < table->file->width; i++) {
        table->tallies[i].has_summary |= *row_field(current, field_at(table, i)) != '\0';
    }
    return true;
}

static status check_gene(const reader *table, const file_row *current, const char *name,
                         problem *why)
{
    const count_file *file = table->file;
    if (!*name || strchr(name, '\n')) {
        return BAD_INPUT(why, current->at, "%s",
                         *name ? "a quote opens here and closes on a later line"
                               : "this row has no gene name");
    }
    if (current->count > table->header.fields) {
        return BAD_INPUT(why, current->at, "this row has %zu cells, but the %s has %zu",
                         current->count, table->header.names ? "header" : "first",
                         table->header.fields);
    }
    if (file->genes >= MOST_GENES ||
        ((file->genes & (file->genes - 1)) == 0 &&
         !memory_can_hold(3. * sizeof(double) * (double)file->genes * (double)file->width))) {
        return BAD_INPUT(
            why, current->at,
            "the table has more than %zu genes, which is past the limit or this machine's memory",
            file->genes);
    }
    return field_check_encoding(table->memory, name, current->at, why);
}

static void keep_field(const reader *table, const file_row *current, size_t field, text *kept)
{
    if (field < table->header.fields) {
        const char *written = row_field(current, field);
        text_add_bytes(kept, written, strlen(written) + 1);
    }
}

static status read_row(void *context, const file_row *current, problem *why)
{
    reader *table = context;
    count_file *file = table->file;
    const char *name = row_field(current, table->header.gene_field);
    if (leave_out(table, current, name)) {
        return STATUS_OK;
    }
    TRY(check_gene(table, current, name, why));
    file->values =
        arena_extend(table->memory, file->values, file->genes, file->width * sizeof(double));
    read_counts(table, current, file->values + file->genes * file->width);
    keep_field(table, current, table->header.gene_field, &table->names);
    keep_field(table, current, table->header.finer_field, &table->finer_names);
    keep_field(table, current, table->header.spare_field, &table->spare_names);
    file->genes++;
    table->last_line = current->at.line;
    return STATUS_OK;
}

static status start_reading(void *context, const row_list *top, size_t *first, problem *why)
{
    reader *table = context;
    count_file *file = table->file;
    const count_header *header = &table->header;
    TRY(count_header_find(table->memory, top, table->listed, &table->header, &file->left, why));
    *first = header->next_row;
    file->width = header->fields - 1;
    file->is_headed_as_genes =
        !header->names || heading_names_rows(header->names[header->gene_field]);
    table->tallies = NEW(table->memory, column_tally, file->width);
    for (size_t i = 0; header->names && i < file->width; i++) {
        const size_t field = field_at(table, i);
        table->tallies[i].is_annotation = (field > 0 && field <= header->annotations) ||
                                          heading_is_annotation(header->names[field]);
    }
    return STATUS_OK;
}

static const char **split_names(const text *joined, size_t count)
{
    const char **names = NEW(joined->memory, const char *, count);
    const char *next = joined->chars;
    for (size_t i = 0; i < count; i++) {
        names[i] = next;
        next += strlen(next) + 1;
    }
    return names;
}

static status replace_row_numbers(const reader *table, problem *why)
{
    arena *memory = table->memory;
    const count_header *header = &table->header;
    count_file *file = table->file;
    if (!header->may_number_rows || !fields_number_rows(memory, file->gene_names, file->genes)) {
        return STATUS_OK;
    }
    const char **names =
        table->spare_names.length > 0 ? split_names(&table->spare_names, file->genes) : NULL;
    const size_t position =
        names && fields_tell_rows_apart(memory, names, file->genes)
            ? count_header_position(header, header->spare_field)
            : id_column_find(memory, file, header, table->tallies, table->listed, &names);
    if (position == file->width) {
        notice("%s: its first column seems to number the rows, but no other names the genes",
               file->path);
        return STATUS_OK;
    }
    for (size_t gene = 0; gene < file->genes; gene++) {
        names[gene] = *names[gene] ? names[gene] : "NA";
        TRY(field_check_encoding(memory, names[gene], IN_FILE(file->path), why));
    }
    file->gene_names = names;
    table->tallies[position].is_annotation = true;
    notice("%s: the first column numbers the rows, so the genes are named by '%s'", file->path,
           utf8_repair(memory, header->names[field_at(table, position)]));
    return STATUS_OK;
}

/* In a table of transcripts or exons, a gene does not tell the rows apart. */
static void prefer_finer_names(const reader *table)
{
    count_file *file = table->file;
    if (table->finer_names.length == 0 ||
        !name_repeated(table->memory, file->gene_names, file->genes)) {
        return;
    }
    const char **finer = split_names(&table->finer_names, file->genes);
    for (size_t gene = 0; gene < file->genes; gene++) {
        if (!*finer[gene] || !utf8_is_valid(finer[gene])) {
            return;
        }
    }
    if (!name_repeated(table->memory, finer, file->genes)) {
        file->gene_names = finer;
    }
}

/* In a few rows, a sum could be chance. */
void count_file_drop_total(count_file *file, const column_tally *tallies, size_t last_line)
{
    enum {
        FEWEST_GENES = 20
    };
    const size_t last = file->genes - 1;
    bool is_total = false;
    for (size_t i = 0; last >= FEWEST_GENES && i < file->width; i++) {
        if (tallies && (tallies[i].is_annotation || tallies[i].fault)) {
            continue;
        }
        double sum = 0;
        for (size_t gene = 0; gene < last; gene++) {
            sum += file->values[gene * file->width + i];
        }
        if (fabs(file->values[last * file->width + i] - sum) > 1e-9 * fabs(sum)) {
            return;
        }
        is_total |= sum > (double)FEWEST_GENES;
    }
    if (is_total) {
        left_out_add(&file->left, LEFT_SUMMARY, last_line, file->gene_names[--file->genes]);
    }
}

status count_file_read(arena *memory, const char *path, const study_files *request,
                       const sheet *listed, count_file *file, problem *why)
{
    *file = (count_file){.path = path, .left.memory = memory};
    reader table = {.memory = memory,
                    .request = request,
                    .listed = listed,
                    .file = file,
                    .names = text_start(memory),
                    .finer_names = text_start(memory),
                    .spare_names = text_start(memory)};
    const row_visitor visitor = {start_reading, read_row, &table};
    TRY(request->count_columns ? rows_stream_table(memory, request->count_columns, visitor, why)
                               : rows_stream(memory, path, visitor, why));
    if (file->genes == 0) {
        const char *remedy = table.header.layout->when_empty;
        return BAD_INPUT(why, IN_FILE(path), "there are no genes under the header%s%s",
                         remedy ? "; " : "", remedy ? remedy : "");
    }
    file->gene_names = split_names(&table.names, file->genes);
    TRY(replace_row_numbers(&table, why));
    prefer_finer_names(&table);
    count_file_drop_total(file, table.tallies, table.last_line);
    if (!table.has_decimal_point && table.has_plain_count && !request->log_scale) {
        for (column_tally *tally = table.tallies; tally < table.tallies + file->width; tally++) {
            tally->fault = tally->fault ? tally->fault : tally->doubt;
        }
    }
    return count_columns_name(memory, &table.header, table.tallies, request, file, why);
}
