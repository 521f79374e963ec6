#include "reports/plot/distribution_plots.h"

#include "numeric/distributions/special.h"
#include "numeric/order.h"

typedef struct {
    const char *panel, *series, *category;
    double *sorted;
    size_t count;
} sample;

typedef struct {
    sample *items;
    size_t count;
} sample_list;

static sample_list split_rows(arena *memory, const sql_table *rows)
{
    sample_list all = {0};
    for (size_t row = 0; row < rows->rows; row++) {
        const sample key = {sql_field(rows, row, "panel")->text,
                            sql_field(rows, row, "series")->text, sql_field(rows, row, "x")->text,
                            NULL, 0};
        const double number = sql_field(rows, row, "value")->real;
        if (isnan(number)) {
            continue;
        }
        size_t place = all.count;
        while (place > 0 && !(text_equal(all.items[place - 1].panel, key.panel) &&
                              text_equal(all.items[place - 1].series, key.series) &&
                              text_equal(all.items[place - 1].category, key.category))) {
            place--;
        }
        if (place == 0) {
            APPEND(memory, sample, all.items, all.count, key);
            place = all.count;
        }
        APPEND(memory, double, all.items[place - 1].sorted, all.items[place - 1].count, number);
    }
    for (size_t i = 0; i < all.count; i++) {
        sort_numbers(all.items[i].sorted, all.items[i].count);
    }
    return all;
}

static sql_table new_points(arena *memory)
{
    return sql_table_new(memory, (const char *const[]){"panel", "series", "x", "y"}, 4);
}

static void add_point(arena *memory, sql_table *points, const sample *from, double x, double y)
{
    sql_table_add(memory, points,
                  BIND(sql_text(from->panel), sql_text(from->series), sql_real(x), sql_real(y)));
}

static double expected_at(reference_law law, double df, double share)
{
    switch (law) {
    case AGAINST_PVALUES:
        return -log10(share);
    case AGAINST_NORMAL:
        return normal_quantile(share);
    case AGAINST_CHI_SQUARE:
        /* A standard exponential has the quantile -log(1 - share). */
        return 2 * gamma_match_quantile(-log1p(-share), 1, df / 2);
    case AGAINST_UNIFORM:
        break;
    }
    return share;
}

sql_table quantile_points(arena *memory, const sql_table *rows, reference_law law, double df)
{
    const sample_list all = split_rows(memory, rows);
    sql_table points = new_points(memory);
    for (size_t one_index = 0; one_index < all.count; one_index++) {
        const sample *one = &all.items[one_index];
        for (size_t i = 0; i < one->count; i++) {
            const double seen =
                law == AGAINST_PVALUES ? -log10(fmax(one->sorted[i], 1e-300)) : one->sorted[i];
            add_point(memory, &points, one,
                      expected_at(law, df, ((double)i + 0.5) / (double)one->count), seen);
        }
    }
    return points;
}

sql_table step_points(arena *memory, const sql_table *rows)
{
    const sample_list all = split_rows(memory, rows);
    sql_table points = new_points(memory);
    for (size_t one_index = 0; one_index < all.count; one_index++) {
        const sample *one = &all.items[one_index];
        /* Steps finer than this would not show. */
        const size_t stride = 1 + one->count / 500;
        for (size_t begin = 0; begin < one->count; begin += stride) {
            const size_t end = begin + stride < one->count ? begin + stride : one->count;
            add_point(memory, &points, one, one->sorted[begin], (double)begin / (double)one->count);
            add_point(memory, &points, one, one->sorted[end - 1], (double)end / (double)one->count);
        }
    }
    return points;
}

static sql_value quantile_field(const sample *from, double share)
{
    const double between = quantile_of_sorted(from->sorted, from->count, share);
    /* Nothing lies between a number and an infinite one. */
    return sql_real(isnan(between) ? from->sorted[lround(share * (double)(from->count - 1))]
                                   : between);
}

