#include "io/writers.h"

#include "io/tsv.h"

void counts_write(const count_table *table, FILE *file)
{
    fputs("gene\t", file);
    tsv_write_row(file, table->sample_names, table->samples);
    for (size_t gene = 0; gene < table->genes; gene++) {
        tsv_write_text(file, table->gene_names[gene]);
        tsv_write_next_numbers(file, counts_row(table, gene), table->samples);
        fputc('\n', file);
    }
}

void sheet_write(const sheet *table, FILE *file)
{
    tsv_write_row(file, table->column_names, table->columns);
    for (size_t i = 0; i < table->rows; i++) {
        tsv_write_row(file, table->fields + i * table->columns, table->columns);
    }
}
