#include "io/counts/count_header.h"

#include "data/counts.h"
#include "data/name_index.h"
#include "io/counts/count_headings.h"

#include <string.h>

typedef struct {
    arena *memory;
    const row_list *top;
    const sheet *listed;  /* may be NULL */
    name_index mentioned; /* all of the sheet's fields, as any column may name the samples */
} evidence;

static bool is_mentioned(const evidence *seen, const char *name)
{
    const size_t *positions = NULL;
    return *name && name_index_find(&seen->mentioned, name, &positions) > 0;
}

/* How many different words of a row a header would have: the sheet's, or a heading of genes. */
static size_t header_fit(const evidence *seen, const file_row *current)
{
    const name_index fields =
        name_index_new(seen->memory, (const char *const *)current->fields, current->count);
    size_t fit = 0;
    for (size_t i = 0; i < fields.count; i++) {
        const char *field = fields.names[fields.order[i]];
        const bool is_new = i == 0 || !text_equal(field, fields.names[fields.order[i - 1]]);
        double number = 0;
        fit += is_new && !text_to_number(field, &number) &&
               (is_mentioned(seen, field) || heading_names_rows(field));
    }
    return fit;
}

/* Samples may be named by numbers, but then the first field or the sheet tells. */
static bool is_gene(const evidence *seen, const file_row *first)
{
    double number = 0;
    if (first->count < 2 ||
        !field_to_number(first->fields[first->count - 1], first->decimal_commas, &number)) {
        return false;
    }
    if (heading_is_annotation(first->fields[0]) || heading_is_transcript(first->fields[0])) {
        return false;
    }
    if (row_is_summary(first->fields[0]) || !seen->listed || first->count == 2) {
        return true;
    }
    for (size_t i = 0; i < seen->listed->rows; i++) {
        if (text_find(sheet_name(seen->listed, i), (const char *const *)first->fields,
                      first->count) == first->count) {
            return true;
        }
    }
    return false;
}

/* Whether what looks like a comment or a title is the header of the row under it. */
static bool heads(const evidence *seen, const file_row *above, const file_row *under)
{
    const size_t fit = header_fit(seen, above);
    const bool is_full = above->count == under->count;
    if (!is_gene(seen, under)) {
        return is_full && row_has_number(under) && fit > header_fit(seen, under);
    }
    if (fit > 0) {
        return is_full ||
               (above->count + 1 == under->count && is_mentioned(seen, above->fields[0]));
    }
    return is_full && (above->count > 2 || !*above->fields[0]);
}

/* Sets the header's row and returns true, or sets the first gene's. */
static bool find_header_row(const evidence *seen, size_t from, size_t *position)
{
    const file_row *rows = seen->top->rows;
    const size_t first = *position;
    if (first > from) {
        const file_row above = row_uncommented(seen->memory, &rows[first - 1], rows[first].count);
        if (heads(seen, &above, &rows[first])) {
            *position = first - 1;
            return true;
        }
    }
    /* R's write.table leaves the column of row names out of the header. */
    const bool is_short = first + 1 < seen->top->count &&
                          rows[first + 1].count == rows[first].count + 1 &&
                          !row_is_summary(rows[first].fields[0]);
    if (!is_short && is_gene(seen, &rows[first])) {
        return false;
    }
    /* A long title, or a row of groups, may stand above the samples' names. */
    for (size_t i = first + 1; i < seen->top->count && !row_has_number(&rows[i]); i++) {
        if (rows[i].filled > 1 && header_fit(seen, &rows[i]) > header_fit(seen, &rows[*position])) {
            *position = i;
        }
    }
    return true;
}

static bool holds_numbers(const file_row *genes, size_t count, size_t field)
{
    double number = 0;
    for (size_t i = 0; i < count; i++) {
        if (field_to_number(row_field(&genes[i], field), genes[i].decimal_commas, &number)) {
            return true;
        }
    }
    return false;
}

static size_t find_heading(const count_header *header, bool (*is_wanted)(const char *))
{
    size_t field = 1;
    while (field < header->fields && !is_wanted(header->names[field])) {
        field++;
    }
    return field;
}

/* Where the genes are, if the first column holds row numbers or a sample. */
static size_t find_other_names(const count_header *header, const file_row *genes, size_t count)
{
    size_t field = find_heading(header, heading_is_gene_id);
    if (field == header->fields) {
        field = find_heading(header, heading_names_rows);
    }
    for (size_t i = 1; field == header->fields && i < header->fields; i++) {
        const char *heading = header->names[i];
        const bool is_other_annotation = *heading && heading_is_annotation(heading);
        if (!is_other_annotation && !holds_numbers(genes, count, i) &&
            !field_is_missing(row_field(genes, i))) {
            field = i;
        }
    }
    return field < header->fields ? field : 0;
}

