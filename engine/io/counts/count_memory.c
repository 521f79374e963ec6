#include "io/counts/count_memory.h"

#include "io/counts/count_headings.h"

#include <string.h>

#define SOURCE "the counts"

static status check_names(arena *memory, const char *kind, const char *const *names, size_t count,
                          problem *why)
{
    for (size_t i = 0; i < count; i++) {
        if (!names || !names[i] || !*names[i]) {
            return BAD_INPUT(why, IN_FILE(SOURCE), "%s %zu has no name", kind, i + 1);
        }
        TRY(cell_check_encoding(memory, names[i], IN_FILE(SOURCE), why));
    }
    return STATUS_OK;
}

/* Why this cannot be a count, or NULL. */
static const char *fault_of(double count, bool log_scale)
{
    if (isnan(count)) {
        return "missing";
    }
    if (fabs(count) > MOST_COUNT) {
        return "too large";
    }
    return count < 0 && !log_scale ? "negative" : NULL;
}

static void add_gene(arena *memory, const study_files *request, size_t gene, count_file *file)
{
    const count_table *table = request->table;
    const double *counts = counts_row(table, gene);
    for (size_t i = 0; i < table->samples; i++) {
        const char *fault = file->columns[i].fault ? NULL : fault_of(counts[i], request->log_scale);
        if (fault) {
            file->columns[i].fault =
                text_format(memory, SOURCE ": the count of gene '%s' in sample '%s' is %s",
                            table->gene_names[gene], table->sample_names[i], fault);
        }
    }
    double *values = file->values + file->genes * file->width;
    memcpy(values, counts, table->samples * sizeof *values);
    if (request->lengths) {
        memcpy(values + table->samples, request->lengths + gene * table->samples,
               table->samples * sizeof *values);
    }
    file->gene_names[file->genes++] = table->gene_names[gene];
}

status count_file_of_table(arena *memory, const study_files *request, count_file *file,
                           problem *why)
{
    const count_table *table = request->table;
    if (!table->values || table->genes == 0 || table->genes > MOST_GENES || table->samples == 0 ||
        table->samples > MOST_SAMPLES) {
        return BAD_INPUT(why, IN_FILE(SOURCE),
                         "there must be values for 1 to %d genes and 1 to %d samples", MOST_GENES,
                         MOST_SAMPLES);
    }
    TRY(check_names(memory, "gene", table->gene_names, table->genes, why));
    TRY(check_names(memory, "sample", table->sample_names, table->samples, why));
    const bool has_lengths = request->lengths != NULL;
    const size_t width = has_lengths ? 2 * table->samples : table->samples;
    *file = (count_file){.path = SOURCE,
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
            add_gene(memory, request, gene, file);
        }
    }
    return file->genes > 0 ? STATUS_OK : BAD_INPUT(why, IN_FILE(SOURCE), "no row is a gene");
}
