/* What every gnuplot script starts with, text that stays text in one, and drawing by the pixel. */
#ifndef DEBENCH_REPORTS_PLOT_GNUPLOT_H
#define DEBENCH_REPORTS_PLOT_GNUPLOT_H

#include "base/text.h"
#include "reports/plot/axis.h"

/* The first line of every script, by which a later report knows its own files. */
#define SCRIPT_MARK "# Written by debench, which replaces it at each report. Edit a copy.\n"

/* Lengths are in the SVG's pixels. */
enum {
    WIDE = 980,
    NARROW = 480,
    LINE_HEIGHT = 17,
    SMALL_LINE_HEIGHT = 14
};

#define SMALL_TYPE " font ',11.5'"
#define SMALL_TYPE_SCALE (11.5 / 13)

/* From the top left of the picture. */
typedef struct {
    double x, y;
} pixel;

typedef struct {
    double left, top, right, bottom;
} pixel_box;

typedef struct {
    text script;
    double width, height;
} canvas;

/* A figure that is sized for print is laid out so that its type comes to 8 points. */
double picture_width(const figure *spec);

/* Estimates, as the reader's machine chooses the font. */
double string_width(const char *string);
double widest_tick(const plot_tick *ticks, size_t count);

/* Chooses the terminal and output by the variable `format`, and sets `data` to STEM.tsv. */
canvas canvas_start(arena *memory, const char *stem, const figure *spec, double height);

/* These show with the next plot. `manner` is in gnuplot's words, and never a user's. */
void canvas_text(canvas *page, pixel at, const char *string, const char *manner);
void canvas_line(canvas *page, pixel from, pixel to, const char *manner);
void canvas_symbol(canvas *page, pixel at, int symbol, const char *colour);
void canvas_shape(canvas *page, const pixel *corners, size_t count, const char *colour,
                  double density);
void canvas_set_plot_area(canvas *page, pixel_box area);

/* Adds `command` with a list of named ticks, if there are any. */
void gnuplot_ticks(text *script, const char *command, const plot_tick *ticks, size_t count);

#endif
