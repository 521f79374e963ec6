/* One panel. A tile is at (x, y), with y counting down from 1; both count up as new rows and
 * columns appear. */
#include "reports/plot/heat_map_script.h"

#include "reports/plot/gnuplot.h"

enum {
    ROW_HEIGHT = 22,
    LEAST_NAMED_WIDTH = 9, /* of a column */
    MOST_LABEL_WIDTH = 360,
    KEY_WIDTH = 90,
    MARGIN_GAP = 12
};

typedef struct {
    const plot_curve *tiles;
    tick_list rows, columns;
    double least, most; /* of the shading */
} grid;

static grid grid_of(arena *memory, const plot *drawn)
{
    grid map = {.tiles = drawn->panels->curves};
    for (size_t i = 0; i < map.tiles->count; i++) {
        const plot_point *tile = &map.tiles->points[i];
        if (isfinite(tile->low)) {
            map.least = fmin(map.least, tile->low);
            map.most = fmax(map.most, tile->low);
        }
        if (tile->y > (double)map.rows.count) {
            APPEND(memory, plot_tick, map.rows.items, map.rows.count,
                   ((plot_tick){tile->y, tile->label}));
        }
        if (tile->x > (double)map.columns.count) {
            APPEND(memory, plot_tick, map.columns.items, map.columns.count,
                   ((plot_tick){tile->x, tile->tick}));
        }
    }
    if (drawn->spec.y.is_fixed) {
        map.least = drawn->spec.y.low;
        map.most = drawn->spec.y.high;
    }
    map.most = map.most > map.least ? map.most : map.least + 1;
    return map;
}

static double label_room(tick_list ticks)
{
    return fmin(1.1 * widest_tick(ticks.items, ticks.count), MOST_LABEL_WIDTH) + 16;
}

static double margin_column_width(const sql_table *margin, size_t column)
{
    double widest = string_width(margin->names[column]);
    for (size_t row = 0; row < margin->rows; row++) {
        widest = fmax(widest, string_width(sql_row(margin, row)[column].text));
    }
    return SMALL_TYPE_SCALE * widest + (double)MARGIN_GAP;
}

static double margin_width(const sql_table *margin)
{
    double width = 0;
    for (size_t column = 1; margin && column < margin->columns; column++) {
        width += margin_column_width(margin, column);
    }
    return width;
}

static void add_margin(canvas *page, const sql_table *margin, tick_list rows, pixel_box area)
{
    double right = area.right;
    for (size_t column = 1; margin && column < margin->columns; column++) {
        right += margin_column_width(margin, column);
        canvas_text(page, (pixel){right, area.top - 10}, margin->names[column], "right" SMALL_TYPE);
        for (size_t row = 0; row < rows.count; row++) {
            size_t found = 0;
            while (found < margin->rows &&
                   !text_equal(sql_row(margin, found)->text, rows.items[row].label)) {
                found++;
            }
            canvas_text(page, (pixel){right, area.top + ((double)row + 0.5) * (double)ROW_HEIGHT},
                        found < margin->rows ? sql_row(margin, found)[column].text : "",
                        "right textcolor rgb '#333333'" SMALL_TYPE);
        }
    }
}

/* A cross would strike out the digits, so a marked tile that has them is framed. */
static void add_digits(text *script, const plot_curve *tiles, size_t digits)
{
    for (const plot_point *tile = tiles->points; tile < tiles->points + tiles->count; tile++) {
        if (!isnan(tile->low)) {
            text_add_format(script, "set label '%.*f' at %g, %g center front" SMALL_TYPE "\n",
                            (int)digits, tile->low, tile->x, tile->y);
        }
        if (tile->is_marked) {
            text_add_format(script,
                            "set object rectangle at %g, %g size 0.97, 0.88 front lw 2 "
                            "fs empty border lc rgb '#B33000'\n",
                            tile->x, tile->y);
        }
    }
}

/* Of lines, as an SVG's symbols are too thin. A white edge keeps them visible on a dark tile. */
static void add_crosses(text *script, double tile_width)
{
    static const char *const strokes[] = {"lw 3.2 lc rgb 'white'", "lw 1.6 lc rgb '#C02000'"};
    const double arm = fmin(0.3 * tile_width, 4.5);
    const double across = arm / tile_width;
    for (size_t i = 0; i < 2 * COUNT_OF(strokes); i++) {
        const double down = (i % 2 ? arm : -arm) / (double)ROW_HEIGHT;
        text_add_format(script,
                        ", \\\n    data using ($1 - %.3f):($5 > 0 ? $2 + %.3f : NaN):(%.3f):(%.3f) "
                        "with vectors nohead %s",
                        across, -down, 2 * across, 2 * down, strokes[i / 2]);
    }
}

