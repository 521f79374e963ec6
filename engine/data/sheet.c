#include "data/sheet.h"

#include "data/name_index.h"
#include "data/rows.h"
#include "data/tsv.h"

#include <string.h>

typedef struct {
    arena *memory;
    row *rows;
    size_t count;
} collected;

static status collect(void *context, const row *current, problem *why)
{
    (void)why;
    collected *all = context;
    APPEND(all->memory, row, all->rows, all->count, row_copy(all->memory, current));
    return STATUS_OK;
}

sheet sheet_new(arena *memory, size_t rows, const char *const *column_names, size_t columns)
{
    const sheet table = {.rows = rows,
                         .columns = columns,
                         .column_names = COPY(memory, const char *, column_names, columns),
                         .cells = NEW(memory, const char *, rows *columns),
                         .lines = NEW(memory, size_t, rows)};
    for (size_t i = 0; i < rows * columns; i++) {
        table.cells[i] = "";
    }
    return table;
}

size_t sheet_column(const sheet *table, const char *name)
{
    size_t column = text_find(name, table->column_names, table->columns);
    for (size_t i = table->columns; column == table->columns && i-- > 0;) {
        column = text_equal_ignoring_case(name, table->column_names[i]) ? i : column;
    }
    return column;
}

/* R's write.table leaves the column of row names out of the header. */
static status start_from_header(const collected *all, sheet *table, problem *why)
{
    const row *header = &all->rows[0];
    bool is_short = true;
    for (size_t i = 1; i < all->count; i++) {
        is_short = is_short && all->rows[i].count == header->count + 1;
    }
    const char **names = NEW(all->memory, const char *, header->count + 1);
    names[0] = "";
    memcpy(names + is_short, header->cells, header->count * sizeof(char *));
    const char *twice = name_repeated(all->memory, names, header->count + is_short);
    if (twice) {
        return BAD_INPUT(why, header->at, "two columns are named '%s'", twice);
    }
    if (!memory_can_hold(2. * sizeof(char *) * (double)all->count * (double)header->count)) {
        return BAD_INPUT(why, header->at, "this table is too large for this machine's memory");
    }
    *table = sheet_new(all->memory, all->count - 1, names, header->count + is_short);
    table->path = header->at.file;
    table->decimal_commas = header->decimal_commas;
    return STATUS_OK;
}

status sheet_read(arena *memory, const char *path, const char *const *key_names, sheet *table,
                  problem *why)
{
    collected all = {.memory = memory};
    TRY(rows_read(path, collect, &all, why));
    if (all.count < 2) {
        return BAD_INPUT(why, IN_FILE(path), "there are no rows under the header");
    }
    TRY(start_from_header(&all, table, why));
    while (*key_names && sheet_column(table, *key_names) == table->columns) {
        key_names++;
    }
    table->key = *key_names ? sheet_column(table, *key_names) : 0;
    for (size_t i = 0; i < table->rows; i++) {
        const row *current = &all.rows[i + 1];
        if (current->count > table->columns) {
            return BAD_INPUT(why, current->at, "this row has %zu cells, but the header has %zu",
                             current->count, table->columns);
        }
        memcpy(table->cells + i * table->columns, current->cells, current->count * sizeof(char *));
        table->lines[i] = current->at.line;
        if (!*sheet_name(table, i)) {
            return BAD_INPUT(why, current->at, "this row has no name in column %zu",
                             table->key + 1);
        }
    }
    return STATUS_OK;
}

status sheet_read_samples(arena *memory, const char *path, sheet *samples, problem *why)
{
    static const char *const key_names[] = {"sample",   "sample_id",  "sample_name", "sample id",
                                            "sampleid", "samplename", "sample name", NULL};
    TRY(sheet_read(memory, path, key_names, samples, why));
    const char **names = NEW(memory, const char *, samples->rows);
    for (size_t i = 0; i < samples->rows; i++) {
        names[i] = sheet_name(samples, i);
    }
    const char *twice = name_repeated(memory, names, samples->rows);
    if (twice) {
        const size_t first = text_find(twice, names, samples->rows);
        const size_t second =
            first + 1 + text_find(twice, names + first + 1, samples->rows - first - 1);
        return BAD_INPUT(why, sheet_origin(samples, second), "sample '%s' is also on line %zu",
                         twice, samples->lines[first]);
    }
    return STATUS_OK;
}

sheet sheet_select(arena *memory, const sheet *table, const size_t *rows, size_t count)
{
    sheet chosen = *table;
    chosen.rows = count;
    chosen.cells = NEW(memory, const char *, count * table->columns);
    chosen.lines = NEW(memory, size_t, count);
    for (size_t i = 0; i < count; i++) {
        memcpy(chosen.cells + i * table->columns, table->cells + rows[i] * table->columns,
               table->columns * sizeof(char *));
        chosen.lines[i] = table->lines[rows[i]];
    }
    return chosen;
}

status sheet_find_column(arena *memory, const sheet *table, const char *name, origin at,
                         size_t *column, problem *why)
{
    *column = sheet_column(table, name);
    if (*column == table->columns) {
        return BAD_INPUT(why, at, "%s has no column '%s'; %s",
                         table->path ? table->path : "the sample sheet", name,
                         text_suggest(memory, name, table->column_names, table->columns));
    }
    return STATUS_OK;
}

void sheet_write(const sheet *table, FILE *file)
{
    tsv_write_row(file, table->column_names, table->columns);
    for (size_t i = 0; i < table->rows; i++) {
        tsv_write_row(file, table->cells + i * table->columns, table->columns);
    }
}
