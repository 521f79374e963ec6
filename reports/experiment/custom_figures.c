#include "reports/experiment/custom_figures.h"

#include "reports/experiment/figure_annotations.h"
#include "reports/html/figures.h"
#include "reports/plot/distribution_plots.h"
#include "store/input_tables.h"
#include "store/own_scores.h"
#include "store/schema.h"

#include <string.h>

typedef struct {
    figure_kind drawn_as;
    const char *needed; /* columns, separated by spaces */
    const char *optional;
} kind_rule;

static const kind_rule rules[] = {
    [KIND_LINES] = {FIGURE_LINES, "x y", "panel series low high mark hollow"},
    [KIND_POINTS] = {FIGURE_POINTS, "x y", "panel series low high hollow"},
    [KIND_SCATTER] = {FIGURE_SCATTER, "x y", "panel series label hollow"},
    [KIND_QQ] = {FIGURE_SCATTER, "value", "panel series"},
    [KIND_ECDF] = {FIGURE_LINES, "value", "panel series"},
    [KIND_BOX] = {FIGURE_BOXES, "x value", "panel series"},
    [KIND_HISTOGRAM] = {FIGURE_BARS, "value", "panel series"},
    [KIND_HEAT_MAP] = {FIGURE_HEAT_MAP, "x y value", "panel mark"}};

/* `owner` starts the messages, as in "a figure of kind qq". */
static status check_columns(arena *memory, const char *owner, const kind_rule *rule, origin at,
                            const sql_table *rows, problem *why)
{
    const char *known =
        text_format(memory, "%s%s %s ", *rule->needed ? " " : "", rule->needed, rule->optional);
    for (size_t i = 0; i < rows->columns; i++) {
        if (strchr(rows->names[i], ' ') ||
            !strstr(known, text_format(memory, " %s ", rows->names[i]))) {
            return BAD_INPUT(why, at,
                             "%s has no use for the column '%s'; name its columns with AS, from:%s",
                             owner, rows->names[i], known);
        }
    }
    for (const char *name = rule->needed; *name; name += strspn(name, " ")) {
        const char *needed = text_format(memory, "%.*s", (int)strcspn(name, " "), name);
        if (text_find(needed, rows->names, rows->columns) == rows->columns) {
            return BAD_INPUT(why, at, "%s needs a column '%s'", owner, needed);
        }
        name += strlen(needed);
    }
    return STATUS_OK;
}

/* With no rule, any columns will do. */
static status check_query(arena *memory, database *db, const option *query, const char *owner,
                          const kind_rule *rule, problem *why)
{
    if (!query->given) {
        return STATUS_OK;
    }
    sql_table rows;
    TRY_AT(why, query->at, database_ask(memory, db, query->text, &rows, why));
    return rule ? check_columns(memory, owner, rule, query->at, &rows, why) : STATUS_OK;
}

static status check_figure(arena *memory, database *db, const options *given, problem *why)
{
    static const kind_rule guides = {.needed = "", .optional = "x y label panel stroke"};
    static const kind_rule notes = {.needed = "note", .optional = "panel series"};
    const option *kind = options_get(given, "kind");
    TRY(check_query(memory, db, options_get(given, "query"),
                    text_format(memory, "a figure of kind %s", kind->text),
                    kind->number == (double)KIND_TABLE ? NULL : &rules[(size_t)kind->number], why));
    TRY(check_query(memory, db, options_get(given, "guides"), "the query of guides", &guides, why));
    TRY(check_query(memory, db, options_get(given, "notes"), "the query of notes", &notes, why));
    TRY(check_query(memory, db, options_get(given, "margin"), "", NULL, why));
    figure unused = {0};
    return annotations_from_keys(memory, db, given, &unused, why);
}

static status check_on(arena *memory, database *db, const plan *experiment, problem *why)
{
    TRY(own_scores_check(experiment, why));
    TRY(schema_prepare(db, "an empty store", why));
    input_tables_set(memory, db, experiment, false);
    TRY(database_check(db, why));
    const presentation *shown = &experiment->shown;
    sql_table rows;
    for (size_t given_index = 0; given_index < shown->figure_count; given_index++) {
        TRY(check_figure(memory, db, &shown->figures[given_index], why));
    }
    for (size_t stated_index = 0; stated_index < shown->claim_count; stated_index++) {
        const claim *stated = &shown->claims[stated_index];
        if (stated->unavailable) {
            continue;
        }
        TRY_AT(why, stated->query->at, database_ask(memory, db, stated->query->text, &rows, why));
        if (rows.columns != 1) {
            return BAD_INPUT(why, stated->query->at,
                             "a claim's query must give one column, not %zu", rows.columns);
        }
    }
    return STATUS_OK;
}

