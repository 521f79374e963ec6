#include "io/cells/name_lists.h"

#include "data/counts.h"
#include "io/cells/text_columns.h"

/* The lists have no header, but R and pandas add one unless they are told not to. */
static status find_first(void *context, const row_list *top, size_t *first, problem *why)
{
    static const char *const headings[] = {
        "",     "x",        "V1",    "0",  "barcode", "barcodes", "cell",       "cell?id",
        "gene", "gene?id*", "genes", "id", "feature", "features", "feature?id", "gene?name"};
    text_columns *read = context;
    (void)why;
    *first = text_matches_any(top->rows->fields[0], headings, COUNT_OF(headings));
    const size_t rows = top->count - *first;
    read->skipped = *first && top->width > 1 && rows_are_numbered(top->rows + *first, rows);
    const size_t width = top->width - read->skipped;
    text_columns_start(read, width < read->width ? width : read->width);
    return STATUS_OK;
}

static status read_list(const char *path, size_t most, text_columns *read, problem *why)
{
    TRY(rows_stream(read->memory, path, (row_visitor){find_first, text_columns_add, read}, why));
    if (read->rows == 0 || read->rows > most) {
        return BAD_INPUT(why, IN_FILE(path), "it has %s names", read->rows ? "too many" : "no");
    }
    return STATUS_OK;
}

status features_read(arena *memory, const char *path, cell_matrix *matrix, problem *why)
{
    text_columns read = {.memory = memory, .width = 3};
    TRY(read_list(path, MOST_GENES, &read, why));
    matrix->features = read.rows;
    matrix->feature_ids = read.columns[0];
    matrix->feature_names = read.columns[read.width > 1];
    matrix->feature_kinds = read.width > 2 ? read.columns[2] : NULL;
    return STATUS_OK;
}

status barcodes_read(arena *memory, const char *path, cell_matrix *matrix, problem *why)
{
    text_columns read = {.memory = memory, .width = 1};
    TRY(read_list(path, MOST_BARCODES, &read, why));
    matrix->barcodes = read.rows;
    matrix->barcode_names = read.columns[0];
    return STATUS_OK;
}
