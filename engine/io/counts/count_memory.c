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

/* Why this cannot be a count, or NULL. */
static const char *fault_of(double count, bool log_scale)
{
    if (fabs(count) <= MOST_COUNT) {
        return count < 0 && !log_scale ? "negative" : NULL;
    }
    return isnan(count) ? "missing" : "too large";
}

/* Some genes at a time, as each lies across all the columns. */
static void gather_values(const debench_table *held, count_file *file)
{
    const size_t batch = 512;
    for (size_t first = 0; first < held->rows; first += batch) {
        const size_t end = first + batch < held->rows ? first + batch : held->rows;
        for (size_t i = 0; i < file->column_count; i++) {
            const double *numbers = held->columns[i + 1].numbers;
            for (size_t gene = first; gene < end; gene++) {
                file->values[gene * file->width + i] = numbers[gene];
            }
        }
    }
}

static void add_gene(arena *memory, const study_files *request, const count_table *table,
                     size_t gene, count_file *file)
{
    const double *counts =
        table->values ? counts_row(table, gene) : file->values + gene * file->width;
    for (size_t i = 0; i < table->samples; i++) {
        const char *fault = fault_of(counts[i], request->log_scale);
        if (fault && !file->columns[i].fault) {
            file->columns[i].fault =
                text_format(memory, "%s: the count of gene '%s' in sample '%s' is %s", file->path,
                            table->gene_names[gene], table->sample_names[i], fault);
        }
    }
    double *values = file->values + file->genes * file->width;
    memmove(values, counts, table->samples * sizeof *values);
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
    if (request->count_columns) {
        gather_values(request->count_columns, file);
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
