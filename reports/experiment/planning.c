#include "reports/experiment/planning.h"

#include "reports/experiment/account.h"
#include "reports/experiment/queries.h"
#include "reports/html/figures.h"
#include "reports/html/html.h"
#include "reports/html/tables.h"
#include "reports/plot/distribution_plots.h"
#include "reports/say.h"
#include "store/store.h"

/* The rows of plans.sql that belong to the curve that starts at `first`. */
static sql_table plans_of_curve(const sql_table *all, size_t first)
{
    size_t end = first + 1;
    while (end < all->rows && sql_get(all, end, "preference")->integer > 1) {
        end++;
    }
    return sql_rows(all, first, end - first);
}

/* Those of the method in one row, by rising depth, but for the first `skipped` of all. */
static sql_table at_each_depth(arena *memory, const sql_table *plans, size_t chosen, size_t skipped)
{
    sql_table found = sql_table_new(memory, plans->names, plans->columns);
    for (int64_t step = 1; step <= (int64_t)plans->rows; step++) {
        for (size_t row = skipped; row < plans->rows; row++) {
            if (sql_get(plans, row, "depth_step")->integer == step &&
                sql_get(plans, row, "method_id")->integer ==
                    sql_get(plans, chosen, "method_id")->integer) {
                sql_table_add(memory, &found, (sql_arguments){sql_row(plans, row), plans->columns});
            }
        }
    }
    return found;
}

/* What the plan lends to a sentence on a scenario that is set aside. */
#define PLAN_FIELDS(memory, plans)                                                                 \
    WORDS(unit, say(memory, "unit", plans, NULL)), {"planned_depth", *sql_get(plans, 0, "depth")}, \
        NUMBER(is_by_cells, 0), {"pilot_samples", *sql_get(plans, 0, "pilot_samples")},            \
    {                                                                                              \
        "target_power", *sql_get(plans, 0, "target_power")                                         \
    }

static sql_table sizes_by_effect(arena *memory, database *db, const sql_table *plans)
{
    const sql_table sizes =
        database_query(memory, db, sizes_by_effect_sql, BIND(*sql_get(plans, 0, "method")));
    return sql_rows(&sizes, 0, sizes.rows > 1 ? sizes.rows : 0);
}

static sql_table own_effects(arena *memory, database *db, const sql_table *plans)
{
    return database_query(memory, db, own_effects_sql,
                          BIND(*sql_get(plans, 0, "method"), *sql_get(plans, 0, "samples")));
}

/* It speaks of the first point that reaches the recommended size. */
static const char *say_own_effects(arena *memory, database *db, const sql_table *plans,
                                   const char *wording)
{
    const sql_table points = own_effects(memory, db, plans);
    size_t row = 0;
    while (row + 1 < points.rows &&
           sql_get(&points, row, "size")->real < sql_get(&points, row, "wanted")->real) {
        row++;
    }
    if (points.rows == 0) {
        return "";
    }
    const sql_table point = sql_rows(&points, row, 1);
    /* Two digits are all that a pilot can give. */
    const double expected = sql_get(&point, 0, "expected")->real;
    const double step = pow(10, fmax(floor(log10(expected)) - 1, 0));
    return SAY_ROWS(memory, wording, &point,
                    NUMBER(calls, expected < 0.5 ? 0 : step * round(expected / step)),
                    PLAN_FIELDS(memory, plans));
}

static void add_answer(arena *memory, word_list *answers, const char *answer)
{
    if (*answer) {
        APPEND(memory, const char *, answers->words, answers->count, answer);
    }
}