/* `genes` are the first few rows of counts. */
static size_t find_gene_field(const evidence *seen, const count_header *header,
                              const file_row *genes, size_t count)
{
    const char *heading = header->names[0];
    const bool has_numbers = holds_numbers(genes, 1, 0);
    const bool is_numbered = rows_are_numbered(genes, count) || text_equal(genes->fields[0], "0");
    if (heading_is_transcript(heading) || text_equal_ignoring_case(heading, "name") ||
        (heading_is_gene_id(heading) &&
         !(is_numbered && text_equal_ignoring_case(heading, "id")))) {
        return 0;
    }
    if (is_numbered || (has_numbers && is_mentioned(seen, heading))) {
        return find_other_names(header, genes, count);
    }
    /* Other numbers are Entrez ids, or row numbers of a table that was filtered or sorted. */
    const size_t headed = find_heading(header, heading_is_gene_id);
    return headed < header->fields && (*heading || has_numbers) ? headed : 0;
}

static void name_fields(const evidence *seen, const file_row *written, count_header *header)
{
    const size_t start = header->next_row + header->metadata_rows;
    const file_row *genes = seen->top->rows + (start < seen->top->count ? start : 0);
    size_t count = 0;
    while (start + count < seen->top->count && row_has_number(&genes[count]) &&
           !row_is_summary(genes[count].fields[0])) {
        count++;
    }
    const file_row bare = row_uncommented(seen->memory, written, genes->count);
    const bool is_short = start < seen->top->count && genes->count == bare.count + 1 &&
                          *bare.fields[0] &&
                          (!heading_is_gene_id(bare.fields[0]) || holds_numbers(genes, 1, 0) ||
                           text_equal(genes->fields[0], genes->fields[1]));
    header->fields = header->finer_field = header->spare_field = bare.count + is_short;
    header->names = NEW(seen->memory, const char *, header->fields);
    header->names[0] = "";
    memcpy(header->names + is_short, bare.fields, bare.count * sizeof(char *));
    if (count > 0) {
        header->gene_field = find_gene_field(seen, header, genes, count);
        const bool first_is_finer = header->gene_field > 0 && !holds_numbers(genes, count, 0);
        const size_t finer = first_is_finer ? 0 : find_heading(header, heading_is_transcript);
        header->finer_field = holds_numbers(genes, count, finer) ? header->fields : finer;
        header->may_number_rows = header->gene_field == 0 && holds_numbers(genes, 1, 0) &&
                                  !heading_names_rows(header->names[0]);
        const size_t spare = header->may_number_rows ? find_other_names(header, genes, count) : 0;
        header->spare_field = spare > 0 ? spare : header->fields;
    }
}

/* `field` counts from 1, and 0 is none. */
static status read_size(const file_row *sizes, size_t field, size_t *size, problem *why)
{
    double number = 0;
    if (field > 0 && (!text_to_number(row_field(sizes, field - 1), &number) || number < 0 ||
                      number > (double)MOST_SAMPLES)) {
        return BAD_INPUT(why, sizes->at, "cell %zu must count the rows or columns of metadata",
                         field);
    }
    *size = (size_t)number;
    return STATUS_OK;
}

/* Reads what the layout puts above the header, and sets `next_row` to the row after it. */
static status read_opening(const row_list *top, count_header *header, left_out *left, problem *why)
{
    const count_layout *layout = layout_by_opening(top->rows);
    *header = (count_header){.layout = layout};
    if (layout->refusal) {
        return BAD_INPUT(why, top->rows->at, "this is %s: %s", layout->tool, layout->refusal);
    }
    if (layout->has_size_line && top->count > 2 && holds_numbers(&top->rows[1], 1, 0)) {
        TRY(read_size(&top->rows[1], layout->size_of_annotations, &header->annotations, why));
        TRY(read_size(&top->rows[1], layout->size_of_metadata, &header->metadata_rows, why));
        left_out_add(left, LEFT_COMMENT, top->rows[0].at.line, "");
        left_out_add(left, LEFT_COMMENT, top->rows[1].at.line, "");
        header->next_row = 2;
    }
    return STATUS_OK;
}

status count_header_find(arena *memory, const row_list *top, const sheet *listed,
                         count_header *header, left_out *left, problem *why)
{
    const evidence seen = {memory, top, listed,
                           name_index_new(memory, listed ? listed->fields : NULL,
                                          listed ? listed->rows * listed->columns : 0)};
    TRY(read_opening(top, header, left, why));
    const size_t from = header->next_row;
    size_t position = rows_skip_titles(top, from);
    if (position == top->count) {
        return BAD_INPUT(why, IN_FILE(top->rows->at.file),
                         "the file has no rows but comments and titles");
    }
    const bool has_header = find_header_row(&seen, from, &position);
    left_out_add_top(left, top->rows + from, position - from);
    header->at = top->rows[position].at;
    header->next_row = position + has_header;
    header->fields = header->finer_field = header->spare_field = top->rows[position].count;
    if (has_header) {
        name_fields(&seen, &top->rows[position], header);
    }
    if (header->fields < 2) {
        return BAD_INPUT(why, header->at,
                         "there are no sample columns; separate the columns with tabs or commas");
    }
    if (header->fields > MOST_SAMPLES + 1) {
        return BAD_INPUT(why, header->at,
                         "there are more than %d columns; genes must be rows, and samples columns",
                         MOST_SAMPLES);
    }
    return STATUS_OK;
}