/* An arrowhead on the key says that some values lie beyond the shading's range. */
static void mark_key(canvas *page, const grid *map, pixel_box key)
{
    bool is_beyond[2] = {false, false};
    for (size_t i = 0; i < map->tiles->count; i++) {
        is_beyond[0] |= map->tiles->points[i].low > map->most;
        is_beyond[1] |= map->tiles->points[i].low < map->least;
    }
    const double ends[] = {key.top - 1, key.bottom + 1};
    const double tips[] = {key.top - 9, key.bottom + 9};
    for (size_t end = 0; end < 2; end++) {
        const pixel corners[] = {
            {key.left, ends[end]}, {key.right, ends[end]}, {(key.left + key.right) / 2, tips[end]}};
        if (is_beyond[end]) {
            canvas_shape(page, corners, COUNT_OF(corners), "#444444", 1);
        }
    }
}

static void add_key(canvas *page, const figure *spec, const grid *map, pixel_box area)
{
    const double left = page->width - (double)KEY_WIDTH + 16;
    const pixel_box key = {left, area.top, left + 13, area.bottom};
    const figure_axis shading = {.low = map->least, .high = map->most};
    const double height = key.bottom - key.top;
    const tick_list ticks = axis_ticks(page->script.memory, &shading, fmax(height / 30, 1));
    text_add_format(&page->script,
                    "set palette defined (0 'white', 1 '#4F9FD5')\n"
                    "set cbrange [%.8g:%.8g]\n"
                    "set colorbox user origin %.4f, %.4f size %.4f, %.4f\n",
                    map->least, map->most, key.left / page->width, 1 - key.bottom / page->height,
                    (key.right - key.left) / page->width, height / page->height);
    gnuplot_ticks(&page->script, "set cbtics offset -0.4, 0", ticks.items, ticks.count);
    mark_key(page, map, key);
    const double middle = fmax(key.top + height / 2, string_width(spec->y.label) / 2 + 2);
    canvas_text(page, (pixel){page->width - 11, middle}, spec->y.label, "center rotate by 90");
}

text heat_map_script(arena *memory, const plot *drawn, const char *stem)
{
    const figure *spec = &drawn->spec;
    const grid map = grid_of(memory, drawn);
    const double left = fmin(label_room(map.rows), 0.4 * picture_width(spec));
    const double right = picture_width(spec) - (double)KEY_WIDTH - margin_width(spec->margin);
    const double top = *drawn->panels->name || spec->margin ? 30 : 12;
    const pixel_box area = {left, top, fmax(right, left + 20),
                            top + (double)ROW_HEIGHT * (double)map.rows.count};
    const double tile_width = (area.right - area.left) / (double)map.columns.count;
    const tick_list named = tile_width >= (double)LEAST_NAMED_WIDTH ? map.columns : (tick_list){0};
    const bool turns_names = widest_tick(named.items, named.count) > tile_width;
    const double height = area.bottom + (turns_names ? label_room(named) : 28);
    canvas page =
        canvas_start(memory, stem, spec, round(fmax(height, string_width(spec->y.label) + 8)));
    text *script = &page.script;
    text_add_format(script,
                    "unset key\n"
                    "set border lc rgb '#666666'\n"
                    "set tics scale 0 textcolor rgb '#333333'\n"
                    "set xrange [0.5:%zu.5]; set yrange [%zu.5:0.5]\n"
                    "unset xtics\n",
                    map.columns.count, map.rows.count);
    canvas_set_plot_area(&page, area);
    add_key(&page, spec, &map, area);
    add_margin(&page, spec->margin, map.rows, area);
    canvas_text(&page, (pixel){(area.left + area.right) / 2, 13}, drawn->panels->name, "center");
    gnuplot_ticks(script,
                  text_format(memory, "set xtics scale 0 %s font ',%g'",
                              turns_names ? "rotate by 90 right" : "", fmin(tile_width, 11.5)),
                  named.items, named.count);
    gnuplot_ticks(script, "set ytics", map.rows.items, map.rows.count);
    if (spec->digits > 0) {
        add_digits(script, map.tiles, spec->digits);
    }
    text_add_format(script,
                    "shade(v) = v < %.8g ? %.8g : v > %.8g ? %.8g : v\n"
                    "plot data using 1:2:(0.5):(0.5):(shade($3)) with boxxyerror fs solid noborder "
                    "fc palette",
                    map.least, map.least, map.most, map.most);
    if (spec->digits == 0) {
        add_crosses(script, tile_width);
    }
    text_add(script, "\n");
    return page.script;
}