word_list planning_answers(arena *memory, database *db)
{
    const sql_table all = database_query(memory, db, plans_sql, BIND_NOTHING);
    word_list answers = {0};
    if (all.rows > 0 && sql_get(&all, 0, "is_by_type")->integer) {
        const sql_table shared = database_query(memory, db, plan_for_all_types_sql, BIND_NOTHING);
        add_answer(memory, &answers,
                   SAY_ROWS(memory, "plan for all types", &shared,
                            WORDS(aim, say(memory, "aim", &all, NULL))));
    }
    for (size_t first = 0; first < all.rows;) {
        const sql_table plans = plans_of_curve(&all, first);
        const sql_table others = at_each_depth(memory, &plans, 0, 1);
        add_answer(memory, &answers,
                   SAY_ROWS(memory, "plan", &plans,
                            WORDS(other_depths, say(memory, "other depths", &others, NULL))));
        if (sql_get(&plans, 0, "curves")->integer == 1) {
            const sql_table sizes = sizes_by_effect(memory, db, &plans);
            add_answer(memory, &answers,
                       SAY_ROWS(memory, "sizes by effect", &sizes, PLAN_FIELDS(memory, &plans)));
            add_answer(memory, &answers, say_own_effects(memory, db, &plans, "own effects"));
        }
        first += plans.rows;
    }
    if (all.rows == 0 && database_run(db, "SELECT 1 FROM plan_target", BIND_NOTHING)) {
        add_answer(memory, &answers, say(memory, "no plan", NULL, NULL));
    }
    return answers;
}

bool planning_is_of_one_study(arena *memory, database *db)
{
    const sql_table all = database_query(memory, db, plans_sql, BIND_NOTHING);
    return all.rows > 0 &&
           (sql_get(&all, 0, "curves")->integer == 1 || sql_get(&all, 0, "is_by_type")->integer);
}

#define RANGE_HEIGHT 0.06

static bool is_recommended(const sql_table *plans)
{
    return sql_get(plans, 0, "objection")->type == SQL_NULL;
}

static status add_curve(text *page, database *db, const sql_table *plans, figure_studio *studio,
                        problem *why)
{
    arena *memory = page->memory;
    sql_table points =
        database_query(memory, db, figures_power_curve_sql,
                       BIND(*sql_get(plans, 0, "real_curve"), *sql_get(plans, 0, "curve"),
                            *sql_get(plans, 0, "method")));
    bool any_exceeded = false;
    double widest = sql_get(plans, 0, "high")->real;
    for (size_t row = 0; row < points.rows; row++) {
        widest = fmax(widest, sql_get(&points, row, "x")->real);
        any_exceeded |= sql_get(&points, row, "hollow")->integer != 0;
        points.fields[row * points.columns].text = SAY_ROWS(
            memory, "curve series", plans, {"is_real", *sql_get(&points, row, "is_real")},
            {"depth", *sql_get(&points, row, "depth")}, {"cells", *sql_get(&points, row, "cells")});
    }
    const sql_value *samples = sql_get(plans, 0, "samples");
    const double power = sql_get(plans, 0, "target_power")->real;
    const char *range = say(memory, "size range", plans, NULL);
    const figure_guide guides[] = {
        {.x = NOT_AVAILABLE, .y = power, .label = "target"},
        {.x = samples->real, .y = NOT_AVAILABLE, .label = samples->text, .stroke = STROKE_DOTTED},
        {.x = sql_get(plans, 0, "low")->real, .y = RANGE_HEIGHT, .label = range},
        {.x = sql_get(plans, 0, "high")->real, .y = RANGE_HEIGHT, .label = range}};
    const figure spec = {
        .title = say(memory, "curve title", plans, NULL),
        .caption = say(memory, "curve caption", plans, NULL),
        .kind = FIGURE_SCATTER,
        .is_joined = true,
        .x = {.label = say(memory, "unit", plans, NULL), .is_fixed = true, .high = 1.05 * widest},
        .y = {.label = "power", .is_fixed = true, .low = 0, .high = 1},
        .hollow_means = any_exceeded ? "FDR exceeded" : NULL,
        .guides = guides,
        .guide_count = !is_recommended(plans) ? 1
                       : *range               ? COUNT_OF(guides)
                                              : 2};
    picture_list drawn;
    const status outcome = figure_draw(studio, "power curve", &spec, &points, &drawn, why);
    text_add(page, "<div class=\"lead\">\n");
    html_figure(page, &spec, &drawn, FIGURES_FOLDER);
    text_add(page, "</div>\n");
    return outcome;
}

