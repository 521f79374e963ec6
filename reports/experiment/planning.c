#include "reports/experiment/planning.h"

#include "reports/experiment/account.h"
#include "reports/experiment/queries.h"
#include "reports/html/figures.h"
#include "reports/html/html.h"
#include "reports/html/tables.h"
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

word_list planning_answers(arena *memory, database *db)
{
    const sql_table all = database_query(memory, db, plans_sql, BIND_NOTHING);
    word_list answers = {0};
    for (size_t first = 0; first < all.rows;) {
        const sql_table plans = plans_of_curve(&all, first);
        const sql_table others = at_each_depth(memory, &plans, 0, 1);
        APPEND(memory, const char *, answers.words, answers.count,
               SAY_ROWS(memory, "plan", &plans,
                        WORDS(other_depths, say(memory, "other depths", &others, NULL))));
        first += plans.rows;
    }
    if (all.rows == 0 && database_run(db, "SELECT 1 FROM plan_target", BIND_NOTHING)) {
        APPEND(memory, const char *, answers.words, answers.count,
               say(memory, "no plan", NULL, NULL));
    }
    return answers;
}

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
    for (size_t row = 0; row < points.rows; row++) {
        any_exceeded |= sql_get(&points, row, "hollow")->integer != 0;
        points.fields[row * points.columns].text =
            SAY_ROWS(memory, "curve series", plans, {"is_real", *sql_get(&points, row, "is_real")},
                     {"depth", *sql_get(&points, row, "depth")});
    }
    const sql_value *samples = sql_get(plans, 0, "samples");
    const figure_guide guides[] = {
        {.x = NOT_AVAILABLE, .y = sql_get(plans, 0, "target_power")->real, .label = "target"},
        {.x = samples->real, .y = NOT_AVAILABLE, .label = samples->text, .stroke = STROKE_DOTTED}};
    const figure spec = {.title = say(memory, "curve title", plans, NULL),
                         .caption = "The share of the changed genes that is found.",
                         .kind = FIGURE_SCATTER,
                         .is_joined = true,
                         .x = {.label = say(memory, "unit", plans, NULL)},
                         .y = {.label = "power", .is_fixed = true, .low = 0, .high = 1},
                         .hollow_means = any_exceeded ? "FDR exceeded" : NULL,
                         .guides = guides,
                         .guide_count = is_recommended(plans) ? 2 : 1};
    picture_list drawn;
    const status outcome = figure_draw(studio, "power curve", &spec, &points, &drawn, why);
    text_add(page, "<div class=\"lead\">\n");
    html_figure(page, &spec, &drawn, FIGURES_FOLDER);
    text_add(page, "</div>\n");
    return outcome;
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
    const sql_table plans = plans_of_curve(&all, 0);
    const status drawn = add_curve(page, db, &plans, studio, why);
    if (is_recommended(&plans)) {
        html_element(page, "h2", "For a grant proposal");
        html_element(
            page, "p",
            SAY_ROWS(memory, "grant", &plans,
                     WORDS(version, store_fact(memory, db, "debench_version")),
                     WORDS(what_changed,
                           account_of_changes(memory, db, sql_get(&plans, 0, "scenario_id")))));
    }
    add_all_methods(page, &plans);
    return drawn;
}
