/* The shape of any cells comes first, with their arrays and their names. A table is its name, its
 * shape and its columns. A column is its name, its shape, its values and its levels. A text ends
 * with a zero byte, and a missing one is empty. */
#include "io/held/packed.h"

#include "base/system/files.h"
#include "base/system/output.h"

#include <string.h>

typedef struct {
    size_t rows;
    size_t columns;
} table_shape;

typedef struct {
    size_t has_numbers;
    size_t levels;
} column_shape;

typedef struct {
    size_t genes; /* 0 if there are no cells */
    size_t cells;
    size_t stored;
    size_t by_gene;
    size_t has_doubles, has_singles, has_kinds, has_cell_names;
} cells_shape;

static cells_shape shape_of(const debench_cells *cells)
{
    return (cells_shape){cells->genes,
                         cells->cells,
                         cells->stored,
                         cells->by_gene,
                         cells->values != NULL,
                         cells->single_values != NULL,
                         cells->gene_kinds != NULL,
                         cells->cell_names != NULL};
}

static size_t start_count(cells_shape shape)
{
    return 1 + (shape.by_gene ? shape.genes : shape.cells);
}

static size_t value_size(cells_shape shape)
{
    return shape.has_doubles ? sizeof(double) : shape.has_singles ? sizeof(float) : sizeof(int32_t);
}

static const char *value_bytes(const debench_cells *cells)
{
    if (cells->values) {
        return (const char *)cells->values;
    }
    return cells->single_values ? (const char *)cells->single_values
                                : (const char *)cells->whole_values;
}

static void add_texts(text *bytes, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *added = texts[i] ? texts[i] : "";
        text_add_bytes(bytes, added, strlen(added) + 1);
    }
}

static void add_columns(text *bytes, const debench_table *table)
{
    const table_shape whole = {table->rows, table->column_count};
    text_add_bytes(bytes, (const char *)&whole, sizeof whole);
    for (size_t i = 0; i < table->column_count; i++) {
        const debench_column *column = &table->columns[i];
        const column_shape shape = {column->numbers != NULL, column_level_count(column)};
        add_texts(bytes, &column->name, 1);
        text_add_bytes(bytes, (const char *)&shape, sizeof shape);
        if (column->numbers) {
            text_add_bytes(bytes, (const char *)column->numbers, table->rows * sizeof(double));
        } else {
            add_texts(bytes, column->texts, table->rows);
        }
        add_texts(bytes, column->levels, shape.levels);
    }
}

digest table_digest(const debench_table *table)
{
    arena scratch = {0};
    text bytes = text_start(&scratch);
    add_columns(&bytes, table);
    const digest content = digest_add_bytes((digest){0}, bytes.chars, bytes.length);
    arena_free(&scratch);
    return content;
}

/* All but the stored numbers and their positions. */
static void add_outline(text *bytes, const debench_cells *cells)
{
    const cells_shape shape = shape_of(cells);
    text_add_bytes(bytes, (const char *)&shape, sizeof shape);
    text_add_bytes(bytes, (const char *)cells->starts, start_count(shape) * sizeof(int64_t));
    add_texts(bytes, cells->gene_names, shape.genes);
    add_texts(bytes, cells->gene_kinds, shape.has_kinds * shape.genes);
    add_texts(bytes, cells->cell_names, shape.has_cell_names * shape.cells);
}

digest cells_digest(const debench_cells *cells)
{
    arena scratch = {0};
    text bytes = text_start(&scratch);
    add_outline(&bytes, cells);
    digest content = cells->annotation ? table_digest(cells->annotation) : (digest){0};
    content = digest_add_bytes(content, bytes.chars, bytes.length);
    content = digest_add_bytes(content, cells->positions, cells->stored * sizeof(int32_t));
    arena_free(&scratch);
    return digest_add_bytes(content, value_bytes(cells),
                            cells->stored * value_size(shape_of(cells)));
}

static void add_table(text *bytes, const char *name, const debench_table *table)
{
    add_texts(bytes, &name, 1);
    add_columns(bytes, table);
}

status packed_write(arena *memory, const char *path, const debench_result *written, problem *why)
{
    const debench_cells *cells = written->cells;
    text bytes = text_start(memory);
    if (cells) {
        add_outline(&bytes, cells);
        text_add_bytes(&bytes, (const char *)cells->positions, cells->stored * sizeof(int32_t));
        text_add_bytes(&bytes, value_bytes(cells), cells->stored * value_size(shape_of(cells)));
    } else {
        text_add_bytes(&bytes, (const char *)&(cells_shape){0}, sizeof(cells_shape));
    }
    for (size_t i = 0; i < written->table_count; i++) {
        add_table(&bytes, written->tables[i].name, &written->tables[i]);
    }
    if (cells && cells->annotation) {
        add_table(&bytes, "cells", cells->annotation);
    }
    return file_write(memory, path, &bytes, why);
}

