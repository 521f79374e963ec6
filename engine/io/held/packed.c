/* A table is its name, its shape and its columns. A column is its name, its shape, its values and
 * its levels. A text ends with a zero byte, and a missing one is empty. */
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

status packed_write(arena *memory, const char *path, const debench_table *tables, size_t count,
                    problem *why)
{
    text bytes = text_start(memory);
    for (size_t i = 0; i < count; i++) {
        add_texts(&bytes, &tables[i].name, 1);
        add_columns(&bytes, &tables[i]);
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

status packed_read(arena *memory, const char *path, debench_result *read, problem *why)
{
    text contents;
    TRY(file_read(memory, path, &contents, why));
    unread_bytes bytes = {memory, contents.chars, contents.length};
    debench_table *tables = NULL;
    *read = (debench_result){0};
    while (bytes.left > 0 || !tables) {
        const char **name = take_texts(&bytes, 1);
        const table_shape *shape = name ? take_items(&bytes, 1, sizeof *shape) : NULL;
        frame built = {memory,
                       .table = {.name = name ? *name : NULL, .rows = shape ? shape->rows : 0}};
        bool is_whole = shape != NULL;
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
