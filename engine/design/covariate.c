#include "design/covariate.h"

#include "data/field.h"
#include "design/formula.h"
#include "design/slips.h"
#include "numeric/order.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Letter case is ignored, as in R under most locales: "control" comes before "Treated". */
static int compare_levels(const void *first, const void *second)
{
    return strcasecmp(*(const char *const *)first, *(const char *const *)second);
}

/* Beside a wild type, "null" is a genotype. */
static bool has_wild_type(const sheet *samples, size_t column)
{
    bool found = false;
    for (size_t i = 0; i < samples->rows && !found; i++) {
        const char *field = sheet_field(samples, i, column);
        found = strncasecmp(field, "wt", 2) == 0 || strncasecmp(field, "wild", 4) == 0;
    }
    return found;
}

static status find_complete_column(arena *memory, const sheet *samples, const char *name, origin at,
                                   size_t *column, problem *why)
{
    TRY(sheet_find_column(memory, samples, name, at, column, why));
    for (size_t i = 0; i < samples->rows; i++) {
        const char *field = sheet_field(samples, i, *column);
        if (field_is_missing(field) &&
            !(text_equal(field, "null") && has_wild_type(samples, *column))) {
            const char *mark = text_format(
                memory, ": '%s' marks a missing one, so a level needs another name", field);
            return BAD_INPUT(why, sheet_origin(samples, i), "sample '%s' has no value for '%s'%s",
                             sheet_name(samples, i), name,
                             *field && !text_equal(field, "NA") ? mark : "");
        }
    }
    return STATUS_OK;
}

static void move_level(covariate *factor, size_t from, size_t to)
{
    const char *moved = factor->level_names[from];
    memmove(factor->level_names + to + 1, factor->level_names + to, (from - to) * sizeof(char *));
    factor->level_names[to] = moved;
}

/* A declared level that no sample has is passed over. */
static void follow_declared_order(covariate *factor, const char *const *declared)
{
    size_t placed = 0;
    for (const char *const *level = declared; level && *level; level++) {
        const size_t position = text_find(*level, factor->level_names, factor->levels);
        if (position >= placed && position < factor->levels) {
            move_level(factor, position, placed++);
        }
    }
}

/* Of pointers to places in one array of fields. Equal fields keep their order. */
static int compare_fields(const void *first, const void *second)
{
    const char *const *one = *(const char *const *const *)first;
    const char *const *other = *(const char *const *const *)second;
    const int order = compare_levels(one, other);
    return order ? order : (one > other) - (one < other);
}

/* Levels that are all numbers rise with them, as in R. */
static status order_by_number(arena *memory, const sheet *samples, covariate *factor, problem *why)
{
    const char **names = COPY(memory, const char *, factor->level_names, factor->levels);
    double *numbers = NEW(memory, double, factor->levels);
    for (size_t level = 0; level < factor->levels; level++) {
        if (!sheet_number(samples, names[level], &numbers[level])) {
            return STATUS_OK;
        }
    }
    const size_t *rising = order_of(memory, numbers, factor->levels);
    for (size_t level = 0; level < factor->levels; level++) {
        const double number = numbers[rising[level]];
        factor->level_names[level] = names[rising[level]];
        if (level > 0 && number == numbers[rising[level - 1]] && fabs(number) < 0x1p53) {
            return BAD_INPUT(why, IN_FILE(samples->path),
                             "'%s' has both '%s' and '%s', which are one number; write them alike, "
                             "or if they are two levels, start them with a letter",
                             factor->name, factor->level_names[level - 1],
                             factor->level_names[level]);
        }
    }
    return STATUS_OK;
}

/* Levels that differ only in letter case are far more often a slip than two conditions. */
static status list_levels(arena *memory, const sheet *samples, size_t column, covariate *factor,
                          problem *why)
{
    const char **fields = NEW(memory, const char *, samples->rows);
    const char ***sorted = NEW(memory, const char **, samples->rows);
    for (size_t i = 0; i < samples->rows; i++) {
        fields[i] = sheet_field(samples, i, column);
        sorted[i] = &fields[i];
    }
    qsort(sorted, samples->rows, sizeof *sorted, compare_fields);
    factor->level_names = NEW(memory, const char *, samples->rows);
    const char *level = NULL;
    for (size_t place = 0; place < samples->rows; place++) {
        const char *field = *sorted[place];
        if (!level || compare_levels(&field, &level) != 0) {
            level = factor->level_names[factor->levels++] = field;
        } else if (!text_equal(field, level)) {
            return BAD_INPUT(why, sheet_origin(samples, (size_t)(sorted[place] - fields)),
                             "'%s' has both '%s' and '%s', which differ only in letter case",
                             factor->name, level, field);
        }
    }
    const char *const *declared = sheet_levels(samples, column);
    follow_declared_order(factor, declared);
    return declared ? STATUS_OK : order_by_number(memory, samples, factor, why);
}

static status find_level(arena *memory, const covariate *factor, const char *level, origin at,
                         size_t *position, problem *why)
{
    *position = text_find_ignoring_case(level, factor->level_names, factor->levels);
    if (*position < factor->levels) {
        return STATUS_OK;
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
        move_level(factor, position, 0);
    }
    size_t *level_of = NEW(memory, size_t, samples->rows);
    size_t *level_sizes = NEW(memory, size_t, factor->levels);
    const name_index by_name = name_index_new(memory, factor->level_names, factor->levels);
    for (size_t i = 0; i < samples->rows; i++) {
        const size_t *level = NULL;
        name_index_find(&by_name, sheet_field(samples, i, column), &level);
        level_of[i] = *level;
        level_sizes[level_of[i]]++;
    }
    factor->level_of = level_of;
    factor->level_sizes = level_sizes;
    return STATUS_OK;
}

