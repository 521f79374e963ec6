#include "reports/experiment/summary.h"

#include "reports/experiment/queries.h"
#include "reports/html/html.h"
#include "reports/html/tables.h"
#include "reports/say.h"

/* A number is followed by its error, if the query has one. Words have no format. */
static const struct {
    const char *heading, *name, *form, *unit;
} columns[] = {{"Method", "method_at", NULL, ""},
               {"FDR", "fdr", ".3", ""},
               {"", "fdr_verdict", NULL, ""},
               {"Type I", "type1", ".3", ""},
               {"", "type1_verdict", NULL, ""},
               {"Power", "power", ".3", ""},
               {"Spec.", "specificity", ".3", ""},
               {"AUC", "auc", ".3", ""},
               {"Calls", "calls", ".1", ""},
               {"Untested", "untested_percent", ".1", "%"},
               {"Runs", "runs", "", ""},
               {"Seconds", "seconds", ".2", ""},
               {"Confirmed", "confirmed", ".3", ""},
               {"Opposite", "opposite", ".3", ""}};

/* The last two are shown only if samples were held out. */
static size_t count_columns(const sql_table *measures)
{
    return COUNT_OF(columns) - (sql_get(measures, 0, "has_held_out")->integer ? 0 : 2);
}

static const char *field_of(arena *memory, const sql_table *all, size_t row, size_t column)
{
    const sql_value *mean = sql_get(all, row, columns[column].name);
    if (!columns[column].form) {
        return mean->text;
    }
    const char *shown = value_as(memory, mean, columns[column].form);
    const double error =
        sql_field(all, row, text_format(memory, "%s_mcse", columns[column].name))->real;
    return !isnan(error) ? text_format(memory, "%s ± %.3f", shown, error)
                         : text_format(memory, "%s%s", shown,
                                       mean->type == SQL_NULL ? "" : columns[column].unit);
}

static void add_html_row(text *page, const sql_table *all, size_t row, size_t count,
                         const char *const *colours)
{
    if (sql_get(all, row, "starts_scenario")->integer) {
        text_add(page, "<tr>");
        html_element(page, text_format(page->memory, "th colspan=\"%zu\"", count),
                     sql_get(all, row, "label")->text);
        text_add(page, "</tr>\n");
    }
    text_add(page, "<tr><td>");
    html_swatch(page, colours[sql_get(all, row, "method_id")->integer - 1],
                field_of(page->memory, all, row, 0));
    text_add(page, "</td>");
    for (size_t column = 1; column < count; column++) {
        const char *field = field_of(page->memory, all, row, column);
        if (!columns[column].form && *field) {
            html_verdict_field(page, field, field);
        } else {
            html_element(page, "td class=\"number\"", field);
        }
    }
    text_add(page, "</tr>\n");
}

void summary_add_html(text *page, database *db, const sql_table *measures,
                      const char *const *colours)
{
    enum {
        MOST_UNFOLDED = 12,
        MOST_ROWS = 2000
    };
    const sql_table all = database_query(page->memory, db, outcome_rows_sql, BIND_NOTHING);
    if (all.rows == 0) {
        return;
    }
    html_element(page, "h2", say(page->memory, "summary heading", measures, NULL));
    if (all.rows > MOST_UNFOLDED) {
        html_fold_start(page, "Show the table");
    }
    if (all.rows > MOST_ROWS) {
        html_element(
            page, "p class=\"note\"",
            "These are the scenarios that are drawn. The view outcomes of the store has them all.");
    }
    text_add(page, "<div class=\"scroll\"><table class=\"summary\"><thead><tr>");
    for (size_t column = 0; column < count_columns(measures); column++) {
        html_element(page, columns[column].form ? "th class=\"number\"" : "th",
                     columns[column].heading);
    }
    text_add(page, "</tr></thead><tbody>");
    for (size_t row = 0; row < all.rows; row++) {
        if (all.rows <= MOST_ROWS || sql_get(&all, row, "is_drawn")->integer) {
            add_html_row(page, &all, row, count_columns(measures), colours);
        }
    }
    text_add_format(page, "</tbody></table></div>\n<p class=\"note\">%s</p>\n",
                    say(page->memory, "summary key", measures, NULL));
    if (all.rows > MOST_UNFOLDED) {
        html_fold_end(page);
    }
}

void summary_print(arena *memory, database *db, const sql_table *measures, FILE *file)
{
    const sql_table all = database_query(memory, db, outcome_rows_sql, BIND_NOTHING);
    if (all.rows == 0) {
        return;
    }
    /* Line 0 holds the headings. */
    const size_t count = count_columns(measures);
    const char **fields = NEW(memory, const char *, (all.rows + 1) * count);
    size_t widths[COUNT_OF(columns)] = {0};
    for (size_t i = 0; i < (all.rows + 1) * count; i++) {
        const size_t column = i % count;
        fields[i] =
            i < count ? columns[column].heading : field_of(memory, &all, i / count - 1, column);
        widths[column] =
            text_width(fields[i]) > widths[column] ? text_width(fields[i]) : widths[column];
    }
    fprintf(file, "%s\n\n", say(memory, "terminal key", measures, NULL));
    for (size_t line = 0; line <= all.rows; line++) {
        if (line > 0 && sql_get(&all, line - 1, "starts_scenario")->integer) {
            fprintf(file, "%s\n", sql_get(&all, line - 1, "scenario")->text);
        }
        for (size_t column = 0; column < count; column++) {
            const char *field = fields[line * count + column];
            const int padding = (int)(widths[column] - text_width(field));
            const bool is_left = !columns[column].form;
            fprintf(file, "%s%*s%s%*s", is_left && column > 0 ? " " : "  ", is_left ? 0 : padding,
                    "", field, is_left ? padding : 0, "");
        }
        fputc('\n', file);
    }
}
