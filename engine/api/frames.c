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
    tsv_write_table(out->file, table, tsv_write_for_people);
    return output_close(out, why);
}
