#include "api/frames.h"

#include "base/system/output.h"
#include "io/tsv.h"

debench_table frame_of_rows(arena *memory, const char *name, const sql_table *source)
{
    frame built = {.memory = memory, .table = {.name = name, .rows = source->rows}};
    for (size_t column = 0; column < source->columns; column++) {
        const char **texts = NEW(memory, const char *, source->rows);
        double *numbers = NEW(memory, double, source->rows);
        bool has_text = false;
        for (size_t i = 0; i < source->rows; i++) {
            const sql_value *field = &sql_row(source, i)[column];
            texts[i] = field->type == SQL_NULL ? NULL : field->text;
            numbers[i] = field->real;
            has_text |= field->type == SQL_TEXT;
        }
        if (has_text) {
            frame_add_texts(&built, source->names[column], texts);
        } else {
            frame_add_numbers(&built, source->names[column], numbers);
        }
    }
    return built.table;
}

/* The first column is text. */
static void write_for_people(arena *memory, const debench_table *table, FILE *file)
{
    double *numbers = NEW(memory, double, table->column_count);
    for (size_t i = 0; i < table->column_count; i++) {
        tsv_write_for_people(file, table->columns[i].name);
        fputc(i + 1 < table->column_count ? '\t' : '\n', file);
    }
    for (size_t line = 0; line < table->rows; line++) {
        tsv_write_for_people(file, table->columns->texts[line]);
        size_t waiting = 0;
        for (size_t i = 1; i < table->column_count; i++) {
            const debench_column *column = &table->columns[i];
            if (column->numbers) {
                numbers[waiting++] = column->numbers[line];
            } else {
                tsv_write_next_numbers(file, numbers, waiting);
                waiting = 0;
                putc_unlocked('\t', file);
                tsv_write_for_people(file, column->texts[line]);
            }
        }
        tsv_write_next_numbers(file, numbers, waiting);
        putc_unlocked('\n', file);
    }
}

status frame_deliver(const request *call, const debench_table *table, problem *why)
{
    const char *path = request_text(call, "output", NULL);
    if (!path) {
        result_add_table(call->result, table);
        return STATUS_OK;
    }
    output *out = NULL;
    TRY(output_open(call->memory, path, &out, why));
    /* By default every 4 kB is a system call. The host's stream would outlive the buffer. */
    if (out->file != context_current()->output) {
        const size_t bytes = 1 << 18;
        setvbuf(out->file, NEW(call->memory, char, bytes), _IOFBF, bytes);
    }
    write_for_people(call->memory, table, out->file);
    return output_close(out, why);
}
