/* The rows of a table in memory, which io/rows.h declares. */
#include "io/rows.h"

#include "io/counts/count_headings.h"
#include "io/held/labels.h"

#include <math.h>
#include <string.h>

/* For each column, whether its numbers get their text. Those that may name genes always do. */
static const bool *columns_to_spell(arena *memory, const debench_table *table, bool spells_all)
{
    bool *spelled = NEW(memory, bool, table->column_count);
    for (size_t i = 0; i < table->column_count; i++) {
        spelled[i] = spells_all || heading_names_rows(column_heading(&table->columns[i]));
    }
    return spelled;
}

/* Line 0 is the header. `numbers` has room for one in each column. */
static file_row row_of_table(arena *memory, const debench_table *table, size_t line,
                             const bool *spelled, typed_number *numbers)
{
    const size_t width = table->column_count;
    char **fields = NEW(memory, char *, width);
    for (size_t i = 0; i < width; i++) {
        const debench_column *column = &table->columns[i];
        const double number =
            line > 0 && column->numbers ? column->numbers[line - 1] : NOT_AVAILABLE;
        numbers[i].value = number;
        if (line > 0 && column->numbers) {
            const bool is_spelled = spelled[i] || isinf(number);
            fields[i] = numbers[i].text;
            stpcpy(fields[i], isnan(number) ? "NA"
                              : is_spelled  ? text_from_number(memory, number)
                                            : "#");
        } else {
            const char *field = line == 0 ? column_heading(column) : column->texts[line - 1];
            fields[i] = text_copy(memory, line == 0 || (field && *field) ? field : "NA");
        }
    }
    return (file_row){.fields = fields,
                      .count = width,
                      .filled = width,
                      .numbers = numbers,
                      .at = {.file = table->name, .line = line}};
}

status rows_of_table(arena *memory, const debench_table *given, bool spells_numbers, row_list *all,
                     problem *why)
{
    const debench_table table = labels_as_genes(memory, given);
    TRY(table_check(&table, why));
    const size_t width = table.column_count;
    typed_number *numbers = NEW(memory, typed_number, (table.rows + 1) * width);
    const bool *spelled = columns_to_spell(memory, &table, spells_numbers);
    *all = (row_list){NEW(memory, file_row, table.rows + 1), table.rows + 1, width};
    for (size_t line = 0; line < all->count; line++) {
        all->rows[line] = row_of_table(memory, &table, line, spelled, numbers + line * width);
    }
    return STATUS_OK;
}

status rows_stream_table(arena *memory, const debench_table *table, row_visitor visitor,
                         problem *why)
{
    debench_table head = *table;
    head.rows = table->rows < TOP_ROWS ? table->rows : TOP_ROWS;
    row_list top;
    size_t line = 0;
    TRY(rows_of_table(memory, &head, true, &top, why));
    TRY(visitor.start(visitor.context, &top, &line, why));
    typed_number *numbers = NEW(memory, typed_number, table->column_count);
    const bool *spelled = columns_to_spell(memory, table, false);
    status outcome = STATUS_OK;
    for (; line <= table->rows && outcome == STATUS_OK; line++) {
        arena scratch = {0};
        const file_row current = row_of_table(&scratch, table, line, spelled, numbers);
        outcome = visitor.visit(visitor.context, &current, why);
        arena_free(&scratch);
    }
    return outcome;
}
