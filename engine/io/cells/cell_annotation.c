#include "io/cells/cell_annotation.h"

#include "io/cells/barcodes.h"
#include "io/cells/text_columns.h"
#include "io/sheet_file.h"

typedef struct {
    text_columns kept;
    sheet top;
} annotation_file;

static status find_header(void *context, const row_list *top, size_t *first, problem *why)
{
    static const char *const key_names[] = {"barcode", "barcodes", "cell_id", "cell", NULL};
    annotation_file *file = context;
    TRY(sheet_from_rows(file->kept.memory, top, (sheet_clues){.key_names = key_names}, &file->top,
                        why));
    *first = 0;
    while (top->rows[*first].at.line < file->top.lines[0]) {
        (*first)++;
    }
    /* The sheet has dropped any column of row numbers. */
    file->kept.skipped = sheet_field(&file->top, 0, 0) == row_field(&top->rows[*first], 1);
    text_columns_start(&file->kept, file->top.columns);
    return STATUS_OK;
}

static status add_row(void *context, const file_row *current, problem *why)
{
    annotation_file *file = context;
    const size_t width = file->kept.skipped + file->kept.width;
    if (current->count > width) {
        return BAD_INPUT(why, current->at, "this row has %zu fields, but the header has %zu",
                         current->count, width);
    }
    return text_columns_add(&file->kept, current, why);
}

static status read_file(arena *memory, const char *path, cell_annotation *read, problem *why)
{
    annotation_file file = {.kept.memory = memory};
    TRY(rows_stream(memory, path, (row_visitor){find_header, add_row, &file}, why));
    frame built = {.memory = memory, .table = {.name = path, .rows = file.kept.rows}};
    for (size_t i = 0; i < file.kept.width; i++) {
        frame_add_texts(&built, file.top.column_names[i], file.kept.columns[i]);
    }
    read->table = built.table;
    read->decimal_commas = file.top.decimal_commas;
    return STATUS_OK;
}

const debench_column *cell_annotation_column(const cell_annotation *known, const char *name)
{
    const debench_column *found = NULL;
    for (size_t i = 0; name && *name && i < known->table.column_count; i++) {
        const debench_column *column = &known->table.columns[i];
        if (text_equal(column_heading(column), name) ||
            (!found && text_equal_ignoring_case(column_heading(column), name))) {
            found = column;
        }
    }
    return found;
}

static debench_table own_annotation(arena *memory, const matrix_list *matrices)
{
    debench_table *tables = NEW(memory, debench_table, matrices->count);
    for (size_t i = 0; i < matrices->count; i++) {
        const cell_matrix *matrix = &matrices->matrices[i];
        tables[i] =
            matrix->annotation ? *matrix->annotation : (debench_table){.rows = matrix->barcodes};
    }
    return matrices->count == 1 ? *tables : tables_stack(memory, tables, matrices->count).table;
}

status cell_annotation_read(arena *memory, const char *path, const char *sample_column,
                            const matrix_list *matrices, cell_annotation *read, problem *why)
{
    *read = (cell_annotation){0};
    for (size_t i = 0; i < matrices->count; i++) {
        read->barcodes += matrices->matrices[i].barcodes;
    }
    if (read->barcodes > MOST_BARCODES) {
        return BAD_INPUT(why, NOWHERE, "the matrices have too many barcodes together");
    }
    uint32_t *row_of = NEW_UNSET(memory, uint32_t, read->barcodes);
    read->row_of = row_of;
    if (!path) {
        read->table = own_annotation(memory, matrices);
        for (size_t i = 0; i < read->barcodes; i++) {
            row_of[i] = (uint32_t)i;
        }
        return STATUS_OK;
    }
    if (table_held(path)) {
        read->table = *table_held(path);
    } else {
        TRY(read_file(memory, path, read, why));
    }
    arena scratch = {0};
    const status outcome = barcodes_match(&scratch, matrices, &read->table,
                                          cell_annotation_column(read, sample_column), row_of, why);
    arena_free(&scratch);
    return outcome;
}
