#include "reports/check_table.h"

#include "reports/html.h"

enum {
    VERDICT,
    SCENARIO,
    METHOD,
    METRIC,
    LIMIT,
    MEAN,
    INTERVAL,
    NOTE,
    COLUMNS
};

sql_table check_table_of_store(arena *memory, database *db)
{
    return database_query(
        memory, db,
        "SELECT verdict AS Verdict, scenario AS Scenario, method AS Method,"
        "  iif(against = 'baseline', 'change in ', '') || metric || iif(threshold IS NULL, '', "
        "printf(' at %g', threshold)) AS Metric,"
        "  CASE WHEN at_least IS NULL THEN printf('≤ %g', at_most) WHEN at_most IS NULL THEN "
        "printf('≥ %g', at_least)"
        "    ELSE printf('%g to %g', at_least, at_most) END AS 'Limit',"
        "  iif(mean IS NULL, 'n/a', printf('%.4g', mean)) AS Mean,"
        "  iif(low IS NULL, 'n/a', printf('%.4g to %.4g', low, high)) AS Interval, note AS Note"
        "  FROM check_results ORDER BY rowid",
        BIND_NOTHING);
}

size_t check_table_count(const sql_table *checks, const char *verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < checks->rows; i++) {
        count += text_equal(sql_row(checks, i)[VERDICT].text, verdict);
    }
    return count;
}

static const char *cell_or_heading(const sql_table *checks, size_t line, size_t column)
{
    return line == 0 ? checks->names[column] : sql_row(checks, line - 1)[column].text;
}

void check_table_print(const sql_table *checks, FILE *file)
{
    size_t widths[COLUMNS] = {0};
    for (size_t i = 0; i < (checks->rows + 1) * COLUMNS; i++) {
        const size_t width = text_width(cell_or_heading(checks, i / COLUMNS, i % COLUMNS));
        widths[i % COLUMNS] = width > widths[i % COLUMNS] ? width : widths[i % COLUMNS];
    }
    for (size_t line = 0; line <= checks->rows; line++) {
        const size_t last = *cell_or_heading(checks, line, NOTE) ? NOTE : INTERVAL;
        for (size_t column = 0; column < last; column++) {
            const char *cell = cell_or_heading(checks, line, column);
            fprintf(file, "%s%*s", cell, (int)(widths[column] + 2 - text_width(cell)), "");
        }
        fprintf(file, "%s\n", cell_or_heading(checks, line, last));
    }
}

void check_table_add_html(text *page, const sql_table *checks)
{
    if (checks->rows == 0) {
        return;
    }
    text_add(page, "<h2>Checks</h2>\n<div class=\"scroll\"><table><thead><tr>");
    for (size_t column = 0; column < COLUMNS; column++) {
        html_element(page, "th", checks->names[column]);
    }
    text_add(page, "</tr></thead><tbody>\n");
    for (size_t i = 0; i < checks->rows; i++) {
        const sql_value *row = sql_row(checks, i);
        text_add_format(page, "<tr><td><span class=\"verdict %s\">",
                        text_equal(row->text, "pass")   ? "held"
                        : text_equal(row->text, "fail") ? "exceeded"
                                                        : "unclear");
        html_text(page, row->text);
        text_add(page, "</span></td>");
        for (size_t column = SCENARIO; column < COLUMNS; column++) {
            html_element(page, "td", row[column].text);
        }
        text_add(page, "</tr>\n");
    }
    text_add(page, "</tbody></table></div>\n");
}

static void add_attribute(text *xml, const char *name, const char *content)
{
    text_add_format(xml, " %s=\"", name);
    html_text(xml, content);
    text_add(xml, "\"");
}

text check_table_junit(arena *memory, const char *name, const sql_table *checks)
{
    text xml = text_start(memory);
    text_add(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite");
    add_attribute(&xml, "name", name);
    text_add_format(&xml, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n", checks->rows,
                    check_table_count(checks, "fail"), check_table_count(checks, "inconclusive"));
    for (size_t i = 0; i < checks->rows; i++) {
        const sql_value *row = sql_row(checks, i);
        text_add(&xml, "<testcase");
        add_attribute(&xml, "classname", row[SCENARIO].text);
        add_attribute(
            &xml, "name",
            text_format(memory, "%s: %s %s", row[METHOD].text, row[METRIC].text, row[LIMIT].text));
        text_add(&xml, ">");
        if (!text_equal(row->text, "pass")) {
            text_add(&xml, text_equal(row->text, "fail") ? "<failure" : "<error");
            add_attribute(&xml, "type", row->text);
            add_attribute(&xml, "message",
                          text_format(memory, "mean %s, interval %s%s%s", row[MEAN].text,
                                      row[INTERVAL].text, *row[NOTE].text ? "; " : "",
                                      row[NOTE].text));
            text_add(&xml, "/>");
        }
        text_add(&xml, "</testcase>\n");
    }
    text_add(&xml, "</testsuite>\n</testsuites>\n");
    return xml;
}
