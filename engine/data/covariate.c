#include "data/covariate.h"

#include "data/rows.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Letter case is ignored, as in R under most locales: "control" comes before "Treated". */
static int compare_levels(const void *first, const void *second)
{
    return strcasecmp(*(const char *const *)first, *(const char *const *)second);
}

static status find_complete_column(arena *memory, const sheet *samples, const char *name, origin at,
                                   size_t *column, problem *why)
{
    TRY(sheet_find_column(memory, samples, name, at, column, why));
    for (size_t i = 0; i < samples->rows; i++) {
        if (cell_is_missing(sheet_cell(samples, i, *column))) {
            return BAD_INPUT(why, sheet_origin(samples, i), "sample '%s' has no value for '%s'",
                             sheet_name(samples, i), name);
        }
    }
    return STATUS_OK;
}

/* Levels that differ only in letter case are far more often a slip than two conditions. */
static status list_levels(arena *memory, const sheet *samples, size_t column, covariate *factor,
                          problem *why)
{
    factor->level_names = NEW(memory, const char *, samples->rows);
    for (size_t i = 0; i < samples->rows; i++) {
        const char *cell = sheet_cell(samples, i, column);
        size_t level = 0;
        while (level < factor->levels && compare_levels(&cell, &factor->level_names[level]) != 0) {
            level++;
        }
        if (level == factor->levels) {
            factor->level_names[factor->levels++] = cell;
        } else if (!text_equal(cell, factor->level_names[level])) {
            return BAD_INPUT(why, sheet_origin(samples, i),
                             "'%s' has both '%s' and '%s', which differ only in letter case",
                             factor->name, factor->level_names[level], cell);
        }
    }
    qsort(factor->level_names, factor->levels, sizeof(char *), compare_levels);
    return STATUS_OK;
}

static status find_level(arena *memory, const covariate *factor, const char *level, origin at,
                         size_t *position, problem *why)
{
    for (*position = 0; *position < factor->levels; ++*position) {
        if (compare_levels(&level, &factor->level_names[*position]) == 0) {
            return STATUS_OK;
        }
    }
    return BAD_INPUT(why, at, "no sample has %s = '%s'; %s", factor->name, level,
                     text_suggest(memory, level, factor->level_names, factor->levels));
}

status covariate_read_factor(arena *memory, const sheet *samples, const char *name,
                             const char *baseline, origin at, covariate *factor, problem *why)
{
    size_t column = 0;
    TRY(find_complete_column(memory, samples, name, at, &column, why));
    *factor = (covariate){.name = name};
    TRY(list_levels(memory, samples, column, factor, why));
    if (factor->levels < 2) {
        return BAD_INPUT(why, at, "every sample has %s = '%s', so there is nothing to compare",
                         name, factor->level_names[0]);
    }
    if (baseline) {
        size_t position = 0;
        TRY(find_level(memory, factor, baseline, at, &position, why));
        const char *chosen = factor->level_names[position];
        memmove(factor->level_names + 1, factor->level_names, position * sizeof(char *));
        factor->level_names[0] = chosen;
    }
    size_t *level_of = NEW(memory, size_t, samples->rows);
    for (size_t i = 0; i < samples->rows; i++) {
        level_of[i] =
            text_find(sheet_cell(samples, i, column), factor->level_names, factor->levels);
    }
    factor->level_of = level_of;
    return STATUS_OK;
}

status covariate_read_numbers(arena *memory, const sheet *samples, const char *name, origin at,
                              covariate *numbers, problem *why)
{
    size_t column = 0;
    TRY(find_complete_column(memory, samples, name, at, &column, why));
    double *values = NEW(memory, double, samples->rows);
    for (size_t i = 0; i < samples->rows; i++) {
        const char *cell = sheet_cell(samples, i, column);
        if (!cell_to_number(cell, samples->decimal_commas, &values[i])) {
            return BAD_INPUT(why, sheet_origin(samples, i), "'%s' in column '%s' is not a number",
                             cell, name);
        }
    }
    *numbers = (covariate){.name = name, .values = values};
    return STATUS_OK;
}

status covariate_keep_level(arena *memory, const sheet *samples, const char *name,
                            const char *level, origin at, size_t *rows, size_t *count, problem *why)
{
    size_t column = 0;
    size_t position = 0;
    covariate factor = {.name = name};
    TRY(sheet_find_column(memory, samples, name, at, &column, why));
    TRY(list_levels(memory, samples, column, &factor, why));
    TRY(find_level(memory, &factor, level, at, &position, why));
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        if (text_equal(sheet_cell(samples, rows[i], column), factor.level_names[position])) {
            rows[kept++] = rows[i];
        }
    }
    *count = kept;
    return STATUS_OK;
}
