/* Lengths are in the SVG's pixels, and reach gnuplot as shares of the picture. */
#include "reports/plot/panels_script.h"

#include "reports/plot/edge_marks.h"
#include "reports/plot/guides.h"
#include "reports/plot/legend.h"
#include "reports/plot/panel_text.h"

enum {
    CHARACTER_WIDTH = 7,
    AXIS_TITLE_ROOM = 26,
    COLUMN_GAP = 26,
    LETTER_ROOM = 18,
};

/* Breaks at spaces, after a comma for choice, into lines that fit `width` pixels. */
static char *wrap(arena *memory, const char *string, double width, size_t *lines)
{
    char *wrapped = text_copy(memory, string);
    char *last_break = NULL;
    double used = 0;
    *lines = *string ? 1 : 0;
    for (char *c = wrapped; *c; c++) {
        const bool continues_character = ((unsigned char)*c & 0xC0) == 0x80;
        used += continues_character ? 0 : CHARACTER_WIDTH;
        const bool can_break_at_comma = last_break && last_break[-1] == ',';
        if (*c == ' ' && c > wrapped && (c[-1] == ',' || !can_break_at_comma)) {
            last_break = c;
        }
        if (*c == '\n' || (used > width && last_break)) {
            c = *c == '\n' ? c : last_break;
            *c = '\n';
            last_break = NULL;
            used = 0;
            ++*lines;
        }
    }
    return wrapped;
}

typedef struct {
    double height;
    double left, right; /* of all the panels */
    double panel_width, panel_height;
    double top; /* of the first row's title */
    double title_width, title_height;
    double ticks_height;
    double gap;       /* between columns */
    double edge_room; /* between an axis and its ticks' labels */
    bool turns_ticks; /* the names along x would not fit side by side */
} frame;

static tick_list y_ticks(arena *memory, const frame *sizes, const plot_panel *panel)
{
    return axis_ticks(memory, &panel->y, fmax(floor(sizes->panel_height / 28), 3));
}

/* As many as leave each label room. */
static tick_list x_ticks(arena *memory, const plot *drawn, const frame *sizes,
                         const plot_panel *panel)
{
    if (drawn->tick_count > 0) {
        return (tick_list){drawn->ticks, drawn->tick_count};
    }
    for (int most = (int)fmax(sizes->panel_width / (panel->x.is_log ? 46 : 36), 3);; most--) {
        const tick_list ticks = axis_ticks(memory, &panel->x, most);
        const double needed = (widest_tick(ticks.items, ticks.count) + 8) * (double)ticks.count;
        if (needed <= sizes->panel_width || most == 2) {
            return ticks;
        }
    }
}

static void measure_across(arena *memory, const plot *drawn, frame *sizes)
{
    const figure *spec = &drawn->spec;
    double ticks_width = 0;
    for (size_t i = 0; i < drawn->panel_count; i++) {
        const tick_list ticks = y_ticks(memory, sizes, &drawn->panels[i]);
        ticks_width = fmax(ticks_width, widest_tick(ticks.items, ticks.count));
    }
    ticks_width += 10 + sizes->edge_room;
    const double guides_width = guide_labels_width(memory, drawn);
    const double columns = (double)spec->columns;
    sizes->left = (double)AXIS_TITLE_ROOM + ticks_width + 4;
    sizes->right = picture_width(spec) - fmax(guides_width + 4, 18) -
                   (spec->right_label ? AXIS_TITLE_ROOM : 0);
    sizes->gap = fmax(guides_width + 14, COLUMN_GAP) + (spec->has_free_axes ? ticks_width : 0);
    sizes->panel_width = fmax((sizes->right - sizes->left + sizes->gap) / columns - sizes->gap, 30);
    sizes->panel_height = spec->kind == FIGURE_BARS ? 120 : fmin(0.85 * sizes->panel_width, 260);
}

static void measure_named_ticks(const plot *drawn, frame *sizes)
{
    const double widest = widest_tick(drawn->ticks, drawn->tick_count);
    double needed = 0; /* between the middles of two neighbours */
    for (size_t i = 1; i < drawn->tick_count; i++) {
        const double both =
            string_width(drawn->ticks[i - 1].label) + string_width(drawn->ticks[i].label);
        needed = fmax(needed, both / 2 + 2);
    }
    for (size_t i = 0; i < drawn->panel_count; i++) {
        const figure_axis *x = &drawn->panels[i].x;
        sizes->turns_ticks |= needed > sizes->panel_width / (x->high - x->low);
    }
    sizes->ticks_height = sizes->edge_room + (sizes->turns_ticks ? fmin(widest, 240) + 16 : 29);
}

