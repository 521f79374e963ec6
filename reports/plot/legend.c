#include "reports/plot/legend.h"

#include "reports/plot/edge_marks.h"

enum {
    ROW_HEIGHT = 20,
    INDENT = 56
};

typedef enum {
    ENTRY_SERIES,
    ENTRY_FILLED,
    ENTRY_HOLLOW,
    ENTRY_BEYOND
} entry_kind;

typedef struct {
    entry_kind kind;
    const char *words;
    pixel at;
} entry;

/* The series come first, in their order. */
typedef struct {
    entry *items;
    size_t count;
    pixel next;
    double indent, width;
} entry_list;

static bool names_series(const plot *drawn)
{
    bool is_shared = false;
    for (size_t i = 0; i < drawn->panel_count; i++) {
        is_shared |= drawn->panels[i].count > 1;
    }
    /* Bars that have their panels to themselves are named by those. */
    return is_shared ||
           (drawn->spec.kind != FIGURE_BARS && (drawn->series_count > 1 || *drawn->series[0].name));
}

static double entry_width(const char *words)
{
    return words ? SAMPLE_WIDTH + 20 + string_width(words) : 0;
}

static void make_room(entry_list *entries, double width)
{
    if (entries->next.x > entries->indent && entries->next.x + width > entries->width) {
        entries->next = (pixel){entries->indent, entries->next.y + (double)ROW_HEIGHT};
    }
}

static void add_entry(arena *memory, entry_list *entries, entry_kind kind, const char *words)
{
    if (words) {
        make_room(entries, entry_width(words));
        APPEND(memory, entry, entries->items, entries->count,
               ((entry){kind, words, entries->next}));
        entries->next.x += entry_width(words);
    }
}

static entry_list lay_out(arena *memory, const plot *drawn)
{
    const figure *spec = &drawn->spec;
    const double width = picture_width(spec);
    const double indent = width < (double)NARROW ? 6 : INDENT;
    entry_list entries = {
        .next = {indent, 0.7 * (double)ROW_HEIGHT}, .indent = indent, .width = width};
    const size_t named = names_series(drawn) ? drawn->series_count : 0;
    for (size_t i = 0; i < named; i++) {
        add_entry(memory, &entries, ENTRY_SERIES, drawn->series[i].name);
    }
    make_room(&entries, entry_width(spec->filled_means) + entry_width(spec->hollow_means));
    add_entry(memory, &entries, ENTRY_FILLED, spec->filled_means);
    add_entry(memory, &entries, ENTRY_HOLLOW, spec->hollow_means);
    add_entry(memory, &entries, ENTRY_BEYOND, has_edge_marks(drawn) ? "beyond the axis" : NULL);
    return entries;
}

double legend_height(arena *memory, const plot *drawn)
{
    const entry_list entries = lay_out(memory, drawn);
    return entries.count > 0 ? entries.next.y + 0.7 * (double)ROW_HEIGHT : 0;
}

void legend_draw_sample(canvas *page, const plot *drawn, size_t series, pixel left)
{
    const plot_series *shown = &drawn->series[series];
    const pixel middle = {left.x + 0.5 * (double)SAMPLE_WIDTH, left.y};
    if (shown->has_line) {
        canvas_line(page, left, (pixel){left.x + (double)SAMPLE_WIDTH, left.y},
                    text_format(page->script.memory, "ls %zu front", series + 1));
    }
    if (shown->has_symbol) {
        canvas_symbol(page, middle, shown->style.symbol, shown->style.colour);
    }
    if (!shown->has_line && !shown->has_symbol) {
        const pixel patch[] = {{middle.x - 10, left.y - 6},
                               {middle.x + 10, left.y - 6},
                               {middle.x + 10, left.y + 6},
                               {middle.x - 10, left.y + 6}};
        canvas_shape(page, patch, COUNT_OF(patch), shown->style.colour, 0.7);
    }
}

void legend_draw(canvas *page, const plot *drawn)
{
    enum {
        RING = 6,
        DISC = 7
    };
    const char *const grey = "#444444";
    const entry_list entries = lay_out(page->script.memory, drawn);
    for (size_t i = 0; i < entries.count; i++) {
        const entry *one = &entries.items[i];
        const pixel end = {one->at.x + (double)SAMPLE_WIDTH, one->at.y};
        const pixel symbol = {end.x - 8, end.y};
        if (one->kind == ENTRY_SERIES) {
            const bool is_short = !drawn->series[i].has_line;
            legend_draw_sample(page, drawn, i, (pixel){one->at.x + (is_short ? 7 : 0), end.y});
        } else if (one->kind == ENTRY_BEYOND) {
            edge_mark_draw(page, (pixel){symbol.x, symbol.y + 7}, 0, 1, grey);
        } else {
            canvas_symbol(page, symbol, one->kind == ENTRY_FILLED ? DISC : RING, grey);
        }
        canvas_text(page, (pixel){end.x + 6, end.y}, one->words, "left");
    }
}
