#include "reports/plot/panel_text.h"

#include "reports/plot/edge_marks.h"
#include "reports/plot/legend.h"

typedef struct {
    pixel_box box;
    double weight; /* the cost of covering it */
} obstacle;

typedef struct {
    canvas *page;
    pixel_box area;
    obstacle *obstacles;
    size_t count;
    size_t labels;
} placer;

enum {
    SYMBOL_WEIGHT = 20,
    TEXT_WEIGHT = 1000
};

static void occupy(placer *room, pixel_box box, double weight)
{
    APPEND(room->page->script.memory, obstacle, room->obstacles, room->count,
           ((obstacle){box, weight}));
}

static double cost_of(const placer *room, pixel_box box)
{
    const pixel_box area = room->area;
    const bool sticks_out = box.left < area.left || box.right > area.right + 8 ||
                            box.top < area.top - 6 || box.bottom > area.bottom;
    double cost = sticks_out ? TEXT_WEIGHT : 0;
    for (size_t i = 0; i < room->count; i++) {
        const pixel_box *other = &room->obstacles[i].box;
        if (box.left < other->right && other->left < box.right && box.top < other->bottom &&
            other->top < box.bottom) {
            cost += room->obstacles[i].weight;
        }
    }
    return cost;
}

static pixel_box box_about(pixel middle, double width, double height)
{
    return (pixel_box){middle.x - width / 2, middle.y - height / 2, middle.x + width / 2,
                       middle.y + height / 2};
}

static pixel_box emptiest_corner(const placer *room, double width, double height)
{
    const pixel_box area = room->area;
    const double left = area.left + 8 + width / 2;
    const double right = area.right - 4 - width / 2;
    const double top = area.top + 2 + height / 2;
    const double bottom = area.bottom - 4 - height / 2;
    const pixel middles[] = {{right, bottom}, {left, top}, {right, top}, {left, bottom}};
    pixel_box best = box_about(middles[0], width, height);
    for (size_t i = 1; i < COUNT_OF(middles); i++) {
        const pixel_box tried = box_about(middles[i], width, height);
        best = cost_of(room, tried) < cost_of(room, best) ? tried : best;
    }
    return best;
}

/* The number of series, if the note names none of them. */
static size_t series_of_note(const plot *drawn, const figure_note *note)
{
    for (size_t i = 0; note->series && *note->series && i < drawn->series_count; i++) {
        if (text_equal(drawn->series[i].name, note->series)) {
            return i;
        }
    }
    return drawn->series_count;
}

static double note_indent(const plot *drawn, const figure_note *note)
{
    return series_of_note(drawn, note) < drawn->series_count ? SAMPLE_WIDTH + 5 : 0;
}

static void draw_notes(placer *room, const plot *drawn, const plot_panel *panel)
{
    const figure *spec = &drawn->spec;
    double width = 0;
    double height = 0;
    for (size_t i = 0; i < spec->note_count; i++) {
        const figure_note *note = &spec->notes[i];
        if (panel_matches(panel, note->panel)) {
            width = fmax(width,
                         note_indent(drawn, note) + SMALL_TYPE_SCALE * string_width(note->words));
            height += (double)SMALL_LINE_HEIGHT;
        }
    }
    if (height == 0) {
        return;
    }
    const pixel_box box = emptiest_corner(room, width, height);
    occupy(room, box, TEXT_WEIGHT);
    pixel at = {box.left, box.top + 0.5 * (double)SMALL_LINE_HEIGHT};
    for (size_t i = 0; i < spec->note_count; i++) {
        const figure_note *note = &spec->notes[i];
        if (panel_matches(panel, note->panel)) {
            const double indent = note_indent(drawn, note);
            if (indent > 0) {
                legend_draw_sample(room->page, drawn, series_of_note(drawn, note), at);
            }
            canvas_text(room->page, (pixel){at.x + indent, at.y}, note->words, "left" SMALL_TYPE);
            at.y += (double)SMALL_LINE_HEIGHT;
        }
    }
}

/* Tries rings of places about the point, from the nearest. A far label gets a line to its point. */
static void draw_label(placer *room, pixel point, const char *label)
{
    enum {
        RINGS = 9,
        NEAREST = 7,
        RING_STEP = 11,
        MOST_PLACED = 300
    };
    static const pixel directions[] = {{1, 0},  {-1, 0},  {0, -1}, {0, 1},
                                       {1, -1}, {-1, -1}, {1, 1},  {-1, 1}};
    /* By then the panel is full, and a search would only take time. */
    if (++room->labels > MOST_PLACED) {
        canvas_text(room->page, (pixel){point.x + (double)NEAREST, point.y}, label,
                    "left" SMALL_TYPE);
        return;
    }
    const double width = SMALL_TYPE_SCALE * string_width(label) + 2;
    pixel_box best = {0};
    pixel anchor = point;
    double least = HUGE_VAL;
    for (int ring = 0; ring < RINGS && least > ring; ring++) {
        for (size_t i = 0; i < COUNT_OF(directions); i++) {
            const pixel way = directions[i];
            const double distance = (NEAREST + ring * RING_STEP) / hypot(way.x, way.y);
            const pixel near = {point.x + way.x * distance, point.y + way.y * distance};
            const pixel middle = {near.x + way.x * width / 2,
                                  near.y + way.y * (double)SMALL_LINE_HEIGHT / 2};
            const pixel_box tried = box_about(middle, width, SMALL_LINE_HEIGHT);
            const double cost = cost_of(room, tried) + ring;
            if (cost < least) {
                least = cost;
                best = tried;
                anchor = near;
            }
        }
    }
    occupy(room, best, TEXT_WEIGHT);
    if (hypot(anchor.x - point.x, anchor.y - point.y) > NEAREST + 1) {
        canvas_line(room->page, point, anchor, "lw 0.7 lc rgb '#777777' back");
    }
    canvas_text(room->page, (pixel){(best.left + best.right) / 2, (best.top + best.bottom) / 2},
                label, "center" SMALL_TYPE);
}

void panel_text_draw(canvas *page, const plot *drawn, const plot_panel *panel, pixel_box area)
{
    placer room = {.page = page, .area = area};
    const plot_curve *end = panel->curves + panel->count;
    for (const plot_curve *curve = panel->curves; curve < end; curve++) {
        for (size_t i = 0; i < curve->count; i++) {
            const pixel at = pixel_of(panel, area, curve->points[i].x, curve->points[i].y);
            const double size = curve->is_crowded ? 3 : 9;
            occupy(&room, box_about(at, size, size), curve->is_crowded ? 1 : SYMBOL_WEIGHT);
        }
    }
    draw_notes(&room, drawn, panel);
    for (const plot_curve *curve = panel->curves; curve < end; curve++) {
        for (const plot_point *point = curve->points; point < curve->points + curve->count;
             point++) {
            if (*point->label) {
                draw_label(&room, pixel_of(panel, area, point->x, point->y), point->label);
            }
        }
    }
}
