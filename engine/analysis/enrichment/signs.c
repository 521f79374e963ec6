#include "analysis/enrichment/signs.h"

#include "io/result_columns.h"
#include "numeric/order.h"

#include <gsl/gsl_statistics_double.h>

static bool has_sign(const double *values, size_t count, double sign)
{
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found |= sign * values[i] > 0;
    }
    return found;
}

void ratios_to_logs(const char *heading, double *values, size_t count)
{
    /* Some tools write a halving as -2. */
    if (result_heading_change(heading) == CHANGE_RATIO && !has_sign(values, count, -1)) {
        for (size_t i = 0; i < count; i++) {
            values[i] = log2(values[i]);
        }
    }
}

/* For both signs of `first`. A shrunken estimate near 0 may cross it, so nine in ten will do. */
static bool signs_agree(const double *first, const double *second, size_t count)
{
    size_t compared[2] = {0};
    size_t agreeing[2] = {0};
    for (size_t i = 0; i < count; i++) {
        const double product = first[i] * second[i];
        compared[first[i] > 0] += product > 0 || product < 0;
        agreeing[first[i] > 0] += product > 0;
    }
    return agreeing[0] > 0 && agreeing[1] > 0 && 10 * agreeing[0] >= 9 * compared[0] &&
           10 * agreeing[1] >= 9 * compared[1];
}

static double strength_of(const table_bearings *bearings, size_t row)
{
    if (bearings->strengths) {
        return bearings->strengths[row];
    }
    return bearings->changes ? fabs(bearings->changes[row]) : NOT_AVAILABLE;
}

/* The rank correlation of the negative values with their genes' strengths. It is 0 unless it is
 * three standard errors from that. */
static double trend_below_zero(const table_bearings *bearings, const double *values)
{
    arena scratch = {0};
    double *negative = NEW(&scratch, double, bearings->rows);
    double *strengths = NEW(&scratch, double, bearings->rows);
    size_t count = 0;
    for (size_t i = 0; i < bearings->rows; i++) {
        if (values[i] < 0 && !isnan(strength_of(bearings, i))) {
            negative[count] = values[i];
            strengths[count++] = strength_of(bearings, i);
        }
    }
    const double trend =
        count < 2 ? 0
                  : gsl_stats_correlation(ranks_of(&scratch, negative, count), 1,
                                          ranks_of(&scratch, strengths, count), 1, count);
    arena_free(&scratch);
    return trend * trend * (double)count > 9 ? trend : 0;
}

sign_meaning sign_meaning_of(const table_bearings *bearings, const char *heading,
                             const double *values)
{
    if (!has_sign(values, bearings->rows, -1)) {
        return SIGN_ABSENT;
    }
    if (result_heading_change(heading) != CHANGE_NONE ||
        (bearings->changes && signs_agree(values, bearings->changes, bearings->rows))) {
        return SIGN_OF_DIRECTION;
    }
    const double clear_trend = 0.3;
    const double trend = trend_below_zero(bearings, values);
    if (fabs(trend) > clear_trend) {
        return trend < 0 ? SIGN_OF_DIRECTION : SIGN_OF_DOUBT;
    }
    return text_equal(heading, "B") ? SIGN_OF_DOUBT : SIGN_UNCLEAR;
}

/* NULL unless the column has numbers for both rises and falls. */
static const double *read_two_sided(arena *memory, const sheet *table, size_t column)
{
    double *values = NULL;
    problem ignored;
    if (column == table->key ||
        result_column_read(memory, table, column, &values, &ignored) != STATUS_OK) {
        return NULL;
    }
    ratios_to_logs(table->column_names[column], values, table->rows);
    return has_sign(values, table->rows, -1) && has_sign(values, table->rows, 1) ? values : NULL;
}

/* Looks among the effects, or else the other columns, and returns whether it found any. Several
 * that disagree are of several coefficients, and give no one direction. */
static bool find_changes(arena *memory, const sheet *table, bool among_effects,
                         table_bearings *bearings)
{
    const double trend_of_statistic = -0.9;
    for (size_t column = 0; column < table->columns; column++) {
        const char *heading = table->column_names[column];
        const bool is_effect = result_heading_change(heading) != CHANGE_NONE;
        const double *values =
            is_effect == among_effects ? read_two_sided(memory, table, column) : NULL;
        if (!values || (!is_effect && trend_below_zero(bearings, values) > trend_of_statistic)) {
            continue;
        }
        if (!bearings->changes) {
            bearings->changes = values;
            bearings->changes_heading = heading;
        } else if (!signs_agree(values, bearings->changes, table->rows)) {
            bearings->changes = NULL;
            return true;
        }
    }
    return bearings->changes != NULL;
}

/* NULL if the table has no usable p-values, which a test of another column does not need. */
static const double *read_strengths(arena *memory, const sheet *table)
{
    static const size_t wanted[] = {COLUMN_pvalue, COLUMN_padj};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        double *values = NULL;
        problem ignored;
        if (result_column_read_standard(memory, table, wanted[i], &values, &ignored) == STATUS_OK &&
            values) {
            for (size_t row = 0; row < table->rows; row++) {
                values[row] = -values[row];
            }
            return values;
        }
    }
    return NULL;
}

status bearings_read(arena *memory, const sheet *table, table_bearings *bearings, problem *why)
{
    double *log2fc = NULL;
    TRY(result_column_read_standard(memory, table, COLUMN_log2fc, &log2fc, why));
    *bearings = (table_bearings){table->rows, log2fc, "log2fc", read_strengths(memory, table)};
    if (!log2fc && !find_changes(memory, table, true, bearings)) {
        find_changes(memory, table, false, bearings);
    }
    return STATUS_OK;
}
