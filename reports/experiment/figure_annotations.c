#include "reports/experiment/figure_annotations.h"

#include "numeric/distributions/special.h"
#include "numeric/order.h"

#include <gsl/gsl_statistics_double.h>

/* No rows, if the key is not given. */
static status ask(arena *memory, database *db, const option *query, sql_table *rows, problem *why)
{
    *rows = (sql_table){0};
    if (query->given) {
        TRY_AT(why, query->at, database_ask(memory, db, query->text, rows, why));
    }
    return STATUS_OK;
}

static status read_guides(arena *memory, database *db, const option *query, figure *spec,
                          problem *why)
{
    static const char *const strokes[] = {[STROKE_DASHED] = "dashed",
                                          [STROKE_DOTTED] = "dotted",
                                          [STROKE_SOLID] = "solid",
                                          [STROKE_NONE] = "none"};
    sql_table rows;
    TRY(ask(memory, db, query, &rows, why));
    figure_guide *guides = NEW(memory, figure_guide, rows.rows);
    for (size_t row = 0; row < rows.rows; row++) {
        const char *named = sql_field(&rows, row, "stroke")->text;
        const size_t stroke = *named ? text_find(named, strokes, COUNT_OF(strokes)) : STROKE_DASHED;
        if (stroke == COUNT_OF(strokes)) {
            return BAD_INPUT(why, query->at, "a stroke is one of %s, not '%s'",
                             text_join(memory, strokes, COUNT_OF(strokes), ", "), named);
        }
        guides[row] = (figure_guide){.x = sql_field(&rows, row, "x")->real,
                                     .y = sql_field(&rows, row, "y")->real,
                                     .label = sql_field(&rows, row, "label")->text,
                                     .panel = sql_field(&rows, row, "panel")->text,
                                     .stroke = (guide_stroke)stroke};
    }
    spec->guides = guides;
    spec->guide_count = rows.rows;
    return STATUS_OK;
}

static status read_notes(arena *memory, database *db, const option *query, figure *spec,
                         problem *why)
{
    sql_table rows;
    TRY(ask(memory, db, query, &rows, why));
    figure_note *notes = NEW(memory, figure_note, rows.rows);
    for (size_t row = 0; row < rows.rows; row++) {
        notes[row] = (figure_note){.panel = sql_field(&rows, row, "panel")->text,
                                   .series = sql_field(&rows, row, "series")->text,
                                   .words = sql_field(&rows, row, "note")->text};
    }
    spec->notes = notes;
    spec->note_count = rows.rows;
    return STATUS_OK;
}

static void read_colours(arena *memory, const option *map, figure *spec)
{
    spec->colour_count = map->given ? map->written->count : 0;
    figure_colour *colours = NEW(memory, figure_colour, spec->colour_count);
    for (size_t i = 0; i < spec->colour_count; i++) {
        const value_entry *chosen = &map->written->entries[i];
        colours[i] = (figure_colour){chosen->key->text, chosen->item->text};
    }
    spec->colours = colours;
}

status annotations_from_keys(arena *memory, database *db, const options *given, figure *spec,
                             problem *why)
{
    TRY(read_guides(memory, db, options_get(given, "guides"), spec, why));
    TRY(read_notes(memory, db, options_get(given, "notes"), spec, why));
    read_colours(memory, options_get(given, "colours"), spec);
    sql_table *margin = NEW(memory, sql_table, 1);
    TRY(ask(memory, db, options_get(given, "margin"), margin, why));
    spec->margin = margin->rows > 0 ? margin : NULL;
    return STATUS_OK;
}

typedef struct {
    figure_guide *guides;
    size_t guide_count;
    figure_note *notes;
    size_t note_count;
} annotations;

/* One panel's points. */
typedef struct {
    const char *panel;
    double *x, *y;
    size_t count;
} cloud;

static cloud cloud_of(arena *memory, const sql_table *points, const char *panel)
{
    cloud found = {panel, NEW(memory, double, points->rows), NEW(memory, double, points->rows), 0};
    for (size_t row = 0; row < points->rows; row++) {
        if (text_equal(sql_field(points, row, "panel")->text, panel)) {
            found.x[found.count] = sql_field(points, row, "x")->real;
            found.y[found.count++] = sql_field(points, row, "y")->real;
        }
    }
    return found;
}