/* Each function that takes from these gives NULL if too few are left. */
typedef struct {
    arena *memory;
    const char *next;
    size_t left;
} unread_bytes;

static const void *take_items(unread_bytes *bytes, size_t count, size_t size)
{
    if (count > bytes->left / size) {
        return NULL;
    }
    const void *items = arena_copy(bytes->memory, bytes->next, count, size);
    bytes->next += count * size;
    bytes->left -= count * size;
    return items;
}

/* The list ends with NULL. */
static const char **take_texts(unread_bytes *bytes, size_t count)
{
    const char **texts = count <= bytes->left ? NEW(bytes->memory, const char *, count + 1) : NULL;
    for (size_t i = 0; texts && i < count; i++) {
        const size_t length = strlen(bytes->next) + 1;
        if (length > bytes->left) {
            return NULL;
        }
        texts[i] = bytes->next;
        bytes->next += length;
        bytes->left -= length;
    }
    return texts;
}

static bool take_column(unread_bytes *bytes, frame *built)
{
    const char **name = take_texts(bytes, 1);
    const column_shape *shape = name ? take_items(bytes, 1, sizeof *shape) : NULL;
    if (!shape) {
        return false;
    }
    const size_t rows = built->table.rows;
    const double *numbers = shape->has_numbers ? take_items(bytes, rows, sizeof(double)) : NULL;
    const char **texts = shape->has_numbers ? NULL : take_texts(bytes, rows);
    const char **levels = take_texts(bytes, shape->levels);
    frame_add(built, (debench_column){*name, numbers, texts, shape->levels ? levels : NULL});
    return levels && (numbers || texts);
}

/* Returns whether they are whole. */
static bool take_cells(unread_bytes *bytes, const debench_cells **taken)
{
    const cells_shape *shape = take_items(bytes, 1, sizeof *shape);
    if (!shape || shape->genes == 0) {
        return shape != NULL;
    }
    debench_cells *cells = NEW(bytes->memory, debench_cells, 1);
    *cells = (debench_cells){.genes = shape->genes,
                             .cells = shape->cells,
                             .stored = shape->stored,
                             .by_gene = shape->by_gene != 0};
    cells->starts = take_items(bytes, start_count(*shape), sizeof(int64_t));
    cells->gene_names = take_texts(bytes, shape->genes);
    cells->gene_kinds = shape->has_kinds ? take_texts(bytes, shape->genes) : NULL;
    cells->cell_names = shape->has_cell_names ? take_texts(bytes, shape->cells) : NULL;
    cells->positions = take_items(bytes, shape->stored, sizeof(int32_t));
    const void *values = take_items(bytes, shape->stored, value_size(*shape));
    cells->values = shape->has_doubles ? values : NULL;
    cells->single_values = shape->has_singles ? values : NULL;
    cells->whole_values = shape->has_doubles || shape->has_singles ? NULL : values;
    *taken = cells;
    return cells->starts && cells->gene_names && cells->positions && values;
}

status packed_read(arena *memory, const char *path, debench_result *read, problem *why)
{
    text contents;
    TRY(file_read(memory, path, &contents, why));
    unread_bytes bytes = {memory, contents.chars, contents.length};
    debench_table *tables = NULL;
    *read = (debench_result){0};
    bool is_whole = take_cells(&bytes, &read->cells);
    while (bytes.left > 0 || !tables) {
        const char **name = take_texts(&bytes, 1);
        const table_shape *shape = name ? take_items(&bytes, 1, sizeof *shape) : NULL;
        frame built = {memory,
                       .table = {.name = name ? *name : NULL, .rows = shape ? shape->rows : 0}};
        is_whole = is_whole && shape != NULL;
        while (is_whole && built.table.column_count < shape->columns) {
            is_whole = take_column(&bytes, &built);
        }
        if (!is_whole) {
            return BAD_INPUT(why, IN_FILE(path), "these are no tables that the library wrote");
        }
        TRY(table_check(&built.table, why));
        APPEND(memory, debench_table, tables, read->table_count, built.table);
    }
    read->tables = tables;
    return STATUS_OK;
}