static status add_asides(text *page, database *db, const sql_table *plans, figure_studio *studio,
                         problem *why)
{
    arena *memory = page->memory;
    const char *unit = say(memory, "unit", plans, NULL);
    const sql_table points[] = {sizes_by_effect(memory, db, plans), own_effects(memory, db, plans)};
    const figure specs[] = {{.title = "The size against the fold change",
                             .caption = say(memory, "sizes caption", &points[0], NULL),
                             .kind = FIGURE_SCATTER,
                             .is_joined = true,
                             .x = {.label = "fold change"},
                             .y = {.label = unit, .has_zero = true}},
                            {.title = "Genes to expect from the pilot's own effects",
                             .caption = say(memory, "own effects caption", &points[1], NULL),
                             .kind = FIGURE_SCATTER,
                             .is_joined = true,
                             .x = {.label = unit},
                             .y = {.label = "genes called", .has_zero = true}}};
    static const char *const stems[] = {"size by effect", "own effects"};
    status outcome = STATUS_OK;
    text_add(page, "<div class=\"figures\">\n");
    for (size_t i = 0; i < COUNT_OF(specs) && outcome == STATUS_OK; i++) {
        picture_list drawn;
        outcome = figure_draw(studio, stems[i], &specs[i], &points[i], &drawn, why);
        html_figure(page, &specs[i], &drawn, FIGURES_FOLDER);
    }
    text_add(page, "</div>\n");
    return outcome;
}

/* What the first plan's method needs with each number of cells. */
static sql_table needs_by_cells(arena *memory, const sql_table *plans)
{
    static const char *const names[] = {"Cells", "Needs", "Cost"};
    const bool has_cost = sql_get(plans, 0, "cost")->type != SQL_NULL;
    const sql_table own = at_each_depth(memory, plans, 0, 0);
    sql_table needs = sql_table_new(memory, names, COUNT_OF(names) - !has_cost);
    for (size_t row = 0; row < own.rows; row++) {
        const sql_value line[] = {sql_text(say_row(memory, "cells in brief", &own, row)),
                                  sql_text(say_row(memory, "size in brief", &own, row)),
                                  sql_text(say_row(memory, "cost in brief", &own, row))};
        sql_table_add(memory, &needs, (sql_arguments){line, needs.columns});
    }
    return needs;
}

/* One for each curve along which the cells vary. */
static status add_surfaces(text *page, database *db, const sql_table *all, figure_studio *studio,
                           problem *why)
{
    enum {
        MOST_SURFACES = 24
    };
    arena *memory = page->memory;
    status outcome = STATUS_OK;
    for (size_t first = 0, count = 0;
         first < all->rows && count < MOST_SURFACES && outcome == STATUS_OK; count++) {
        const sql_table plans = plans_of_curve(all, first);
        first += plans.rows;
        if (!sql_get(&plans, 0, "is_by_cells")->integer ||
            sql_get(&plans, 0, "depths")->integer == 1) {
            continue;
        }
        const sql_table tiles = database_query(
            memory, db, figures_power_surface_sql,
            BIND(*sql_get(&plans, 0, "depth"),
                 is_recommended(&plans) ? *sql_get(&plans, 0, "size") : sql_integer(0),
                 *sql_get(&plans, 0, "curve"), *sql_get(&plans, 0, "method")));
        const sql_table points = named_points(memory, &tiles, true);
        const sql_table margin = needs_by_cells(memory, &plans);
        const figure spec = {.margin = &margin,
                             .title = say(memory, "surface title", &plans, NULL),
                             .caption = say(memory, "surface caption", &plans, NULL),
                             .kind = FIGURE_HEAT_MAP,
                             .y = {.label = "power", .is_fixed = true, .high = 1},
                             .digits = 2};
        picture_list drawn;
        outcome = figure_draw(studio, text_format(memory, "power surface %zu", count + 1), &spec,
                              &points, &drawn, why);
        text_add(page, "<div class=\"figures\">\n");
        html_figure(page, &spec, &drawn, FIGURES_FOLDER);
        text_add(page, "</div>\n");
    }
    return outcome;
}

