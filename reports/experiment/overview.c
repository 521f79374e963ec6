#include "reports/experiment/overview.h"

#include "reports/experiment/facts.h"
#include "reports/experiment/queries.h"
#include "reports/html/html.h"
#include "reports/html/tables.h"
#include "reports/say.h"

enum {
    MOST_GROUPS = 32,
    MOST_METHODS_ACROSS =
        6,            /* if there are fewer groups, more methods than this go down the page */
    FINEST_DETAIL = 3 /* of overview_groups.sql */
};

/* One scenario, or several that are summed up. */
typedef struct {
    const char *heading;    /* that it shares with its neighbours; may be "" */
    const char *title;      /* under that heading */
    const char *label;      /* without it */
    outcome_tally *tallies; /* by method */
} scenario_group;

typedef struct {
    scenario_group *groups;
    size_t group_count;
    const method_outcome **methods; /* an outcome of each method that has any */
    size_t method_count;
    const char *const *colours;
    bool is_summed_up;
} overview;

static sql_table finest_groups_that_fit(arena *memory, database *db)
{
    sql_table members = {0};
    for (int detail = FINEST_DETAIL; detail >= 0; detail--) {
        members = database_query(memory, db, overview_groups_sql, BIND(sql_integer(detail)));
        if (members.rows == 0 ||
            sql_get(&members, members.rows - 1, "line")->integer <= MOST_GROUPS) {
            break;
        }
    }
    return members;
}

static overview gather(arena *memory, database *db, const outcome_table *all)
{
    overview view = {0};
    const sql_table members = finest_groups_that_fit(memory, db);
    for (size_t row = 0; row < members.rows; row++) {
        if (row == 0 || (size_t)sql_get(&members, row, "line")->integer > view.group_count) {
            const scenario_group added = {.heading = sql_get(&members, row, "heading")->text,
                                          .title = sql_get(&members, row, "title")->text,
                                          .label = sql_get(&members, row, "label")->text,
                                          .tallies = NEW(memory, outcome_tally, all->methods)};
            APPEND(memory, scenario_group, view.groups, view.group_count, added);
        }
        const size_t position = (size_t)sql_get(&members, row, "id")->integer - 1;
        for (size_t method = 0; method < all->methods; method++) {
            const method_outcome *found = outcome_at(all, position, method);
            outcome_tally_add(&view.groups[view.group_count - 1].tallies[method], found);
        }
    }
    view.is_summed_up = members.rows > view.group_count;
    for (size_t method = 0; method < all->methods; method++) {
        const method_outcome *found = NULL;
        for (size_t row = 0; row < all->scenarios && !found; row++) {
            found = outcome_at(all, row, method);
        }
        if (found) {
            APPEND(memory, const method_outcome *, view.methods, view.method_count, found);
        }
    }
    return view;
}

/* A share in words, over a bar of that length. */
static void add_share(text *page, const char *name, double share)
{
    if (!isnan(share)) {
        text_add_format(
            page, "<div class=\"bar\" style=\"background-size:%.0f%% 4px,100%% 4px\">%s %s</div>",
            100 * share, name, percent_text(page->memory, share));
    }
}

static void add_verdict(text *page, const method_outcome *only)
{
    const char *word = verdict_word(only->fdr_verdict);
    text_add_format(page, "<div><span class=\"verdict %s\">%s</span> <span>FDR %s</span></div>",
                    word, word, percent_text(page->memory, only->mean[OUTCOME_FDR]));
}

static void add_verdict_counts(text *page, const outcome_tally *tally)
{
    text_add(page, "<div class=\"counts\">");
    for (verdict kind = VERDICT_HELD; kind <= VERDICT_EXCEEDED; kind++) {
        if (tally->verdicts[kind] > 0) {
            text_add_format(page, "<span class=\"verdict %s\">%zu %s</span> ", verdict_word(kind),
                            tally->verdicts[kind], verdict_word(kind));
        }
    }
    text_add_format(page, "</div><div>FDR %s</div>",
                    percent_text(page->memory, outcome_tally_mean(tally, OUTCOME_FDR)));
}

