#include "reports/plot.h"

#include "base/files.h"
#include "base/process.h"
#include "reports/gnuplot.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

static char *figure_path(const figure_studio *studio, const char *stem, const char *extension)
{
    return path_join(studio->memory, studio->folder,
                     text_format(studio->memory, "%s.%s", stem, extension));
}

static void remove_if_ours(const figure_studio *studio, const char *file)
{
    static const char *const extensions[] = {"svg", "pdf", "png", "tsv", "gp"};
    const char *dot = strrchr(file, '.');
    if (!dot || !text_equal(dot, ".gp")) {
        return;
    }
    const char *stem = text_format(studio->memory, "%.*s", (int)(dot - file), file);
    text script;
    problem not_ours;
    /* A user's copy starts with the mark too, but does not name itself after it. */
    if (file_read(studio->memory, figure_path(studio, stem, "gp"), &script, &not_ours) ==
            STATUS_OK &&
        text_starts_with(script.chars,
                         text_format(studio->memory, SCRIPT_MARK "# gnuplot %s ", file))) {
        for (size_t i = 0; i < COUNT_OF(extensions); i++) {
            unlink(figure_path(studio, stem, extensions[i]));
        }
    }
}

static void remove_figures(const figure_studio *studio)
{
    size_t count = 0;
    const char **names = folder_list(studio->memory, studio->folder, &count);
    for (size_t i = 0; i < count; i++) {
        remove_if_ours(studio, names[i]);
    }
}

status figure_studio_open(figure_studio *studio, problem *why)
{
    TRY(folder_create(studio->memory, studio->folder, why));
    remove_figures(studio);
    return STATUS_OK;
}

/* File names hold only letters, digits and hyphens, so they are safe in scripts and links. */
static const char *claim_stem(figure_studio *studio, const char *name)
{
    enum {
        LONGEST = 80
    };
    text slug = text_start(studio->memory);
    bool after_gap = false;
    for (const char *c = name; *c && slug.length < LONGEST; c++) {
        const bool is_kept = isalnum((unsigned char)*c);
        if (is_kept) {
            text_add_format(&slug, "%s%c", after_gap && slug.length ? "-" : "", tolower(*c));
        }
        after_gap = !is_kept;
    }
    const char *base = slug.length ? slug.chars : "figure";
    const char *stem = base;
    for (size_t copy = 2; text_find(stem, studio->stems, studio->stem_count) < studio->stem_count;
         copy++) {
        stem = text_format(studio->memory, "%s-%zu", base, copy);
    }
    APPEND(studio->memory, const char *, studio->stems, studio->stem_count, stem);
    return stem;
}

static status render(const figure_studio *studio, const char *stem, const char *format,
                     problem *why)
{
    /* -d keeps the user's start-up file from changing the figure. */
    const char *const words[] = {"gnuplot",
                                 "-d",
                                 "-e",
                                 text_format(studio->memory, "format='%s'", format),
                                 text_format(studio->memory, "%s.gp", stem),
                                 NULL};
    const status outcome = process_run(words, studio->folder, 0, why);
    if (outcome != STATUS_OK) {
        unlink(figure_path(studio, stem, format));
    }
    return outcome;
}

static status draw_picture(figure_studio *studio, const char *name, const plot *part,
                           picture *drawn, problem *why)
{
    arena *memory = studio->memory;
    const char *stem = claim_stem(studio, name);
    const bool is_heat_map = part->spec.kind == FIGURE_HEAT_MAP;
    const text script = (is_heat_map ? heat_map_script : plot_script)(memory, part, stem);
    const text data = plot_data(memory, part);
    TRY(file_write(memory, figure_path(studio, stem, "gp"), &script, why));
    TRY(file_write(memory, figure_path(studio, stem, "tsv"), &data, why));
    TRY(render(studio, stem, "svg", why));
    if (studio->formats.pdf) {
        TRY(render(studio, stem, "pdf", why));
    }
    if (studio->formats.png) {
        TRY(render(studio, stem, "png", why));
    }
    text svg;
    const char *path = figure_path(studio, stem, "svg");
    /* gnuplot does not report a failed write. */
    if (file_read(memory, path, &svg, why) != STATUS_OK || !strstr(svg.chars, "</svg>")) {
        unlink(path);
        return FAILURE(why, "gnuplot did not finish %s; is the disk full?", path);
    }
    *drawn = (picture){
        .stem = stem, .svg = svg.chars, .is_narrow = part->spec.columns == 1 && !is_heat_map};
    return STATUS_OK;
}

status figure_draw(figure_studio *studio, const char *name, const figure *spec,
                   const sql_table *points, picture_list *drawn, problem *why)
{
    enum {
        MOST_ROWS = 6
    };
    *drawn = (picture_list){0};
    const plot whole = plot_arrange(studio, spec, points);
    const size_t most_panels = spec->kind == FIGURE_HEAT_MAP ? 1 : MOST_ROWS * whole.spec.columns;
    for (size_t first = 0; first < whole.panel_count; first += most_panels) {
        plot part = whole;
        part.panels += first;
        part.panel_count =
            whole.panel_count - first < most_panels ? whole.panel_count - first : most_panels;
        picture one;
        TRY(draw_picture(studio, name, &part, &one, why));
        APPEND(studio->memory, picture, drawn->items, drawn->count, one);
    }
    return STATUS_OK;
}