static frame measure_frame(arena *memory, const plot *drawn)
{
    const figure *spec = &drawn->spec;
    frame sizes = {.panel_height = 260, .edge_room = has_edge_marks(drawn) ? 5 : 0};
    /* The ticks decide the margins, and those the panels' size, which decides the ticks. */
    measure_across(memory, drawn, &sizes);
    measure_across(memory, drawn, &sizes);
    measure_named_ticks(drawn, &sizes);
    sizes.top = fmax(legend_height(memory, drawn), 8);
    sizes.title_width = sizes.panel_width - (spec->has_letters ? 2 * LETTER_ROOM : 0);
    size_t most_lines = spec->has_letters;
    for (size_t i = 0; i < drawn->panel_count; i++) {
        size_t lines = 0;
        wrap(memory, drawn->panels[i].name, sizes.title_width, &lines);
        most_lines = lines > most_lines ? lines : most_lines;
    }
    sizes.title_height = (double)most_lines * (double)LINE_HEIGHT + 8 + 1.5 * sizes.edge_room;
    const size_t rows = (drawn->panel_count + spec->columns - 1) / spec->columns;
    sizes.height =
        round(sizes.top + (double)AXIS_TITLE_ROOM +
              (double)rows * (sizes.title_height + sizes.panel_height + sizes.ticks_height));
    return sizes;
}

static pixel_box area_of(const plot *drawn, const frame *sizes, size_t position)
{
    const size_t column = position % drawn->spec.columns;
    const size_t row = position / drawn->spec.columns;
    const double left = sizes->left + (double)column * (sizes->panel_width + sizes->gap);
    const double top =
        sizes->top + sizes->title_height +
        (double)row * (sizes->title_height + sizes->panel_height + sizes->ticks_height);
    return (pixel_box){left, top, left + sizes->panel_width, top + sizes->panel_height};
}

static void add_look(text *script, const plot *drawn, const frame *sizes)
{
    text_add_format(script,
                    "unset key\n"
                    "set border 3 lc rgb '#666666'\n"
                    "set tics nomirror out scale 0.5, 0 textcolor rgb '#333333'\n"
                    "set grid xtics ytics back lt 1 lw 0.6 lc rgb '#E6E6E6'\n"
                    "set xtics %s offset 0, %g; set ytics offset %g, 0\n"
                    "set errorbars small\n"
                    "set clip two\n"
                    "within(v, low, high) = v < low ? low : v > high ? high : v\n"
                    "placed(v, low, high, is_log) = "
                    "abs(v) > 1e300 || (is_log && v <= 0) ? within(v, low, high) : v\n",
                    sizes->turns_ticks ? "rotate by 90 right" : "",
                    (sizes->turns_ticks ? 0 : 0.4) - sizes->edge_room / (double)LINE_HEIGHT,
                    0.5 - sizes->edge_room / (double)CHARACTER_WIDTH);
    for (size_t i = 0; i < drawn->series_count; i++) {
        const series_style *style = &drawn->series[i].style;
        text_add_format(script, "set style line %zu lc rgb '%s' lw 2 dt %d pt %d ps symbol_size\n",
                        i + 1, style->colour, style->dash, style->symbol);
    }
}

/* A symbol beyond the axis is drawn at its end. A line runs on, unless the scale has no place for
 * its point. */
static void add_axis(text *script, char name, const figure_axis *axis, tick_list ticks)
{
    text_add_format(script, "set %crange [%.8g:%.8g]\n", name, axis->low, axis->high);
    if (axis->is_log) {
        text_add_format(script, "set logscale %c\n", name);
    }
    gnuplot_ticks(script, text_format(script->memory, "set %ctics", name), ticks.items,
                  ticks.count);
    text_add_format(script,
                    "edge_%c(v) = within(v, %.8g, %.8g); line_%c(v) = placed(v, %.8g, %.8g, %d)\n",
                    name, axis->low, axis->high, name, axis->low, axis->high, axis->is_log);
}

/* Shared axes are labelled only down the left. */
static void add_axes(text *script, const plot *drawn, const frame *sizes, size_t position)
{
    const plot_panel *panel = &drawn->panels[position];
    const tick_list ticks = y_ticks(script->memory, sizes, panel);
    const bool is_labelled = drawn->spec.has_free_axes || position % drawn->spec.columns == 0;
    for (size_t i = 0; !is_labelled && i < ticks.count; i++) {
        ticks.items[i].label = "";
    }
    add_axis(script, 'x', &panel->x, x_ticks(script->memory, drawn, sizes, panel));
    add_axis(script, 'y', &panel->y, ticks);
}

/* A layer of every curve is drawn before the next, so that no band covers another's line. */
typedef enum {
    LAYER_BANDS,
    LAYER_LINES,
    LAYER_SYMBOLS
} curve_layer;

