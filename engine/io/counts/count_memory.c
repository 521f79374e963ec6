#include "io/counts/count_memory.h"

#include "io/counts/count_file.h"
#include "io/counts/count_headings.h"
#include "io/rows.h"

#include <string.h>

bool count_table_is_plain(const study_files *request)
{
    const debench_table *held = request->count_columns;
    const bool is_container = request->lengths || request->library_sizes;
    bool is_plain = held || request->table;
    for (size_t i = 1; held && i < held->column_count; i++) {
        const char *heading = column_heading(&held->columns[i]);
        is_plain &= held->columns[i].numbers &&
                    (is_container || !*heading || !heading_is_annotation(heading));
    }
    return is_plain;
}

/* Of columns, it has only the names. */
static count_table table_of(arena *memory, const study_files *request)
{
    const debench_table *held = request->count_columns;
    if (!held) {
        return *request->table;
    }
    const char **samples = NEW(memory, const char *, held->column_count);
    for (size_t i = 1; i < held->column_count; i++) {
        samples[i - 1] = held->columns[i].name;
    }
    return (count_table){held->rows, held->column_count - 1, held->columns->texts, samples, NULL};
}

static status check_names(arena *memory, origin at, const char *kind, const char *const *names,
                          size_t count, problem *why)
{
    for (size_t i = 0; i < count; i++) {
        if (!names || !names[i] || !*names[i]) {
            return BAD_INPUT(why, at, "%s %zu has no name", kind, i + 1);
        }
        TRY(field_check_encoding(memory, names[i], at, why));
    }
    return STATUS_OK;
}

/* Its counts come from the request's columns, if `table` has only names. */
static void add_gene(arena *memory, const study_files *request, const count_table *table,
                     size_t gene, count_file *file)
{
    const double least = request->log_scale ? -MOST_COUNT : 0;
    const double *row = table->values ? counts_row(table, gene) : NULL;
    const debench_column *columns = row ? NULL : request->count_columns->columns + 1;
    double *values = file->values + file->genes * file->width;
    /* The processor does not foresee the reading of so many columns at once. */
    for (size_t i = gene % 8; columns && gene + 16 < table->genes && i < table->samples; i += 8) {
        __builtin_prefetch(columns[i].numbers + gene + 16);
    }
    for (size_t i = 0; i < table->samples; i++) {
        const double count = row ? row[i] : columns[i].numbers[gene];
        values[i] = count;
        if (!(count >= least && count <= MOST_COUNT) && !file->columns[i].fault) {
            const char *fault = fabs(count) > MOST_COUNT ? "too large" : "negative";
            file->columns[i].fault = text_format(
                memory, "%s: the count of gene '%s' in sample '%s' is %s", file->path,
                table->gene_names[gene], table->sample_names[i], isnan(count) ? "missing" : fault);
        }
    }
    if (request->lengths) {
        memcpy(values + table->samples, request->lengths + gene * table->samples,
               table->samples * sizeof *values);
    }
    file->gene_names[file->genes++] = table->gene_names[gene];
}

status count_file_of_table(arena *memory, const study_files *request, count_file *file,
                           problem *why)
{
    const count_table named = table_of(memory, request);
    const count_table *table = &named;
    const origin at = IN_FILE(request->table ? "the counts" : request->count_columns->name);
    if ((request->table && !table->values) || table->genes == 0 || table->genes > MOST_GENES ||
        table->samples == 0 || table->samples > MOST_SAMPLES) {
        return BAD_INPUT(why, at, "there must be values for 1 to %d genes and 1 to %d samples",
                         MOST_GENES, MOST_SAMPLES);
    }
    TRY(check_names(memory, at, "gene", table->gene_names, table->genes, why));
    TRY(check_names(memory, at, "sample", table->sample_names, table->samples, why));
    const bool has_lengths = request->lengths != NULL;
    const size_t width = has_lengths ? 2 * table->samples : table->samples;
    *file = (count_file){.path = at.file,
                         .gene_names = NEW(memory, const char *, table->genes),
                         .width = width,
                         .values = NEW_UNSET(memory, double, table->genes *width),
                         .columns = NEW(memory, count_column, table->samples),
                         .column_count = table->samples,
                         .is_headed_as_genes = true,
                         .has_lengths = has_lengths,
                         .left.memory = memory};
    for (size_t i = 0; i < table->samples; i++) {
        const char *name = table->sample_names[i];
        const char *remark = heading_is_annotation(name)  ? "of annotation"
                             : heading_is_statistic(name) ? "of statistics"
                                                          : NULL;
        file->columns[i] = (count_column){.name = name,
                                          .position = i,
                                          .length_position = table->samples + i,
                                          .is_annotation = remark != NULL,
                                          .remark = remark};
    }
    for (size_t gene = 0; gene < table->genes; gene++) {
        if (row_is_summary(table->gene_names[gene])) {
            left_out_add(&file->left, LEFT_SUMMARY, gene + 1, table->gene_names[gene]);
        } else {
            add_gene(memory, request, table, gene, file);
        }
    }
    if (file->genes == 0) {
        return BAD_INPUT(why, at, "no row is a gene");
    }
    count_file_drop_total(file, NULL, table->genes);
    return STATUS_OK;
}
