#include "io/result_columns.h"

#include "data/field.h"
#include "io/counts/count_headings.h"

#include <fnmatch.h>

bool result_field_read(const sheet *table, const char *field, double *number)
{
    *number = NOT_AVAILABLE;
    if (text_equal_ignoring_case(field + (*field == '-'), "inf")) {
        *number = *field == '-' ? -HUGE_VAL : HUGE_VAL;
        return true;
    }
    /* C's printf gives some NaNs a sign. */
    return field_is_missing(field) || text_equal(field, "-nan") ||
           sheet_number(table, field, number);
}

status result_column_read(arena *memory, const sheet *table, size_t column, double **values,
                          problem *why)
{
    double *read = NEW(memory, double, table->rows);
    for (size_t i = 0; i < table->rows; i++) {
        const char *field = sheet_field(table, i, column);
        if (!result_field_read(table, field, &read[i])) {
            return BAD_INPUT(why, sheet_origin(table, i), "the %s of '%s' is '%s', not a number",
                             table->column_names[column], sheet_name(table, i), field);
        }
    }
    *values = read;
    return STATUS_OK;
}

bool result_heading_is(const char *heading, const standard_column *wanted)
{
    bool is_known = heading_find(heading, &wanted->name, 1) == 0;
    for (const char *const *name = wanted->other_names; name && *name; name++) {
        is_known |= **name && heading_find(heading, name, 1) == 0;
    }
    return is_known;
}

static bool matches_any(const char *heading, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, heading, FNM_CASEFOLD) != 0) {
        patterns++;
    }
    return *patterns != NULL;
}

change_kind result_heading_change(const char *heading)
{
    static const char *const logs[] = {"*log*fc*", "*log*fold*", "*log*ratio*", "ln*fc",
                                       "lfc*",     "*[._ ]lfc",  NULL};
    static const char *const differences[] = {"avg_diff", "coef",   "coefficient", "beta",
                                              "estimate", "effect", "effect?size", NULL};
    static const char *const ratios[] = {"*fold*change*", "fold",   "fc", "*[._ ]fc",
                                         "postfc",        "realfc", NULL};
    /* sleuth's and NOISeq's. limma's B is no effect. */
    const bool is_letter = text_equal(heading, "b") || text_equal(heading, "M");
    if (is_letter || matches_any(heading, logs) || matches_any(heading, differences)) {
        return CHANGE_DIFFERENCE;
    }
    return matches_any(heading, ratios) ? CHANGE_RATIO : CHANGE_NONE;
}

status result_column_find(const sheet *table, const standard_column *wanted, size_t *column,
                          problem *why)
{
    *column = sheet_column(table, wanted->name);
    if (*column < table->columns) {
        return STATUS_OK;
    }
    *column = heading_find(wanted->name, table->column_names, table->columns);
    for (const char *const *name = wanted->other_names; name && *name; name++) {
        if (!**name && *column < table->columns) {
            break;
        }
        const size_t found =
            **name ? heading_find(*name, table->column_names, table->columns) : table->columns;
        if (found == table->columns) {
            continue;
        }
        if (*column < table->columns) {
            return BAD_INPUT(why, IN_FILE(table->path),
                             "both '%s' and '%s' could be its %s; give the right one that name",
                             table->column_names[*column], table->column_names[found],
                             wanted->name);
        }
        *column = found;
    }
    return STATUS_OK;
}

status result_column_read_standard(arena *memory, const sheet *table, size_t wanted,
                                   double **values, problem *why)
{
    size_t column = 0;
    double *read = NULL;
    *values = NULL;
    TRY(result_column_find(table, &standard_columns[wanted], &column, why));
    if (column == table->columns) {
        return STATUS_OK;
    }
    TRY(result_column_read(memory, table, column, &read, why));
    for (size_t i = 0; standard_columns[wanted].is_probability && i < table->rows; i++) {
        if (read[i] < 0 || read[i] > 1) {
            return BAD_INPUT(why, sheet_origin(table, i), "the %s of '%s' is %g, not from 0 to 1",
                             table->column_names[column], sheet_name(table, i), read[i]);
        }
    }
    *values = all_missing(read, table->rows) ? NULL : read;
    return STATUS_OK;
}
