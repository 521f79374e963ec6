#include "reports/plot/plot.h"

#include "reports/plot/gnuplot.h"

bool panel_matches(const plot_panel *panel, const char *wanted)
{
    return !wanted || !*wanted || text_equal(wanted, panel->name);
}

bool point_has_symbol(const plot *drawn, const plot_curve *curve, const plot_point *point)
{
    const figure_kind kind = drawn->spec.kind;
    return kind == FIGURE_LINES ? point->is_marked || curve->count == 1
                                : kind == FIGURE_POINTS || kind == FIGURE_SCATTER;
}

double series_pitch(const plot *drawn)
{
    const double series = (double)drawn->series_count;
    return drawn->spec.kind == FIGURE_BOXES    ? 0.8 / series
           : drawn->spec.kind == FIGURE_POINTS ? fmin(0.04, 0.4 / series)
                                               : 0;
}

double series_shift(const plot *drawn, size_t series)
{
    return series_pitch(drawn) * ((double)series - 0.5 * ((double)drawn->series_count - 1));
}

static void note_how_drawn(plot *drawn, const plot_curve *curve)
{
    plot_series *series = &drawn->series[curve->series];
    const figure *spec = &drawn->spec;
    series->has_line |= curve->count > 1 && (spec->kind == FIGURE_POINTS || spec->is_joined);
    for (size_t i = 0; i < curve->count; i++) {
        const bool has_symbol = point_has_symbol(drawn, curve, &curve->points[i]);
        series->has_symbol |= has_symbol;
        series->has_line |= spec->kind == FIGURE_LINES && !has_symbol;
    }
}

static plot_curve *find_curve(arena *memory, const char *panel_name, size_t series, plot *drawn)
{
    size_t place = drawn->panel_count;
    while (place > 0 && !text_equal(drawn->panels[place - 1].name, panel_name)) {
        place--;
    }
    if (place == 0) {
        APPEND(memory, plot_panel, drawn->panels, drawn->panel_count,
               ((plot_panel){.name = panel_name}));
        place = drawn->panel_count;
    }
    plot_panel *panel = &drawn->panels[place - 1];
    for (size_t i = 0; i < panel->count; i++) {
        if (panel->curves[i].series == series) {
            return &panel->curves[i];
        }
    }
    APPEND(memory, plot_curve, panel->curves, panel->count, ((plot_curve){.series = series}));
    return &panel->curves[panel->count - 1];
}

static void add_tick(arena *memory, plot_tick tick, plot *drawn)
{
    for (size_t i = 0; i < drawn->tick_count; i++) {
        if (drawn->ticks[i].x == tick.x) {
            return;
        }
    }
    APPEND(memory, plot_tick, drawn->ticks, drawn->tick_count, tick);
}

static size_t choose_columns(const figure *spec, size_t panels)
{
    enum {
        MOST_COLUMNS = 4,
        MARGINS = 60,
        LEAST_COLUMN_WIDTH = 150
    };
    size_t columns = spec->columns ? spec->columns : panels;
    if (columns > MOST_COLUMNS) {
        /* Keep a row's panels together over whole rows where that is possible. */
        columns = columns % 4 == 0 || (columns % 3 != 0 && columns != 5) ? 4 : 3;
    }
    if (spec->width > 0) {
        const double fitting =
            floor((picture_width(spec) - (double)MARGINS) / (double)LEAST_COLUMN_WIDTH);
        columns = (size_t)fmax(fmin((double)columns, fitting), 1);
    }
    return columns < panels ? columns : panels;
}

enum {
    TILES = 200 /* along an axis; the first and the last hold what lies beyond it */
};

static size_t tile_along(const figure_axis *axis, double coordinate)
{
    const int side = axis_side(axis, coordinate);
    return side < 0   ? 0
           : side > 0 ? TILES - 1
                      : 1 + (size_t)((TILES - 3) * axis_share(axis, coordinate));
}

/* Of points that would cover each other, one is enough; this keeps the page small. */
static void thin_scatter(const plot_panel *panel, plot_curve *curve)
{
    arena scratch = {0};
    bool *is_covered = NEW(&scratch, bool, (size_t)TILES *TILES);
    size_t kept = 0;
    for (size_t point_index = 0; point_index < curve->count; point_index++) {
        const plot_point *point = &curve->points[point_index];
        bool *covered =
            &is_covered[tile_along(&panel->y, point->y) * TILES + tile_along(&panel->x, point->x)];
        if (!*covered || *point->label) {
            curve->points[kept++] = *point;
        }
        *covered = true;
    }
    curve->count = kept;
    arena_free(&scratch);
}

