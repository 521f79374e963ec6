#include "reports/experiment/overview.h"

#include "reports/experiment/queries.h"
#include "reports/html/html.h"
#include "reports/html/tables.h"
#include "reports/say.h"

enum {
    MOST_GROUPS = 32,
    /* If there are fewer groups, more methods than this go down the page. */
    MOST_METHODS_ACROSS = 6,
    FINEST_DETAIL = 3 /* of overview_groups.sql */
};

/* A group is one scenario, or several that are summed up. */
typedef struct {
    sql_table boxes; /* by group, then method */
    size_t groups, methods;
    const char *const *colours;
} overview;

static overview finest_groups_that_fit(arena *memory, database *db)
{
    overview view = {.groups = SIZE_MAX};
    for (int detail = FINEST_DETAIL; detail >= 0 && view.groups > MOST_GROUPS; detail--) {
        view.boxes = database_query(memory, db, overview_groups_sql, BIND(sql_integer(detail)));
        view.methods = view.boxes.rows ? (size_t)sql_get(&view.boxes, 0, "methods")->integer : 1;
        view.groups = view.boxes.rows / view.methods;
    }
    return view;
}

/* A share in words, over a bar of that length. */
static void add_share(text *page, const sql_table *box, const char *name)
{
    const sql_value *share = sql_get(box, 0, name);
    if (share->type != SQL_NULL) {
        text_add_format(
            page, "<div class=\"bar\" style=\"background-size:%.0f%% 4px,100%% 4px\">%s %s</div>",
            100 * share->real, name, value_as(page->memory, share, "%"));
    }
}

static void add_verdicts(text *page, const sql_table *box)
{
    const char *fdr = value_as(page->memory, sql_get(box, 0, "fdr"), "%");
    const bool is_single = sql_get(box, 0, "scenarios")->integer == 1;
    text_add(page, is_single ? "<div>" : "<div class=\"counts\">");
    for (const char *const *word = (const char *const[]){"held", "unclear", "exceeded", NULL};
         *word; word++) {
        const sql_value *count = sql_get(box, 0, *word);
        if (count->integer > 0) {
            text_add_format(page, "<span class=\"verdict %s\">%s%s%s</span> ", *word,
                            is_single ? "" : count->text, is_single ? "" : " ", *word);
        }
    }
    text_add_format(page, is_single ? "<span>FDR %s</span></div>" : "</div><div>FDR %s</div>", fdr);
}

/* What stands where there is no verdict: the best that was measured. */
static void add_unjudged(text *page, const sql_table *box)
{
    static const char *const measures[] = {"fdr", "auc", "calls"};
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        if (sql_get(box, 0, measures[i])->type != SQL_NULL) {
            html_element(page, "div",
                         SAY_ROWS(page->memory, "unjudged", box, WORDS(measure, measures[i])));
            if (text_equal(measures[i], "calls") && *sql_get(box, 0, "cutoff_name")->text) {
                html_element(page, "div class=\"note\"", say(page->memory, "at cutoff", box, NULL));
            }
            return;
        }
    }
    html_element(page, "div class=\"note\"",
                 sql_get(box, 0, "scenarios")->integer ? "no result" : "not run");
}

static void add_box(text *page, const overview *view, size_t group, size_t position)
{
    const sql_table box = sql_rows(&view->boxes, group * view->methods + position, 1);
    text_add(page, "<td>");
    if (sql_get(&box, 0, "judged")->integer) {
        add_verdicts(page, &box);
    } else {
        add_unjudged(page, &box);
    }
    add_share(page, &box, "power");
    add_share(page, &box, "confirmed");
    text_add(page, "</td>");
}

static void add_method_heading(text *page, const overview *view, size_t position)
{
    text_add(page, "<th>");
    html_swatch(page, view->colours[sql_get(&view->boxes, position, "method_id")->integer - 1],
                sql_get(&view->boxes, position, "method")->text);
    text_add(page, "</th>");
}

static const char *words_of(const overview *view, size_t group, const char *column)
{
    return sql_get(&view->boxes, group * view->methods, column)->text;
}

static void add_methods_across(text *page, const overview *view)
{
    for (size_t i = 0; i < view->methods; i++) {
        add_method_heading(page, view, i);
    }
    text_add(page, "</tr></thead><tbody>\n");
    const char *heading = "";
    for (size_t group = 0; group < view->groups; group++) {
        if (!text_equal(words_of(view, group, "heading"), heading)) {
            heading = words_of(view, group, "heading");
            text_add(page, "<tr class=\"heading\">");
            html_element(page, text_format(page->memory, "th colspan=\"%zu\"", view->methods + 1),
                         heading);
            text_add(page, "</tr>\n");
        }
        text_add(page, "<tr>");
        html_element(page, "th", words_of(view, group, "title"));
        for (size_t i = 0; i < view->methods; i++) {
            add_box(page, view, group, i);
        }
        text_add(page, "</tr>\n");
    }
}

static void add_methods_down(text *page, const overview *view)
{
    for (size_t group = 0; group < view->groups; group++) {
        html_element(page, "th", words_of(view, group, "label"));
    }
    text_add(page, "</tr></thead><tbody>\n");
    for (size_t i = 0; i < view->methods; i++) {
        text_add(page, "<tr>");
        add_method_heading(page, view, i);
        for (size_t group = 0; group < view->groups; group++) {
            add_box(page, view, group, i);
        }
        text_add(page, "</tr>\n");
    }
}

void overview_add_html(text *page, database *db, const sql_table *measures,
                       const char *const *colours)
{
    overview view = finest_groups_that_fit(page->memory, db);
    if (view.groups == 0) {
        return;
    }
    view.colours = colours;
    text_add(page, "<div class=\"scroll\"><table class=\"overview\"><thead><tr><td></td>");
    if (view.methods > MOST_METHODS_ACROSS && view.methods > view.groups) {
        add_methods_down(page, &view);
    } else {
        add_methods_across(page, &view);
    }
    text_add(page, "</tbody></table></div>\n");
    text_add_format(page, "<p class=\"note\">%s</p>\n",
                    SAY_ROWS(page->memory, "overview key", measures,
                             {"is_summed_up", *sql_get(&view.boxes, 0, "is_summed_up")}));
}
