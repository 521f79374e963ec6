#include "reports/plot/palette.h"

#include <strings.h>

/* The first seven are Okabe and Ito's, and most of the rest Paul Tol's. No set this large is safe
 * for every reader, so the most used methods come first, and symbols and dashes differ too. */
static const struct {
    const char *colour;
    const char *method;
} palette[] = {{"#0072B2", "voom"},        {"#D55E00", "edger-ql"},     {"#009E73", "deseq2"},
               {"#CC79A7", "pt"},          {"#E69F00", "edger4-ql"},    {"#56B4E9", "edger-lrt"},
               {"#000000", "sturdy-voom"}, {"#999933", "wilcoxon"},     {"#882255", "voom-lmfit"},
               {"#332288", "deseq"},       {"#888888", "permutation"},  {"#44AA99", "limma"},
               {"#AA4499", "latent-t"},    {"#117733", "samseq"},       {"#CC6677", "edger-exact"},
               {"#661100", "dss"},         {"#6699CC", "bayseq"},       {"#997700", "noiseq"},
               {"#EE3377", "poissonseq"},  {"#225555", "degseq"},       {"#7B5CD6", "dexus-known"},
               {"#EE8866", "edger-fit"},   {"#77AA22", "pt-fit"},       {"#BB5566", "dexus"},
               {"#0099BB", "nebula"},      {"#AA3322", "cell-wilcoxon"}};

enum {
    COLOURS = COUNT_OF(palette)
};

#define UNPLACED SIZE_MAX

const char *series_colour(size_t position)
{
    return palette[position % COLOURS].colour;
}

static series_style style_at(size_t position)
{
    /* Each has a hollow twin, numbered one lower. */
    static const int symbols[] = {7, 5, 9, 13, 11, 15};
    static const int dashes[] = {1, 2, 4, 5};
    const int symbol = symbols[position % COUNT_OF(symbols)];
    return (series_style){series_colour(position), symbol, symbol - 1,
                          dashes[position / 7 % COUNT_OF(dashes)]};
}

static size_t built_in_position(const char *name)
{
    for (size_t position = 0; position < COLOURS; position++) {
        if (text_equal(palette[position].method, name)) {
            return position;
        }
    }
    return UNPLACED;
}

/* Of several series that run one method, its colour goes to the one with its name, or the first. */
static size_t owner_of(known_series known, const char *method)
{
    const size_t named = text_find(method, known.names, known.count);
    return named < known.count || !known.methods ? named
                                                 : text_find(method, known.methods, known.count);
}

/* The known series that own no colour take those that are left, in order. */
static size_t known_position(known_series known, const char *name)
{
    const size_t wanted = text_find(name, known.names, known.count);
    if (wanted == known.count) {
        return UNPLACED;
    }
    size_t owners[COLOURS];
    size_t others_before = wanted;
    for (size_t position = 0; position < COLOURS; position++) {
        owners[position] = owner_of(known, palette[position].method);
        if (owners[position] == wanted) {
            return position;
        }
        others_before -= owners[position] < wanted && others_before > 0;
    }
    for (size_t position = 0; position < COLOURS; position++) {
        if (owners[position] == known.count && others_before-- == 0) {
            return position;
        }
    }
    return COLOURS + others_before;
}

const char *known_series_colour(known_series known, const char *name)
{
    const size_t position = known_position(known, name);
    return series_colour(position != UNPLACED ? position : built_in_position(name));
}

/* The series of one figure, while they are given their places in the palette. */
typedef struct {
    size_t *positions;
    const char **chosen; /* the colours that the figure itself sets; NULL for the rest */
    size_t count;
} seating;

static bool is_taken(const seating *seats, size_t position)
{
    for (size_t i = 0; i < seats->count; i++) {
        const char *colour = seats->chosen[i]                  ? seats->chosen[i]
                             : seats->positions[i] != UNPLACED ? series_colour(seats->positions[i])
                                                               : "";
        if (seats->positions[i] == position ||
            (position < COLOURS && strcasecmp(colour, series_colour(position)) == 0)) {
            return true;
        }
    }
    return false;
}

static void offer(seating *seats, size_t series, size_t position)
{
    if (seats->positions[series] == UNPLACED && position != UNPLACED &&
        !is_taken(seats, position)) {
        seats->positions[series] = position;
    }
}

static const char *chosen_colour(const figure *spec, const char *name)
{
    for (size_t i = 0; i < spec->colour_count; i++) {
        if (text_equal(spec->colours[i].series, name)) {
            return spec->colours[i].colour;
        }
    }
    return NULL;
}

series_style *series_styles(arena *memory, known_series known, const figure *spec,
                            const char *const *names, size_t count)
{
    seating seats = {NEW(memory, size_t, count), NEW(memory, const char *, count), count};
    for (size_t i = 0; i < count; i++) {
        seats.positions[i] = UNPLACED;
        seats.chosen[i] = chosen_colour(spec, names[i]);
    }
    for (size_t i = 0; i < count; i++) {
        /* Past the palette's end, a known series would take a built-in method's colour. */
        const size_t position = known_position(known, names[i]);
        offer(&seats, i, position < COLOURS ? position : UNPLACED);
    }
    for (size_t i = 0; i < count; i++) {
        offer(&seats, i, built_in_position(names[i]));
    }
    series_style *styles = NEW(memory, series_style, count);
    size_t next = 0;
    for (size_t i = 0; i < count; i++) {
        while (seats.positions[i] == UNPLACED && !seats.chosen[i]) {
            offer(&seats, i, next++);
        }
        styles[i] = style_at(seats.chosen[i] ? i : seats.positions[i]);
        styles[i].colour = seats.chosen[i] ? seats.chosen[i] : styles[i].colour;
    }
    return styles;
}