/* What stands where there is no verdict: the best that was measured. */
static void add_unjudged(text *page, const outcome_tally *tally)
{
    const double wrong = outcome_tally_mean(tally, OUTCOME_FDR);
    const double auc = outcome_tally_mean(tally, OUTCOME_AUC);
    const double calls = outcome_tally_mean(tally, OUTCOME_CALLS);
    if (!isnan(wrong)) {
        text_add_format(page, "<div>%s false</div>", percent_text(page->memory, wrong));
    } else if (!isnan(auc)) {
        text_add_format(page, "<div>AUC %.3f</div>", auc);
    } else if (!isnan(calls)) {
        text_add_format(page, "<div>%.0f calls</div>", calls);
        if (*tally->last->cutoff_name) {
            html_element(page, "div class=\"note\"",
                         text_format(page->memory, "at %s > %g", tally->last->cutoff_name,
                                     tally->last->threshold));
        }
    } else {
        text_add_format(page, "<div class=\"note\">%s</div>",
                        tally->count > 0 ? "no result" : "not run");
    }
}

static void add_field(text *page, const outcome_tally *tally)
{
    text_add(page, "<td>");
    if (outcome_tally_judged(tally) == 0) {
        add_unjudged(page, tally);
    } else if (tally->count == 1) {
        add_verdict(page, tally->last);
    } else {
        add_verdict_counts(page, tally);
    }
    add_share(page, "power", outcome_tally_mean(tally, OUTCOME_POWER));
    add_share(page, "confirmed", outcome_tally_mean(tally, OUTCOME_CONFIRMED));
    text_add(page, "</td>");
}

static void add_method_heading(text *page, const overview *view, const method_outcome *method)
{
    text_add(page, "<th>");
    html_swatch(page, view->colours[method->method_position], method->method);
    text_add(page, "</th>");
}

static void add_methods_across(text *page, const overview *view)
{
    for (size_t i = 0; i < view->method_count; i++) {
        add_method_heading(page, view, view->methods[i]);
    }
    text_add(page, "</tr></thead><tbody>\n");
    const char *heading = "";
    for (size_t row = 0; row < view->group_count; row++) {
        const scenario_group *group = &view->groups[row];
        if (!text_equal(group->heading, heading)) {
            heading = group->heading;
            text_add(page, "<tr class=\"heading\">");
            html_element(page,
                         text_format(page->memory, "th colspan=\"%zu\"", view->method_count + 1),
                         heading);
            text_add(page, "</tr>\n");
        }
        text_add(page, "<tr>");
        html_element(page, "th", group->title);
        for (size_t i = 0; i < view->method_count; i++) {
            add_field(page, &group->tallies[view->methods[i]->method_position]);
        }
        text_add(page, "</tr>\n");
    }
}

static void add_methods_down(text *page, const overview *view)
{
    for (size_t column = 0; column < view->group_count; column++) {
        html_element(page, "th", view->groups[column].label);
    }
    text_add(page, "</tr></thead><tbody>\n");
    for (size_t i = 0; i < view->method_count; i++) {
        text_add(page, "<tr>");
        add_method_heading(page, view, view->methods[i]);
        for (size_t column = 0; column < view->group_count; column++) {
            add_field(page, &view->groups[column].tallies[view->methods[i]->method_position]);
        }
        text_add(page, "</tr>\n");
    }
}

void overview_add_html(text *page, database *db, const outcome_table *all,
                       const char *const *colours)
{
    overview view = gather(page->memory, db, all);
    if (view.group_count == 0) {
        return;
    }
    view.colours = colours;
    text_add(page, "<div class=\"scroll\"><table class=\"overview\"><thead><tr><td></td>");
    if (view.method_count > MOST_METHODS_ACROSS && view.method_count > view.group_count) {
        add_methods_down(page, &view);
    } else {
        add_methods_across(page, &view);
    }
    text_add(page, "</tbody></table></div>\n");
    text_add_format(page, "<p class=\"note\">%s</p>\n",
                    SAY_ROWS(page->memory, "overview key", &all->measures,
                             NUMBER(is_summed_up, view.is_summed_up)));
}
