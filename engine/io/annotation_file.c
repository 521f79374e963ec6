#include "io/annotation_file.h"

#include "io/counts/count_headings.h"
#include "io/sheet_file.h"

static status read_trait(const sheet *table, size_t position, size_t column, double most,
                         double *trait, problem *why)
{
    const char *field = sheet_field(table, position, column);
    if (field_is_missing(field)) {
        *trait = NOT_AVAILABLE;
    } else if (!sheet_number(table, field, trait) || *trait < 0 || *trait > most) {
        return BAD_INPUT(why, sheet_origin(table, position), "'%s' cannot be a gene's %s", field,
                         table->column_names[column]);
    }
    return STATUS_OK;
}

/* GC is in percent if most genes have more than 1; a few such values among shares are slips. */
static status convert_gc(const gene_annotation *read, problem *why)
{
    const sheet *table = &read->table;
    size_t above_one = 0;
    size_t shares = 0;
    size_t first_above = 0;
    for (size_t i = table->rows; i-- > 0;) {
        const double gc = read->traits[i].gc;
        above_one += gc > 1;
        shares += gc > 0 && gc <= 1;
        first_above = gc > 1 ? i : first_above;
    }
    if (above_one > 0 && above_one < shares) {
        return BAD_INPUT(why, sheet_origin(table, first_above),
                         "'%s' has a gc of %g, but the other genes' are shares from 0 to 1",
                         sheet_name(table, first_above), read->traits[first_above].gc);
    }
    for (size_t i = 0; above_one > 0 && i < table->rows; i++) {
        read->traits[i].gc /= 100;
    }
    return STATUS_OK;
}

static status refuse_disagreement(const gene_annotation *read, problem *why)
{
    const sheet *table = &read->table;
    const name_index *genes = &read->names[0];
    for (size_t place = 0, count = 0; place < genes->count; place += count) {
        const char *name = genes->names[genes->order[place]];
        const size_t *rows = NULL;
        const gene_traits *other = NULL;
        count = name_index_find(genes, name, &rows);
        const gene_traits *used = annotation_traits_of(read, rows, count, &other);
        if (other) {
            return BAD_INPUT(why, sheet_origin(table, (size_t)(other - read->traits)),
                             "gene '%s' has other values on line %zu", name,
                             table->lines[used - read->traits]);
        }
    }
    return STATUS_OK;
}

static status read_table(arena *memory, const row_list *rows, sheet *table, problem *why)
{
    static const char *const key_names[] = {"gene", "gene_id", NULL};
    TRY(sheet_from_rows(memory, rows, (sheet_clues){.key_names = key_names, .has_totals = true},
                        table, why));
    sheet_tell_left_out(table);
    /* Each transcript of a gene has a length of its own. */
    for (size_t column = 0; column < table->columns; column++) {
        if (heading_is_transcript(table->column_names[column]) &&
            name_repeated(memory, sheet_index(memory, table, table->key).names, table->rows)) {
            table->key = column;
        }
    }
    return sheet_check_names(table, why);
}

status annotation_read(arena *memory, const char *path, gene_annotation *read, problem *why)
{
    row_list rows;
    TRY(rows_read(memory, path, &rows, why));
    return annotation_from_rows(memory, &rows, read, why);
}

status annotation_from_rows(arena *memory, const row_list *rows, gene_annotation *read,
                            problem *why)
{
    *read = (gene_annotation){0};
    const sheet *table = &read->table;
    size_t length = 0;
    size_t gc = 0;
    TRY(read_table(memory, rows, &read->table, why));
    TRY(sheet_find_column(memory, table, "length", NOWHERE, &length, why));
    TRY(sheet_find_column(memory, table, "gc", NOWHERE, &gc, why));
    read->traits = NEW(memory, gene_traits, table->rows);
    for (size_t i = 0; i < table->rows; i++) {
        TRY(read_trait(table, i, length, 1e12, &read->traits[i].length, why));
        TRY(read_trait(table, i, gc, 100, &read->traits[i].gc, why));
    }
    TRY(convert_gc(read, why));
    APPEND(memory, name_index, read->names, read->name_columns,
           sheet_index(memory, table, table->key));
    for (size_t column = 0; column < table->columns; column++) {
        const bool is_first = column == 0 && length != 0 && gc != 0;
        if (column != table->key && (is_first || heading_names_rows(table->column_names[column]))) {
            APPEND(memory, name_index, read->names, read->name_columns,
                   sheet_index(memory, table, column));
        }
    }
    return refuse_disagreement(read, why);
}