status covariate_read_numbers(arena *memory, const sheet *samples, const char *name, origin at,
                              covariate *numbers, problem *why)
{
    size_t column = 0;
    TRY(find_complete_column(memory, samples, name, at, &column, why));
    double *values = NEW(memory, double, samples->rows);
    for (size_t i = 0; i < samples->rows; i++) {
        const char *field = sheet_field(samples, i, column);
        if (!sheet_number(samples, field, &values[i])) {
            return BAD_INPUT(why, sheet_origin(samples, i), "'%s' in column '%s' is not a number",
                             field, name);
        }
    }
    *numbers = (covariate){.name = name, .values = values};
    return STATUS_OK;
}

static status refuse_measurements(arena *memory, const sheet *samples, const covariate *factor,
                                  origin at, problem *why)
{
    if (sheet_levels(samples, sheet_column(samples, factor->name))) {
        return STATUS_OK;
    }
    const char *sign = NULL;
    for (size_t level = 0; level < factor->levels; level++) {
        const char *field = factor->level_names[level];
        double number = 0;
        if (!sheet_number(samples, field, &number)) {
            return STATUS_OK;
        }
        if (!sign && number != floor(number)) {
            sign = text_format(memory, "%s is not whole", field);
        } else if (!sign && factor->level_sizes[level] == 1) {
            sign = text_format(memory, "only one sample has %s", field);
        }
    }
    if (!sign) {
        return STATUS_OK;
    }
    const char *written = formula_quote(memory, factor->name);
    return BAD_INPUT(
        why, at,
        "'%s' holds numbers that may be measurements or labels (%s); in the design, "
        "write numeric(%s) to fit a slope, or factor(%s) to fit its %zu values as levels",
        factor->name, sign, written, written, factor->levels);
}

static status refuse_slip(const sheet *samples, size_t row, const char *column, const char *level,
                          const char *remedy, problem *why)
{
    const char *field = sheet_field(samples, row, sheet_column(samples, column));
    return names_differ_by_a_slip(field, level)
               ? BAD_INPUT(why, sheet_origin(samples, row),
                           "only sample '%s' has %s = '%s', which looks like a slip for '%s'; "
                           "correct it, or if it is a level of its own, %s",
                           sheet_name(samples, row), column, field, level, remedy)
               : STATUS_OK;
}

static status refuse_slips(const sheet *samples, const covariate *factor, const char *remedy,
                           problem *why)
{
    for (size_t i = 0; i < samples->rows; i++) {
        const bool is_alone = factor->level_sizes[factor->level_of[i]] == 1;
        const char *own = factor->level_names[factor->level_of[i]];
        if (is_alone && text_is_among(own, (const char *const[]){"-", "--", "None", NULL})) {
            return BAD_INPUT(why, sheet_origin(samples, i),
                             "only sample '%s' has %s = '%s', which looks like a missing value; "
                             "fill it in, or if it is a level, %s",
                             sheet_name(samples, i), factor->name, own, remedy);
        }
        for (size_t level = 0; is_alone && level < factor->levels; level++) {
            TRY(refuse_slip(samples, i, factor->name, factor->level_names[level], remedy, why));
        }
    }
    return STATUS_OK;
}

status covariate_refuse_doubtful(arena *memory, const sheet *samples, const covariate *factor,
                                 origin at, problem *why)
{
    TRY(refuse_measurements(memory, samples, factor, at, why));
    return refuse_slips(
        samples, factor,
        text_format(memory, "write factor(%s) in the design", formula_quote(memory, factor->name)),
        why);
}

#define RENAME "give it a clearer name"

status covariate_refuse_slips(const sheet *samples, const covariate *factor, problem *why)
{
    return refuse_slips(samples, factor, RENAME, why);
}

char *covariate_describe(arena *memory, const covariate *described, size_t samples)
{
    enum {
        MOST_LISTED = 8
    };
    if (described->values) {
        return text_format(memory, "%s: numeric, from %g to %g", described->name,
                           gsl_stats_min(described->values, 1, samples),
                           gsl_stats_max(described->values, 1, samples));
    }
    const size_t *sizes = described->level_sizes;
    const size_t listed = described->levels <= MOST_LISTED ? described->levels : MOST_LISTED / 2;
    text words = text_start(memory);
    text_add_format(&words, "%s: %s (baseline, %zu sample%s)", described->name,
                    described->level_names[0], sizes[0], sizes[0] == 1 ? "" : "s");
    for (size_t level = 1; level < listed; level++) {
        text_add_format(&words, ", %s (%zu)", described->level_names[level], sizes[level]);
    }
    if (listed < described->levels) {
        text_add_format(&words, " and %zu more levels", described->levels - listed);
    }
    return words.chars;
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
    const name_index by_field = sheet_index(memory, samples, column);
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        const char *field = sheet_field(samples, rows[i], column);
        const size_t *same = NULL;
        if (text_equal(field, factor.level_names[position])) {
            rows[kept++] = rows[i];
        } else if (name_index_find(&by_field, field, &same) == 1) {
            TRY(refuse_slip(samples, rows[i], name, factor.level_names[position], RENAME, why));
        }
    }
    *count = kept;
    return STATUS_OK;
}