/* The first curve, or of several cell types, the one that needs the most samples. */
static sql_table leading_plans(const sql_table *all)
{
    sql_table leading = plans_of_curve(all, 0);
    for (size_t first = leading.rows;
         first < all->rows && sql_get(all, 0, "is_by_type")->integer;) {
        const sql_table plans = plans_of_curve(all, first);
        const bool needs_more =
            sql_get(&plans, 0, "samples")->real > sql_get(&leading, 0, "samples")->real;
        leading =
            is_recommended(&plans) && (needs_more || !is_recommended(&leading)) ? plans : leading;
        first += plans.rows;
    }
    return leading;
}

/* A row for each method, the best first, and a column for each depth. */
static void add_all_methods(text *page, const sql_table *plans)
{
    arena *memory = page->memory;
    const size_t depths = (size_t)sql_get(plans, 0, "depths")->integer;
    const char **names = NEW(memory, const char *, depths + 3);
    names[0] = "Method";
    for (size_t row = 0; row < plans->rows; row++) {
        names[sql_get(plans, row, "depth_step")->integer] =
            say_row(memory, "depth heading", plans, row);
    }
    names[depths + 1] = "FDR";
    names[depths + 2] = "FDR on real samples";
    sql_table table = sql_table_new(
        memory, names, depths + 2 + (sql_get(plans, 0, "real_curve")->type != SQL_NULL));
    for (size_t row = 0; row < plans->rows; row++) {
        if (sql_get(plans, row, "depth")->real != sql_get(plans, 0, "depth")->real) {
            continue;
        }
        sql_value *line = NEW(memory, sql_value, depths + 3);
        const sql_table own = at_each_depth(memory, plans, row, 0);
        line[0] = *sql_get(plans, row, "method");
        for (size_t i = 0; i < own.rows; i++) {
            line[sql_get(&own, i, "depth_step")->integer] =
                sql_text(say_row(memory, "size in brief", &own, i));
        }
        line[depths + 1] = sql_text(say_row(memory, "fdr in brief", plans, row));
        line[depths + 2] = sql_text(say_row(memory, "real fdr in brief", plans, row));
        sql_table_add(memory, &table, (sql_arguments){line, table.columns});
    }
    text_add(page, "<div class=\"sizes\">\n");
    html_table(page, say(memory, "sizes heading", plans, NULL), &table);
    text_add(page, "</div>\n");
}

status planning_add_html(text *page, database *db, figure_studio *studio, problem *why)
{
    arena *memory = page->memory;
    const sql_table all = database_query(memory, db, plans_sql, BIND_NOTHING);
    if (all.rows == 0) {
        return STATUS_OK;
    }
    const sql_table plans = leading_plans(&all);
    status drawn = add_surfaces(page, db, &all, studio, why);
    drawn = drawn == STATUS_OK ? add_curve(page, db, &plans, studio, why) : drawn;
    drawn = drawn == STATUS_OK ? add_asides(page, db, &plans, studio, why) : drawn;
    if (is_recommended(&plans)) {
        html_element(page, "h2", "For a grant proposal");
        html_element(
            page, "p",
            SAY_ROWS(
                memory, "grant", &plans, WORDS(version, store_fact(memory, db, "debench_version")),
                WORDS(own_effects, say_own_effects(memory, db, &plans, "own effects in a grant")),
                WORDS(what_changed,
                      account_of_changes(memory, db, sql_get(&plans, 0, "scenario_id")))));
    }
    add_all_methods(page, &plans);
    return drawn;
}
