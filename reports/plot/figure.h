/* How a table of points is to be drawn. Nothing in this folder knows what the points mean. */
#ifndef DEBENCH_REPORTS_PLOT_FIGURE_H
#define DEBENCH_REPORTS_PLOT_FIGURE_H

#include "store/database.h"

typedef enum {
    FIGURE_LINES,  /* with bands from low to high, then lone symbols where `mark` is 1 */
    FIGURE_POINTS, /* joined, with error bars; x is a position that `tick` names */
    FIGURE_BOXES,  /* likewise placed: from low to high, with a bar at y and whiskers to `least` and
                      `most` */
    FIGURE_BARS,   /* x is the centre of a bar, and the bars touch */
    FIGURE_SCATTER, /* each point may have a `label` */
    FIGURE_HEAT_MAP /* x and y count from 1 and are named by `tick` and `label`; `value` shades a
                       tile, and `mark` crosses it, or frames its digits */
} figure_kind;

typedef enum {
    GUIDE_NONE,
    GUIDE_DIAGONAL,
    GUIDE_LEVEL /* a horizontal line */
} guide_kind;

typedef struct {
    const char *label;
    bool is_log;
    bool is_fixed; /* otherwise it spans the data */
    bool has_zero; /* it spans 0 too */
    double low, high;
} figure_axis;

typedef enum {
    STROKE_DASHED,
    STROKE_DOTTED,
    STROKE_SOLID,
    STROKE_NONE /* only the label shows */
} guide_stroke;

/* With x NaN, a horizontal line; with y NaN, a vertical one. Otherwise a vertex of a curve, which
 * joins those next to it that have its panel and label. The label stands where the line ends. */
typedef struct {
    double x, y;
    const char *label; /* may be NULL */
    const char *panel; /* NULL or "" for every panel */
    guide_stroke stroke;
} figure_guide;

/* A line of text in the emptiest corner of a panel. */
typedef struct {
    const char *panel;  /* NULL or "" for every panel */
    const char *series; /* whose sample stands before it; may be NULL */
    const char *words;
} figure_note;

typedef struct {
    const char *series;
    const char *colour; /* as "#RRGGBB" */
} figure_colour;

typedef struct {
    const char *title;
    const char *caption;
    const char *anchor; /* a slug by which other pages link to it; may be NULL */
    figure_kind kind;
    figure_axis x, y;
    bool has_free_axes; /* each panel spans only its own data */
    guide_kind guide;
    double level;
    size_t digits;  /* if not 0, a heat map prints its values, with this many decimals */
    size_t columns; /* panels in a row; 0 lets the figure choose */
    double width;   /* in print, in millimetres; 0 takes the studio's */
    bool is_joined; /* a scatter's points, in their order, within each series */
    bool has_letters;
    size_t letters_before; /* the first panel's, if it continues another figure */
    /* A symbol is hollow where the column `hollow` is 1. These say in the legend what that means,
     * as in "FDR held" and "FDR not held". Either may be NULL. */
    const char *filled_means, *hollow_means;
    const char *right_label; /* says what the guides' labels are; may be NULL */
    const figure_guide *guides;
    size_t guide_count;
    const figure_note *notes;
    size_t note_count;
    const figure_colour *colours; /* in place of the palette's */
    size_t colour_count;
    /* Columns of text to the right of a heat map. The table's first column names the map's row. */
    const sql_table *margin;
} figure;

/* Series that keep their colours from figure to figure. */
typedef struct {
    const char *const *names;
    size_t count;
    const char *const *methods; /* that each of the names labels; if NULL, the names themselves */
} known_series;

#endif