status custom_queries_check(const plan *experiment, problem *why)
{
    arena scratch = {0};
    database *db = database_open(&scratch, NULL);
    const status outcome = check_on(&scratch, db, experiment, why);

    arena_free(&scratch);
    return outcome;
}

static const char *text_or(const options *given, const char *name, const char *otherwise)
{
    const option *set = options_get(given, name);
    return set->given ? set->text : otherwise;
}

/* `name` is x or y. The option `log` lists the axes that are logarithmic. */
static figure_axis axis_of(const options *given, const char *name, const char *range_name)
{
    const option *range = options_get(given, range_name);
    return (figure_axis){.label = text_or(given, name, ""),
                         .is_log = strstr(options_get(given, "log")->text, name),
                         .is_fixed = range->given,
                         .low = range->given ? range->numbers[0] : 0,
                         .high = range->given ? range->numbers[1] : 0};
}

static sql_table points_for(arena *memory, const options *given, const sql_table *rows,
                            figure *spec)
{
    switch ((custom_kind)options_size(given, "kind")) {
    case KIND_QQ:
        spec->guide = GUIDE_DIAGONAL;
        return quantile_points(memory, rows, (reference_law)options_size(given, "against"),
                               options_number(given, "df"));
    case KIND_ECDF:
        return step_points(memory, rows);
    case KIND_BOX:
        return box_points(memory, rows);
    case KIND_HISTOGRAM:
        spec->y.has_zero = !spec->y.is_log;
        return bin_points(memory, rows, options_size(given, "bins"), &spec->x);
    case KIND_POINTS:
    case KIND_HEAT_MAP:
        return named_points(memory, rows, spec->kind == FIGURE_HEAT_MAP);
    case KIND_LINES:
    case KIND_SCATTER:
    case KIND_TABLE:
        break;
    }
    return *rows;
}

status custom_figure_add(text *page, database *db, figure_studio *studio, const options *given,
                         problem *why)
{
    arena *memory = page->memory;
    const char *id = options_get(given, "id")->text;
    const option *guide = options_get(given, "guide");
    figure spec = {.title = text_or(given, "title", id),
                   .caption = text_or(given, "caption", ""),
                   .anchor = figure_slug(memory, id),
                   .x = axis_of(given, "x", "x_range"),
                   .y = axis_of(given, "y", "y_range"),
                   .guide = !guide->given          ? GUIDE_NONE
                            : isnan(guide->number) ? GUIDE_DIAGONAL
                                                   : GUIDE_LEVEL,
                   .level = guide->number,
                   .has_free_axes = options_number(given, "free_axes") != 0,
                   .digits = options_size(given, "digits"),
                   .columns = options_size(given, "columns"),
                   .width = options_get(given, "width")->given ? options_number(given, "width") : 0,
                   .is_joined = options_number(given, "joined") != 0,
                   .has_letters = options_get(given, "first_letter")->given,
                   .letters_before = (size_t)(*text_or(given, "first_letter", "a") - 'a'),
                   .filled_means = text_or(given, "filled", NULL),
                   .hollow_means = text_or(given, "hollow", NULL),
                   .right_label = text_or(given, "right", NULL)};
    sql_table rows;
    TRY_AT(why, IN_FILE(text_format(memory, "figure '%s'", id)),
           database_ask(memory, db, options_get(given, "query")->text, &rows, why));
    const custom_kind kind = (custom_kind)options_size(given, "kind");
    if (kind == KIND_TABLE) {
        html_captioned_table(page, &spec, &rows);
        return STATUS_OK;
    }
    spec.kind = rules[kind].drawn_as;
    const sql_table points = points_for(memory, given, &rows, &spec);
    TRY(annotations_from_keys(memory, db, given, &spec, why));
    annotations_from_points(memory, given, &points, &spec);
    picture_list drawn;
    TRY(figure_draw(studio, id, &spec, &points, &drawn, why));
    if (drawn.count > 0) {
        html_figure(page, &spec, &drawn, FIGURES_FOLDER);
    } else {
        const sql_table no_rows = {0};
        html_captioned_table(page, &spec, &no_rows);
    }
    return STATUS_OK;
}