/* Takes logs where the axes do, and keeps the points that are then finite. */
static void to_scales(const figure *spec, cloud *points)
{
    size_t kept = 0;
    for (size_t i = 0; i < points->count; i++) {
        points->x[kept] = spec->x.is_log ? log(points->x[i]) : points->x[i];
        points->y[kept] = spec->y.is_log ? log(points->y[i]) : points->y[i];
        kept += isfinite(points->x[kept]) && isfinite(points->y[kept]);
    }
    points->count = kept;
}

/* The least-squares line of y on x, with the t test of its slope. */
static void add_fit(arena *memory, const figure *spec, cloud points, annotations *added)
{
    to_scales(spec, &points);
    const size_t count = points.count;
    const double r =
        count < 3 ? NOT_AVAILABLE : gsl_stats_correlation(points.x, 1, points.y, 1, count);
    if (!isfinite(r)) {
        return;
    }
    const double slope = r * gsl_stats_sd(points.y, 1, count) / gsl_stats_sd(points.x, 1, count);
    const double ends[] = {gsl_stats_min(points.x, 1, count), gsl_stats_max(points.x, 1, count)};
    /* A guide with no coordinates parts the line from a curve before it. */
    APPEND(memory, figure_guide, added->guides, added->guide_count,
           ((figure_guide){.x = NOT_AVAILABLE, .y = NOT_AVAILABLE}));
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const double y = mean_of(points.y, count) + slope * (ends[i] - mean_of(points.x, count));
        const figure_guide end = {.x = spec->x.is_log ? exp(ends[i]) : ends[i],
                                  .y = spec->y.is_log ? exp(y) : y,
                                  .panel = points.panel,
                                  .stroke = STROKE_SOLID};
        APPEND(memory, figure_guide, added->guides, added->guide_count, end);
    }
    const double df = (double)count - 2;
    const double p = r * r < 1 ? f_upper(r * r * df / (1 - r * r), 1, df) : 0;
    const char *const lines[] = {text_format(memory, "r = %.2f", r),
                                 text_format(memory, "R² = %.2f", r * r),
                                 text_format(memory, "P = %.2g", p)};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        APPEND(memory, figure_note, added->notes, added->note_count,
               ((figure_note){.panel = points.panel, .words = lines[i]}));
    }
}

static void add_quantiles(arena *memory, const option *shares, cloud points, annotations *added)
{
    sort_numbers(points.y, points.count);
    for (size_t i = 0; i < shares->count; i++) {
        const figure_guide tick = {
            .x = NOT_AVAILABLE,
            .y = quantile_of_sorted(points.y, points.count, shares->numbers[i]),
            .label = text_format(memory, "%g%%", 100 * shares->numbers[i]),
            .panel = points.panel,
            .stroke = STROKE_DOTTED};
        APPEND(memory, figure_guide, added->guides, added->guide_count, tick);
    }
}

void annotations_from_points(arena *memory, const options *given, const sql_table *points,
                             figure *spec)
{
    const option *shares = options_get(given, "quantiles");
    if (options_number(given, "fit") == 0 && !shares->given) {
        return;
    }
    annotations all = {0};
    for (size_t i = 0; i < spec->guide_count; i++) {
        APPEND(memory, figure_guide, all.guides, all.guide_count, spec->guides[i]);
    }
    for (size_t i = 0; i < spec->note_count; i++) {
        APPEND(memory, figure_note, all.notes, all.note_count, spec->notes[i]);
    }
    const char **panels = NULL;
    size_t panel_count = 0;
    for (size_t row = 0; row < points->rows; row++) {
        const char *panel = sql_field(points, row, "panel")->text;
        if (text_find(panel, panels, panel_count) < panel_count) {
            continue;
        }
        APPEND(memory, const char *, panels, panel_count, panel);
        if (shares->given) {
            add_quantiles(memory, shares, cloud_of(memory, points, panel), &all);
        } else {
            add_fit(memory, spec, cloud_of(memory, points, panel), &all);
        }
    }
    spec->guides = all.guides;
    spec->guide_count = all.guide_count;
    spec->notes = all.notes;
    spec->note_count = all.note_count;
}
