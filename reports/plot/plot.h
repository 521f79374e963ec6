/* A figure's points, sorted into panels and series. Private to this folder. */
#ifndef DEBENCH_REPORTS_PLOT_PLOT_H
#define DEBENCH_REPORTS_PLOT_PLOT_H

#include "reports/plot/axis.h"
#include "reports/plot/palette.h"

typedef struct {
    double x, y;
    double low, high;   /* in a heat map, `low` is the tile's value */
    double least, most; /* the whiskers of a box */
    bool is_marked;
    bool is_hollow;
    const char *label;
    const char *tick;
} plot_point;

typedef struct {
    size_t series;
    bool is_crowded;
    plot_point *points;
    size_t count;
} plot_curve;

typedef struct {
    const char *name;
    figure_axis x, y; /* with their ranges settled */
    plot_curve *curves;
    size_t count;
} plot_panel;

typedef struct {
    const char *name;
    series_style style;
    bool has_line, has_symbol; /* as it is drawn, for its legend */
} plot_series;

typedef struct {
    figure spec; /* with the number of columns settled */
    plot_panel *panels;
    size_t panel_count;
    size_t first_panel; /* its position, in a figure that is split into pictures */
    plot_series *series;
    size_t series_count;
    plot_tick *ticks;
    size_t tick_count;
} plot;

/* A row with no x or no y is not a point. */
plot plot_arrange(arena *memory, known_series known, const figure *spec, const sql_table *points);

/* Whether a guide or a note that names the panel `wanted` belongs in this one. */
bool panel_matches(const plot_panel *panel, const char *wanted);

/* A line of a single point is drawn as a symbol, as it would not show otherwise. */
bool point_has_symbol(const plot *drawn, const plot_curve *curve, const plot_point *point);

/* How far a series stands to the side of a named position, and the room that each series has. */
double series_shift(const plot *drawn, size_t series);
double series_pitch(const plot *drawn);

#endif
