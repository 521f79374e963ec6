#include "analysis/enrichment/result_table.h"

#include "data/identifiers.h"
#include "io/sheet_file.h"

/* Cuffdiff gives a p-value of 1 to the genes that it did not test. */
static void leave_out_untested(arena *memory, sheet *table)
{
    static const char *const untested[] = {"NOTEST", "LOWDATA", "HIDATA", "FAIL", NULL};
    const size_t column = sheet_column(table, "status");
    size_t *rows = NEW(memory, size_t, table->rows);
    size_t count = 0;
    for (size_t i = 0; i < table->rows; i++) {
        if (column == table->columns || !text_is_among(sheet_cell(table, i, column), untested)) {
            rows[count++] = i;
        }
    }
    if (count < table->rows) {
        notice("%s: left out %zu genes whose status says that they were not tested", table->path,
               table->rows - count);
        *table = sheet_select(memory, table, rows, count);
    }
}

/* How many different rows there are, by three columns that need not differ. */
static size_t count_distinct(const sheet *table, size_t first, size_t second, size_t third)
{
    arena scratch = {0};
    identifier_table seen = {.memory = &scratch};
    for (size_t i = 0; i < table->rows; i++) {
        identifiers_add(&seen, identifier_of(text_format(
                                   &scratch, "%s\t%s\t%s", sheet_cell(table, i, first),
                                   sheet_cell(table, i, second), sheet_cell(table, i, third))));
    }
    arena_free(&scratch);
    return seen.count;
}

/* The genes then recur, but only once under each of a few labels. A label is in one column, such as
 * a cluster, or in two neighbours that name the groups. */
static status refuse_several_comparisons(const sheet *table, problem *why)
{
    const size_t key = table->key;
    const bool genes_recur = 10 * count_distinct(table, key, key, key) <= 9 * table->rows;
    for (size_t reach = 0; genes_recur && reach <= 1; reach++) {
        for (size_t first = 0, last = reach; last < table->columns; first++, last++) {
            const size_t labels = count_distinct(table, first, last, last);
            if (10 * labels <= table->rows &&
                count_distinct(table, first, last, key) == table->rows) {
                return BAD_INPUT(why, IN_FILE(table->path),
                                 "by its column '%s', it holds %zu comparisons of the same genes; "
                                 "give the rows of one at a time",
                                 table->column_names[last], labels);
            }
        }
    }
    return STATUS_OK;
}

status result_table_from_rows(arena *memory, const row_list *rows, sheet *table, problem *why)
{
    static const char *const key_names[] = {"gene", "gene_id", NULL};
    const sheet_clues clues = {
        .key_names = key_names, .may_lack_header = rows->width == 2, .has_totals = true};
    TRY(sheet_from_rows(memory, rows, clues, table, why));
    sheet_tell_left_out(table);
    TRY(sheet_check_names(table, why));
    TRY(refuse_several_comparisons(table, why));
    leave_out_untested(memory, table);
    return STATUS_OK;
}