sql_table box_points(arena *memory, const sql_table *rows)
{
    const sample_list all = split_rows(memory, rows);
    name_set seen = {0};
    sql_table points = sql_table_new(
        memory,
        (const char *const[]){"panel", "series", "x", "tick", "least", "low", "y", "high", "most"},
        9);
    for (size_t one_index = 0; one_index < all.count; one_index++) {
        const sample *one = &all.items[one_index];
        sql_table_add(memory, &points,
                      BIND(sql_text(one->panel), sql_text(one->series),
                           sql_size(1 + name_set_add(memory, &seen, one->category)),
                           sql_text(one->category), quantile_field(one, 0),
                           quantile_field(one, 0.25), quantile_field(one, 0.5),
                           quantile_field(one, 0.75), quantile_field(one, 1)));
    }
    return points;
}

sql_table bin_points(arena *memory, const sql_table *rows, size_t bins, const figure_axis *axis)
{
    const sample_list all = split_rows(memory, rows);
    double low = axis->is_fixed ? axis->low : HUGE_VAL;
    double high = axis->is_fixed ? axis->high : -HUGE_VAL;
    for (size_t i = 0; i < all.count && !axis->is_fixed; i++) {
        for (size_t rank = 0; rank < all.items[i].count; rank++) {
            const double number = all.items[i].sorted[rank];
            low = isfinite(number) ? fmin(low, number) : low;
            high = isfinite(number) ? fmax(high, number) : high;
        }
    }
    if (low > high) {
        low = high = 0;
    }
    const double width = high > low ? (high - low) / (double)bins : 1;
    sql_table points = new_points(memory);
    for (size_t one_index = 0; one_index < all.count; one_index++) {
        const sample *one = &all.items[one_index];
        double *counts = NEW(memory, double, bins);
        double below = 0;
        double above = 0;
        for (const double *x = one->sorted; x < one->sorted + one->count; x++) {
            below += *x < low;
            above += *x > high;
            if (*x >= low && *x <= high) {
                counts[(size_t)fmin((*x - low) / width, (double)bins - 1)]++;
            }
        }
        for (size_t bin = 0; bin < bins; bin++) {
            add_point(memory, &points, one, low + ((double)bin + 0.5) * width, counts[bin]);
        }
        if (below > 0) {
            add_point(memory, &points, one, -HUGE_VAL, below);
        }
        if (above > 0) {
            add_point(memory, &points, one, HUGE_VAL, above);
        }
    }
    return points;
}

sql_table named_points(arena *memory, const sql_table *rows, bool names_y)
{
    static const char *const names[] = {"panel", "series", "low", "high", "mark",  "value",
                                        "tick",  "label",  "x",   "y",    "hollow"};
    sql_table points = sql_table_new(memory, names, COUNT_OF(names));
    name_set across = {0};
    name_set down = {0};
    for (size_t row = 0; row < rows->rows; row++) {
        const sql_value *panel = sql_field(rows, row, "panel");
        const bool starts_panel =
            row > 0 && !text_equal(panel->text, sql_field(rows, row - 1, "panel")->text);
        /* Each panel of a heat map is a picture with axes of its own. */
        if (names_y && starts_panel) {
            across = down = (name_set){0};
        }
        const sql_value *x = sql_field(rows, row, "x");
        const sql_value *y = sql_field(rows, row, "y");
        const sql_value tick = sql_text(x->text);
        const sql_value label = sql_text(names_y ? y->text : "");
        const sql_value placed_x = sql_size(1 + name_set_add(memory, &across, x->text));
        const sql_value placed_y =
            names_y ? sql_size(1 + name_set_add(memory, &down, y->text)) : *y;
        sql_table_add(memory, &points,
                      BIND(*panel, *sql_field(rows, row, "series"), *sql_field(rows, row, "low"),
                           *sql_field(rows, row, "high"), *sql_field(rows, row, "mark"),
                           *sql_field(rows, row, "value"), tick, label, placed_x, placed_y,
                           *sql_field(rows, row, "hollow")));
    }
    return points;
}
