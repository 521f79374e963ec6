#include "reports/gnuplot.h"

#include <string.h>

text gnuplot_start(arena *memory, const char *stem, double width, double height)
{
    text script = text_start(memory);
    text_add_format(
        &script,
        SCRIPT_MARK
        "# gnuplot %s.gp draws the SVG; add -e \"format='pdf'\" or 'png' before the name.\n"
        "if (!exists('format')) { format = 'svg' }\n"
        "set encoding utf8\n"
        "if (format eq 'svg') {\n"
        "    set terminal svg size %.0f, %.0f font 'Helvetica,13' noenhanced background 'white'\n"
        "    symbol_size = 0.8\n}\n"
        "if (format eq 'png') {\n"
        "    set terminal pngcairo size %.0f, %.0f font 'Helvetica,19' linewidth 2 noenhanced\n"
        "    symbol_size = 2.2\n}\n"
        "if (format eq 'pdf') {\n"
        "    set terminal pdfcairo size %.2fin, %.2fin font 'Helvetica,13' linewidth 1.4 "
        "noenhanced\n"
        "    symbol_size = 0.6\n}\n"
        "set output '%s.'.format\n"
        "data = '%s.tsv'\n"
        "set datafile separator tab\n",
        stem, width, height, 2 * width, 2 * height, width / 96, height / 96, stem, stem);
    return script;
}

/* Backquotes and @ act even inside quotes, so they go as octal escapes, as do quotes themselves. */
void gnuplot_string(text *script, const char *string, bool is_tick_format)
{
    text_add(script, "\"");
    for (const char *c = string; *c; c++) {
        if (*c == '\n') {
            text_add(script, "\\n");
        } else if ((unsigned char)*c < ' ') {
            text_add(script, " ");
        } else if (strchr("\"'\\`@", *c)) {
            text_add_format(script, "\\0%03o", (unsigned)*c);
        } else if (*c == '&' && c[1] == '#') {
            /* The SVG terminal would pass "&#x" on as markup; a word joiner keeps it text. */
            text_add(script, "&\xE2\x81\xA0");
        } else {
            text_add_bytes(script, *c == '%' && is_tick_format ? "%%" : c,
                           *c == '%' && is_tick_format ? 2 : 1);
        }
    }
    text_add(script, "\"");
}
