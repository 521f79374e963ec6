#include "simulators/outside/truth_table.h"

#include "data/results.h"
#include "io/sheet_file.h"
#include "io/truth_file.h"
#include "io/tsv.h"

/* The columns after gene, de and log2fc, which only some simulators know. */
static const struct {
    const char *name;
    size_t field;
} further[] = {{"dispersion", offsetof(gene_truth, dispersion)},
               {"held_out_log2fc", offsetof(gene_truth, held_out_log2fc)},
               {"held_out_pvalue", offsetof(gene_truth, held_out_pvalue)}};

static double **further_values(gene_truth *truth, size_t column)
{
    return (double **)((char *)truth + further[column].field);
}

static void write_exactly(arena *memory, FILE *file, double number)
{
    if (isfinite(number)) {
        fprintf(file, "\t%s", text_from_number(memory, number + 0.));
    } else {
        tsv_write_next_number(file, number);
    }
}

void truth_table_write(const dataset *data, FILE *file)
{
    arena memory = {0};
    const scored_genes genes = dataset_scored_genes(&memory, data, dataset_types(data));
    const gene_truth *truth = &genes.truth;
    gene_truth known = *truth;
    fputs(data->cell_type ? "gene\t" CELL_TYPE_COLUMN "\tde\tlog2fc" : "gene\tde\tlog2fc", file);
    for (size_t i = 0; i < COUNT_OF(further); i++) {
        if (*further_values(&known, i)) {
            fprintf(file, "\t%s", further[i].name);
        }
    }
    fputc('\n', file);
    for (size_t gene = 0; gene < genes.count; gene++) {
        arena scratch = {0};
        tsv_write_text(file, genes.names[gene]);
        if (data->cell_type) {
            fputc('\t', file);
            tsv_write_text(file, genes.cell_types[gene]);
        }
        tsv_write_next_number(file, truth_de(truth, gene));
        write_exactly(&scratch, file, truth_log2fc(truth, gene));
        for (size_t i = 0; i < COUNT_OF(further); i++) {
            const double *values = *further_values(&known, i);
            if (values) {
                write_exactly(&scratch, file, values[gene]);
            }
        }
        fputc('\n', file);
        arena_free(&scratch);
    }
    arena_free(&memory);
}

/* Genes that share a name take their rows in turn. A file that was cut short must not pass for one
 * whose last genes are null. */
static status find_rows(arena *memory, const sheet *table, const count_table *counts,
                        size_t *row_of, problem *why)
{
    const name_index listed = sheet_index(memory, table, table->key);
    size_t *taken = NEW(memory, size_t, table->rows);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        const size_t *rows = NULL;
        const size_t count = name_index_find(&listed, counts->gene_names[gene], &rows);
        if (count == 0) {
            return BAD_INPUT(
                why, IN_FILE(table->path),
                "it has no row for gene '%s'; its de must be 1, 0, or NA if it is unknown",
                counts->gene_names[gene]);
        }
        row_of[gene] = rows[taken[*rows]++ % count];
    }
    return STATUS_OK;
}

/* A filter leaves genes out of the counts all along, and not just the last ones. */
static status refuse_cut_counts(const sheet *table, const size_t *row_of, size_t genes,
                                problem *why)
{
    enum {
        FEWEST_LOST = 3
    };
    size_t in_order = 0;
    while (in_order < genes && row_of[in_order] == in_order) {
        in_order++;
    }
    if (in_order < genes || table->rows < genes + FEWEST_LOST) {
        return STATUS_OK;
    }
    return BAD_INPUT(
        why, sheet_origin(table, genes),
        "the counts seem half written, as they lack every gene from '%s' on; if that is "
        "meant, leave those %zu out of the truth too",
        sheet_name(table, genes), table->rows - genes);
}

static status read_column(const sheet *table, size_t column, const size_t *row_of, size_t genes,
                          double *values, problem *why)
{
    for (size_t gene = 0; gene < genes; gene++) {
        const char *field = sheet_field(table, row_of[gene], column);
        if (!field_is_missing(field) && !sheet_number(table, field, &values[gene])) {
            return BAD_INPUT(why, sheet_origin(table, row_of[gene]), "the %s '%s' is not a number",
                             table->column_names[column], field);
        }
    }
    return STATUS_OK;
}

status truth_table_read(arena *memory, const char *path, bool has_other_types, dataset *data,
                        problem *why)
{
    const count_table *counts = &data->counts;
    gene_truth *truth = &data->truth;
    sheet table;
    TRY(sheet_read(memory, path, (const char *const[]){"gene", "gene_id", NULL}, &table, why));
    if (sheet_column(&table, "de") == table.columns) {
        return BAD_INPUT(why, IN_FILE(path), "it needs the columns 'gene' and 'de', but has %s",
                         text_join(memory, table.column_names, table.columns, ", "));
    }
    if (has_other_types && sheet_column(&table, CELL_TYPE_COLUMN) == table.columns) {
        return BAD_INPUT(why, IN_FILE(path),
                         "the cells have several types, so it needs the column '" CELL_TYPE_COLUMN
                         "'");
    }
    TRY(truth_keep_type(memory, data->cell_type, &table, why));
    size_t *row_of = NEW(memory, size_t, counts->genes);
    TRY(find_rows(memory, &table, counts, row_of, why));
    TRY(refuse_cut_counts(&table, row_of, counts->genes, why));
    TRY(truth_read(memory, path, counts, data->cell_type, truth, why));
    for (size_t i = 0; i < COUNT_OF(further); i++) {
        const size_t column = sheet_column(&table, further[i].name);
        if (column < table.columns) {
            double *values = *further_values(truth, i) = missing_values(memory, counts->genes);
            TRY(read_column(&table, column, row_of, counts->genes, values, why));
        }
    }
    return !truth->held_out_log2fc == !truth->held_out_pvalue
               ? STATUS_OK
               : BAD_INPUT(why, IN_FILE(path),
                           "it has only one of 'held_out_log2fc' and 'held_out_pvalue'");
}
