#include "data/annotation.h"

#include "data/rows.h"

static status read_trait(const sheet *table, size_t position, size_t column, double most,
                         double *trait, problem *why)
{
    const char *cell = sheet_cell(table, position, column);
    if (cell_is_missing(cell)) {
        *trait = NOT_AVAILABLE;
    } else if (!cell_to_number(cell, table->decimal_commas, trait) || *trait < 0 || *trait > most) {
        return BAD_INPUT(why, sheet_origin(table, position), "'%s' cannot be a gene's %s", cell,
                         table->column_names[column]);
    }
    return STATUS_OK;
}

static bool is_complete(const gene_traits *traits)
{
    return traits->length > 0 && !isnan(traits->gc);
}

status annotation_read(arena *memory, const char *path, gene_annotation *read, problem *why)
{
    const sheet *table = &read->table;
    size_t length = 0;
    size_t gc = 0;
    TRY(sheet_read(memory, path, (const char *const[]){"gene", "gene_id", "geneid", NULL},
                   &read->table, why));
    TRY(sheet_find_column(memory, table, "length", NOWHERE, &length, why));
    TRY(sheet_find_column(memory, table, "gc", NOWHERE, &gc, why));
    const char **names = NEW(memory, const char *, table->rows);
    read->traits = NEW(memory, gene_traits, table->rows);
    bool in_percent = false;
    for (size_t i = 0; i < table->rows; i++) {
        names[i] = sheet_name(table, i);
        TRY(read_trait(table, i, length, 1e12, &read->traits[i].length, why));
        TRY(read_trait(table, i, gc, 100, &read->traits[i].gc, why));
        in_percent |= read->traits[i].gc > 1;
    }
    for (size_t i = 0; in_percent && i < table->rows; i++) {
        read->traits[i].gc /= 100;
    }
    read->genes = name_index_new(memory, names, table->rows);
    for (size_t place = 1; place < table->rows; place++) {
        const size_t i = read->genes.order[place];
        if (!text_equal(names[i], names[read->genes.order[place - 1]])) {
            continue;
        }
        const gene_traits *own = &read->traits[i];
        const gene_traits *used = is_complete(own) ? annotation_find(read, names[i]) : NULL;
        if (used && (used->length != own->length || used->gc != own->gc)) {
            return BAD_INPUT(why, sheet_origin(table, i), "gene '%s' has other values on line %zu",
                             names[i], table->lines[used - read->traits]);
        }
    }
    return STATUS_OK;
}

const gene_traits *annotation_find(const gene_annotation *annotation, const char *gene)
{
    const size_t *rows = NULL;
    const size_t count = name_index_find(&annotation->genes, gene, &rows);
    for (size_t i = 0; i < count; i++) {
        if (is_complete(&annotation->traits[rows[i]])) {
            return &annotation->traits[rows[i]];
        }
    }
    return NULL;
}