/* gnuplot 6 would draw a bar of no length as a dot. */
#define ERROR_BAR                                                                                  \
    "(edge_y($4) > edge_y($3) ? edge_y($3) : NaN):(0):(edge_y($4) - edge_y($3)) with vectors "     \
    "nohead"

/* The data file's columns are 1 x, 2 y, 3 low, 4 high, 5 mark, 6 least, 7 most and 10 hollow. */
typedef struct {
    const char *source; /* up to "using" */
    const char *x;      /* of a symbol */
    size_t style;
} curve_words;

/* Bars are as wide as the nearest two are apart. */
static double bar_width(const plot_curve *curve)
{
    double least = HUGE_VAL;
    for (size_t i = 1; i < curve->count; i++) {
        least = fmin(least, fabs(curve->points[i].x - curve->points[i - 1].x));
    }
    return isfinite(least) ? 0.92 * least : 0.5;
}

static void add_bands(text *script, const plot *drawn, const plot_curve *curve, curve_words words)
{
    switch (drawn->spec.kind) {
    case FIGURE_LINES:
        text_add_format(script,
                        "%s ($5 > 0 ? NaN : line_x($1)):(edge_y($3)):(edge_y($4)) with "
                        "filledcurves ls %zu fs transparent solid 0.16 noborder",
                        words.source, words.style);
        break;
    case FIGURE_POINTS:
        text_add_format(script,
                        "%s %s:" ERROR_BAR " "
                        "ls %zu dt 1",
                        words.source, words.x, words.style);
        break;
    case FIGURE_BOXES:
        text_add_format(script,
                        "%s %s:(edge_y($3)):(edge_y($6)):(edge_y($7)):(edge_y($4)):(%g) with "
                        "candlesticks ls %zu lw 1.3 dt 1 fs solid 0.35",
                        words.source, words.x, 0.8 * series_pitch(drawn), words.style);
        break;
    case FIGURE_BARS:
        text_add_format(script,
                        "%s (edge_x($1) == $1 ? $1 : NaN):(edge_y($2)):(%.8g) with boxes ls %zu "
                        "fs transparent solid 0.7 noborder",
                        words.source, bar_width(curve), words.style);
        break;
    case FIGURE_SCATTER:
    case FIGURE_HEAT_MAP:
        break;
    }
}

static void add_lines(text *script, const plot *drawn, curve_words words)
{
    const figure *spec = &drawn->spec;
    if (spec->kind == FIGURE_LINES) {
        text_add_format(script, "%s (line_x($1)):($5 > 0 ? NaN : line_y($2)) with lines ls %zu",
                        words.source, words.style);
    } else if (spec->kind == FIGURE_POINTS || spec->is_joined) {
        text_add_format(script, "%s %s:(edge_y($2)) with lines ls %zu", words.source, words.x,
                        words.style);
    } else if (spec->kind == FIGURE_BOXES) {
        text_add_format(script,
                        "%s %s:(m = edge_y($2)):(m):(m):(m):(%g) with candlesticks ls %zu dt 1",
                        words.source, words.x, 0.8 * series_pitch(drawn), words.style);
    } else if (spec->kind == FIGURE_BARS) {
        text_add_format(script,
                        "%s %s:" ERROR_BAR " "
                        "lc rgb '#333333' lw 1 dt 1",
                        words.source, words.x);
    }
}

static void add_symbols(text *script, const plot *drawn, const plot_panel *panel,
                        const plot_curve *curve, curve_words words)
{
    const series_style *style = &drawn->series[curve->series].style;
    bool has_filled = false;
    bool has_hollow = false;
    for (const plot_point *point = curve->points; point < curve->points + curve->count; point++) {
        has_filled |= point_has_symbol(drawn, curve, point) && !point->is_hollow;
        has_hollow |= point_has_symbol(drawn, curve, point) && point->is_hollow;
    }
    /* A hollow symbol is white inside, so that no line shows through it. */
    const struct {
        bool is_drawn;
        int hollow, symbol;
        const char *colour;
    } passes[] = {{has_hollow, 1, style->symbol, "white"},
                  {has_hollow, 1, style->hollow_symbol, style->colour},
                  {has_filled, 0, style->symbol, style->colour}};
    const bool only_marked = drawn->spec.kind == FIGURE_LINES && curve->count > 1;
    const double size = curve->is_crowded           ? 0.3
                        : panel->curves->is_crowded ? 0.75
                        : drawn->spec.hollow_means  ? 1.2
                                                    : 1;
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        if (passes[i].is_drawn) {
            text_add_format(script,
                            "%s %s:($10 == %d%s ? edge_y($2) : NaN) with points pt %d "
                            "ps %g * symbol_size lw 1.5 lc rgb '%s'",
                            words.source, words.x, passes[i].hollow,
                            only_marked ? " && $5 > 0" : "", passes[i].symbol, size,
                            passes[i].colour);
        }
    }
}

