#include "reports/plot/gnuplot.h"

#include "reports/printable.h"

#include <ctype.h>
#include <string.h>

/* Type of 13 pixels is then 8 points high. */
static const double pixels_per_millimetre = 13.0 / 8 * 72 / 25.4;

double picture_width(const figure *spec)
{
    if (spec->width > 0) {
        return round(spec->width * pixels_per_millimetre);
    }
    return spec->columns == 1 && spec->kind != FIGURE_HEAT_MAP ? NARROW : WIDE;
}

double string_width(const char *string)
{
    double width = 7.4 * (double)text_width(string);
    for (const char *c = string; *c; c++) {
        width += strchr(" .,:;'|()-fijlrtI", *c) ? -3.2 : isupper((unsigned char)*c) ? 1.8 : 0;
    }
    return width;
}

canvas canvas_start(arena *memory, const char *stem, const figure *spec, double height)
{
    const double width = picture_width(spec);
    const double pixels_per_inch = spec->width > 0 ? 25.4 * width / spec->width : 96;
    const double png_scale = spec->width > 0 ? 600 / pixels_per_inch : 2;
    const double pdf_scale = 96 / pixels_per_inch;
    canvas page = {text_start(memory), width, height};
    /* Cairo's terminals take a point of type for 4/3 of their own unit. */
    text_add_format(
        &page.script,
        SCRIPT_MARK
        "# gnuplot %s.gp draws the SVG; add -e \"format='pdf'\" or 'png' before the name.\n"
        "if (!exists('format')) { format = 'svg' }\n"
        "set encoding utf8\n"
        "if (format eq 'svg') {\n"
        "    set terminal svg size %.0f, %.0f font 'Helvetica,13' noenhanced background 'white'\n"
        "    symbol_size = 0.8\n}\n"
        "if (format eq 'png') {\n"
        "    set terminal pngcairo size %.0f, %.0f font 'Helvetica,13' fontscale %.3f "
        "linewidth %.2f noenhanced\n"
        "    symbol_size = %.2f\n}\n"
        "if (format eq 'pdf') {\n"
        "    set terminal pdfcairo size %.3fin, %.3fin font 'Helvetica,13' fontscale %.3f "
        "linewidth %.2f noenhanced\n"
        "    symbol_size = %.2f\n}\n"
        "set output '%s.'.format\n"
        "data = '%s.tsv'\n"
        "set datafile separator tab\n",
        stem, width, height, png_scale * width, png_scale * height, 0.75 * png_scale, png_scale,
        1.2 * png_scale, width / pixels_per_inch, height / pixels_per_inch, 0.5625 * pdf_scale,
        1.4 * pdf_scale, 0.88 * pdf_scale, stem, stem);
    return page;
}

static const char *screen(const canvas *page, pixel at)
{
    return text_format(page->script.memory, "screen %.4f, %.4f", at.x / page->width,
                       1 - at.y / page->height);
}

/* Quotes, backslashes, backquotes and @ act even inside quotes. */
static void add_escape(text *script, char character, char next)
{
    text_add_format(script, "\\%03o", (unsigned)character);
    /* Version 6 reads three octal digits, but 5.4 would take a fourth, so a new string starts. */
    text_add(script, isdigit((unsigned char)next) ? "\".\"" : "");
}

/* A string expression that gnuplot 5.4 and 6 both show as this text. The label of a tick is a
 * format, in which % needs doubling. */
static void gnuplot_string(text *script, const char *string, bool is_tick_format)
{
    text_add(script, "\"");
    for (const char *c = printable_text(script->memory, string); *c; c++) {
        if (*c == '\n') {
            text_add(script, "\\n");
        } else if ((unsigned char)*c < ' ') {
            text_add(script, " ");
        } else if (strchr("\"'\\`@", *c)) {
            add_escape(script, *c, c[1]);
        } else if (*c == '%' && is_tick_format) {
            text_add(script, "%%");
        } else {
            text_add_bytes(script, c, 1);
        }
        /* gnuplot would read these as markup, or pass them on as such to the SVG. A word joiner,
         * which is invisible, keeps them text. */
        if (text_starts_with(c, "&#") || text_starts_with(c, "]>") || text_starts_with(c, "\\U+")) {
            text_add(script, "\xE2\x81\xA0");
        }
    }
    text_add(script, "\"");
}

void canvas_text(canvas *page, pixel at, const char *string, const char *manner)
{
    if (string && *string) {
        text_add(&page->script, "set label ");
        gnuplot_string(&page->script, string, false);
        text_add_format(&page->script, " at %s %s front\n", screen(page, at), manner);
    }
}

void canvas_line(canvas *page, pixel from, pixel to, const char *manner)
{
    text_add_format(&page->script, "set arrow from %s to %s nohead %s\n", screen(page, from),
                    screen(page, to), manner);
}

void canvas_symbol(canvas *page, pixel at, int symbol, const char *colour)
{
    text_add_format(&page->script,
                    "set label '' at %s point pt %d ps symbol_size lw 1.5 lc rgb '%s' front\n",
                    screen(page, at), symbol, colour);
}

void canvas_shape(canvas *page, const pixel *corners, size_t count, const char *colour,
                  double density)
{
    text_add_format(&page->script, "set object polygon from %s", screen(page, corners[count - 1]));
    for (size_t i = 0; i < count; i++) {
        text_add_format(&page->script, " to %s", screen(page, corners[i]));
    }
    text_add_format(&page->script, " front noclip fc rgb '%s' fs solid %g noborder\n", colour,
                    density);
}

void canvas_set_plot_area(canvas *page, pixel_box area)
{
    text_add_format(&page->script,
                    "set lmargin at screen %.4f; set rmargin at screen %.4f\n"
                    "set tmargin at screen %.4f; set bmargin at screen %.4f\n",
                    area.left / page->width, area.right / page->width, 1 - area.top / page->height,
                    1 - area.bottom / page->height);
}

void gnuplot_ticks(text *script, const char *command, const plot_tick *ticks, size_t count)
{
    if (count == 0) {
        return;
    }
    text_add_format(script, "%s (", command);
    for (size_t i = 0; i < count; i++) {
        gnuplot_string(script, ticks[i].label, true);
        text_add_format(script, " %.10g%s", ticks[i].x, i + 1 < count ? ", " : "");
    }
    text_add(script, ")\n");
}

double widest_tick(const plot_tick *ticks, size_t count)
{
    double widest = 0;
    for (size_t i = 0; i < count; i++) {
        widest = fmax(widest, string_width(ticks[i].label));
    }
    return widest;
}
