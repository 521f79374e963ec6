#include "io/study_files.h"

#include "io/tsv.h"
#include "io/writers.h"

/* `next` starts as zeros, and holds the place in each column. */
static void matrix_write(const design *model, const char *const *sample_names, FILE *file,
                         size_t *next)
{
    fputs("sample\t", file);
    tsv_write_row(file, model->column_names, model->columns);
    for (size_t i = 0; i < model->samples; i++) {
        tsv_write_text(file, sample_names[i]);
        for (size_t j = 0; j < model->columns; j++) {
            const sparse_column *column = &model->matrix.columns[j];
            const bool is_held = next[j] < column->count && column->samples[next[j]] == i;
            tsv_write_next_number(file, is_held ? column->values[next[j]++] : 0);
        }
        fputc('\n', file);
    }
}

status study_files_write_tables(output_folder *folder, const char *prefix,
                                const count_table *counts, const sheet *samples, problem *why)
{
    const char *counts_name = text_format(folder->memory, "%s" COUNTS_FILE, prefix);
    const char *samples_name = text_format(folder->memory, "%s" SAMPLES_FILE, prefix);
    output *out = NULL;
    TRY(output_folder_start(folder, counts_name, &out, why));
    counts_write(counts, out->file);
    TRY(output_folder_finish(folder, counts_name, out, why));
    TRY(output_folder_start(folder, samples_name, &out, why));
    sheet_write(samples, out->file);
    return output_folder_finish(folder, samples_name, out, why);
}

status study_files_write(output_folder *folder, const count_table *counts, const sheet *samples,
                         const design *model, problem *why)
{
    const sheet renamed = sheet_named_as(folder->memory, samples, counts->sample_names);
    output *out = NULL;
    TRY(study_files_write_tables(folder, "", counts, &renamed, why));
    TRY(output_folder_start(folder, MATRIX_FILE, &out, why));
    matrix_write(model, counts->sample_names, out->file,
                 NEW(folder->memory, size_t, model->columns));
    return output_folder_finish(folder, MATRIX_FILE, out, why);
}