static void include_panel(const figure *spec, const plot_panel *panel, figure_axis *x,
                          figure_axis *y)
{
    for (const plot_curve *curve = panel->curves; curve < panel->curves + panel->count; curve++) {
        for (const plot_point *point = curve->points; point < curve->points + curve->count;
             point++) {
            axis_include(x, point->x);
            axis_include(y, point->y);
            axis_include(y, point->most);
            /* On a log scale a band may reach almost to 0, and is cut off at the axis instead. */
            if (!y->is_log || spec->kind == FIGURE_BOXES) {
                axis_include(y, point->least);
            }
            if (spec->guide != GUIDE_NONE) {
                axis_include(y, spec->guide == GUIDE_DIAGONAL ? point->x : spec->level);
            }
        }
    }
    for (size_t i = 0; i < spec->guide_count; i++) {
        const figure_guide *guide = &spec->guides[i];
        const bool is_straight = isnan(guide->x) || isnan(guide->y);
        if (is_straight && guide->stroke != STROKE_NONE && panel_matches(panel, guide->panel)) {
            axis_include(x, guide->x);
            axis_include(y, guide->y);
        }
    }
}

/* Settles the axes for some panels, and thins their crowded scatters. */
static void fit_axes(plot *drawn, plot_panel *panels, size_t count)
{
    const figure *spec = &drawn->spec;
    figure_axis x = spec->x;
    figure_axis y = spec->y;
    axis_start(&x);
    axis_start(&y);
    for (size_t i = 0; i < count; i++) {
        include_panel(spec, &panels[i], &x, &y);
    }
    axis_finish(&x, drawn->tick_count > 0 ? 0.5 : 0);
    axis_finish(&y, 0);
    for (plot_panel *panel = panels; panel < panels + count; panel++) {
        panel->x = x;
        panel->y = y;
        for (plot_curve *curve = panel->curves; curve < panel->curves + panel->count; curve++) {
            note_how_drawn(drawn, curve);
            curve->is_crowded =
                spec->kind == FIGURE_SCATTER && !spec->is_joined && curve->count > 200;
            if (curve->is_crowded) {
                thin_scatter(panel, curve);
            }
        }
    }
}

static plot_point point_of(const sql_table *points, size_t row, figure_kind kind)
{
    plot_point point = {.x = sql_field(points, row, "x")->real,
                        .y = sql_field(points, row, "y")->real,
                        .is_marked = sql_field(points, row, "mark")->integer == 1,
                        .is_hollow = sql_field(points, row, "hollow")->real == 1,
                        .label = sql_field(points, row, "label")->text,
                        .tick = sql_field(points, row, "tick")->text};
    point.low = kind == FIGURE_HEAT_MAP ? sql_field(points, row, "value")->real
                                        : fmin(sql_field(points, row, "low")->real, point.y);
    point.high = fmax(sql_field(points, row, "high")->real, point.y);
    point.least = fmin(sql_field(points, row, "least")->real, point.low);
    point.most = fmax(sql_field(points, row, "most")->real, point.high);
    return point;
}

plot plot_arrange(arena *memory, known_series known, const figure *spec, const sql_table *points)
{
    plot drawn = {.spec = *spec};
    name_set names = {0};
    for (size_t row = 0; row < points->rows; row++) {
        const plot_point point = point_of(points, row, spec->kind);
        if (isnan(point.x) || isnan(point.y)) {
            continue;
        }
        if (sql_field(points, row, "tick")->type != SQL_NULL) {
            add_tick(memory, (plot_tick){point.x, point.tick}, &drawn);
        }
        const size_t series = name_set_add(memory, &names, sql_field(points, row, "series")->text);
        plot_curve *curve =
            find_curve(memory, sql_field(points, row, "panel")->text, series, &drawn);
        APPEND(memory, plot_point, curve->points, curve->count, point);
    }
    const series_style *styles = series_styles(memory, known, spec, names.names, names.count);
    drawn.series = NEW(memory, plot_series, names.count);
    drawn.series_count = names.count;
    for (size_t i = 0; i < names.count; i++) {
        drawn.series[i] = (plot_series){.name = names.names[i], .style = styles[i]};
    }
    const size_t panels_per_scale = spec->has_free_axes ? 1 : drawn.panel_count;
    for (size_t first = 0; first < drawn.panel_count; first += panels_per_scale) {
        fit_axes(&drawn, drawn.panels + first, panels_per_scale);
    }
    drawn.spec.columns = choose_columns(spec, drawn.panel_count);
    return drawn;
}