static void add_curves(text *script, const plot *drawn, const plot_panel *panel, size_t first_block,
                       curve_layer layer)
{
    for (size_t i = 0; i < panel->count; i++) {
        const plot_curve *curve = &panel->curves[i];
        const curve_words words = {
            text_format(script->memory, ", \\\n    data index %zu using", first_block + i),
            text_format(script->memory, "(edge_x($1 + %g))", series_shift(drawn, curve->series)),
            curve->series + 1};
        if (layer == LAYER_BANDS) {
            add_bands(script, drawn, curve, words);
        } else if (layer == LAYER_LINES) {
            add_lines(script, drawn, words);
        } else {
            add_symbols(script, drawn, panel, curve, words);
        }
    }
}

/* a to z, then aa. */
static const char *letter_of(arena *memory, size_t position)
{
    const char *letters = "";
    for (size_t rest = position + 1; rest > 0; rest = (rest - 1) / 26) {
        letters = text_format(memory, "%c%s", (int)('a' + (rest - 1) % 26), letters);
    }
    return letters;
}

static void add_title(canvas *page, const plot *drawn, const frame *sizes, size_t position)
{
    arena *memory = page->script.memory;
    const pixel_box area = area_of(drawn, sizes, position);
    const double base = area.top + 5 - 1.5 * sizes->edge_room;
    size_t lines = 0;
    const char *title = wrap(memory, drawn->panels[position].name, sizes->title_width, &lines);
    canvas_text(page,
                (pixel){0.5 * (area.left + area.right), base - (double)lines * (double)LINE_HEIGHT},
                title, "center");
    if (drawn->spec.has_letters) {
        canvas_text(page, (pixel){area.left, base - (double)LINE_HEIGHT},
                    letter_of(memory, drawn->spec.letters_before + drawn->first_panel + position),
                    "left font 'Helvetica Bold,15'");
    }
}

static void add_panel(canvas *page, const plot *drawn, const frame *sizes, size_t position,
                      size_t first_block)
{
    text *script = &page->script;
    const plot_panel *panel = &drawn->panels[position];
    const pixel_box area = area_of(drawn, sizes, position);
    add_axes(script, drawn, sizes, position);
    add_title(page, drawn, sizes, position);
    panel_text_draw(page, drawn, panel, area);
    guide_labels_draw(page, drawn, panel, area);
    edge_marks_draw(page, drawn, panel, area);
    canvas_set_plot_area(page, area);
    text_add(script, "plot NaN");
    add_curves(script, drawn, panel, first_block, LAYER_BANDS);
    /* A cloud of points would hide the guides. */
    const bool has_guides_on_top = panel->curves->is_crowded;
    if (!has_guides_on_top) {
        guides_plot(script, drawn, position);
    }
    add_curves(script, drawn, panel, first_block, LAYER_LINES);
    add_curves(script, drawn, panel, first_block, LAYER_SYMBOLS);
    if (has_guides_on_top) {
        guides_plot(script, drawn, position);
    }
    text_add(script, "\nunset label; unset arrow; unset object\n");
}

static void add_axis_titles(canvas *page, const figure *spec, const frame *sizes)
{
    const double middle = 0.5 * (sizes->top + sizes->title_height + page->height -
                                 sizes->ticks_height - (double)AXIS_TITLE_ROOM);
    canvas_text(page, (pixel){0.5 * (sizes->left + sizes->right), page->height - 13}, spec->x.label,
                "center");
    canvas_text(page, (pixel){12, middle}, spec->y.label, "center rotate by 90");
    canvas_text(page, (pixel){page->width - 13, middle}, spec->right_label, "center rotate by 90");
}

text panels_script(arena *memory, const plot *drawn, const char *stem)
{
    const frame sizes = measure_frame(memory, drawn);
    canvas page = canvas_start(memory, stem, &drawn->spec, sizes.height);
    add_look(&page.script, drawn, &sizes);
    guides_define(&page.script, drawn);
    text_add(&page.script, "set multiplot\n");
    legend_draw(&page, drawn);
    add_axis_titles(&page, &drawn->spec, &sizes);
    size_t first_block = 0;
    for (size_t i = 0; i < drawn->panel_count; i++) {
        text_add(&page.script, "\n");
        add_panel(&page, drawn, &sizes, i, first_block);
        first_block += drawn->panels[i].count;
    }
    text_add(&page.script, "unset multiplot\n");
    return page.script;
}
