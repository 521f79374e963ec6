#include "reports/plot/studio.h"

#include "base/system/files.h"
#include "base/system/process.h"
#include "base/system/scratch.h"
#include "reports/plot/gnuplot.h"
#include "reports/plot/heat_map_script.h"
#include "reports/plot/panels_script.h"
#include "reports/plot/plot_data.h"
#include "reports/plot/svg.h"

#include <ctype.h>
#include <string.h>

/* The files of a picture, ending with NULL. The script and its data come before what they draw. */
static const char **extensions_of(const figure_studio *studio)
{
    const char **extensions = NEW(studio->memory, const char *, 6);
    size_t count = 0;
    extensions[count++] = "gp";
    extensions[count++] = "tsv";
    extensions[count++] = "svg";
    if (studio->formats.pdf) {
        extensions[count++] = "pdf";
    }
    if (studio->formats.png) {
        extensions[count++] = "png";
    }
    return extensions;
}

static char *figure_path(const figure_studio *studio, const char *folder, const char *stem,
                         const char *extension)
{
    return text_format(studio->memory, "%s/%s.%s", folder, stem, extension);
}

static bool is_free(const figure_studio *studio, const char *stem)
{
    bool is_available = text_find(stem, studio->stems, studio->stem_count) == studio->stem_count;
    for (const char **extension = extensions_of(studio); studio->kept_in && *extension;
         extension++) {
        is_available = is_available &&
                       output_folder_may_write(
                           studio->kept_in, figure_path(studio, FIGURES_FOLDER, stem, *extension));
    }
    return is_available;
}

const char *figure_slug(arena *memory, const char *name)
{
    enum {
        LONGEST = 80
    };
    text slug = text_start(memory);
    bool after_gap = false;
    for (const char *c = name; *c && slug.length < LONGEST; c++) {
        const bool is_kept = isalnum((unsigned char)*c);
        if (is_kept) {
            text_add_format(&slug, "%s%c", after_gap && slug.length ? "-" : "", tolower(*c));
        }
        after_gap = !is_kept;
    }
    return slug.length ? slug.chars : "figure";
}

static const char *claim_stem(figure_studio *studio, const char *name)
{
    const char *base = figure_slug(studio->memory, name);
    const char *stem = base;
    for (size_t copy = 2; !is_free(studio, stem); copy++) {
        stem = text_format(studio->memory, "%s-%zu", base, copy);
    }
    APPEND(studio->memory, const char *, studio->stems, studio->stem_count, stem);
    return stem;
}

static status render(const figure_studio *studio, const char *folder, const char *stem,
                     const char *format, problem *why)
{
    /* -d keeps the user's start-up file from changing the figure. */
    const char *const words[] = {"gnuplot",
                                 "-d",
                                 "-e",
                                 text_format(studio->memory, "format='%s'", format),
                                 text_format(studio->memory, "%s.gp", stem),
                                 NULL};
    /* gnuplot 6.0 crashes in a locale that is not installed, as after ssh from another system. */
    const char *const plain_locale = "LC_ALL=C";
    return process_run(words, folder, process_environment(studio->memory, NULL, &plain_locale, 1),
                       why);
}

/* gnuplot works in a scratch folder, where it can overwrite nothing. */
static status draw_picture(figure_studio *studio, const char *name, const plot *part,
                           picture *drawn, problem *why)
{
    arena *memory = studio->memory;
    if (!studio->workshop) {
        TRY(scratch_create(memory, &studio->workshop, why));
    }
    const char *folder = studio->workshop;
    const char *stem = claim_stem(studio, name);
    const bool is_heat_map = part->spec.kind == FIGURE_HEAT_MAP;
    const text script =
        is_heat_map ? heat_map_script(memory, part, stem) : panels_script(memory, part, stem);
    const text data = plot_data(memory, part);
    *drawn = (picture){.stem = stem, .is_narrow = picture_width(&part->spec) <= (double)NARROW};
    const char **extensions = extensions_of(studio);
    for (size_t i = 0; extensions[i]; i++) {
        const char *path = figure_path(studio, folder, stem, extensions[i]);
        if (text_equal(extensions[i], "gp")) {
            TRY(file_write(memory, path, &script, why));
        } else if (text_equal(extensions[i], "tsv")) {
            TRY(file_write(memory, path, &data, why));
        } else {
            TRY(render(studio, folder, stem, extensions[i], why));
        }
        text contents;
        const bool is_svg = text_equal(extensions[i], "svg");
        /* gnuplot does not report a failed write. */
        if (file_read(memory, path, &contents, why) != STATUS_OK ||
            (is_svg && !strstr(contents.chars, "</svg>"))) {
            return FAILURE(why, "gnuplot did not finish %s; is the disk full?", path);
        }
        if (is_svg) {
            contents = svg_slim(memory, contents.chars);
            drawn->svg = contents.chars;
        }
        if (studio->kept_in) {
            TRY(output_folder_write(studio->kept_in,
                                    figure_path(studio, FIGURES_FOLDER, stem, extensions[i]),
                                    &contents, why));
        }
    }
    return STATUS_OK;
}

status figure_draw(figure_studio *studio, const char *name, const figure *spec,
                   const sql_table *points, picture_list *drawn, problem *why)
{
    enum {
        MOST_ROWS = 6
    };
    *drawn = (picture_list){0};
    figure sized = *spec;
    sized.width = spec->width > 0 ? spec->width : studio->width;
    const plot whole = plot_arrange(studio->memory, studio->known, &sized, points);
    const size_t most_panels = spec->kind == FIGURE_HEAT_MAP ? 1 : MOST_ROWS * whole.spec.columns;
    for (size_t first = 0; first < whole.panel_count; first += most_panels) {
        plot part = whole;
        part.panels += first;
        part.first_panel = first;
        part.panel_count =
            whole.panel_count - first < most_panels ? whole.panel_count - first : most_panels;
        picture one;
        TRY(draw_picture(studio, name, &part, &one, why));
        APPEND(studio->memory, picture, drawn->items, drawn->count, one);
    }
    return STATUS_OK;
}
