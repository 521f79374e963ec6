#include "reports/experiment/check_table.h"

#include "judge/judge.h"
#include "reports/experiment/queries.h"
#include "reports/html/html.h"
#include "reports/html/tables.h"
#include "reports/say.h"

enum {
    FEW_CHECKS = 8 /* a page opens with all of so few */
};

static const char *const worst_first[] = {"fail", "inconclusive", "pass", NULL};

sql_table check_table_of_store(arena *memory, database *db)
{
    return database_query(memory, db, checks_table_sql, BIND_NOTHING);
}

static const char *field_of(const sql_table *checks, size_t row, const char *heading)
{
    return sql_get(checks, row, heading)->text;
}

static size_t check_table_count(const sql_table *checks, const char *judged)
{
    size_t count = 0;
    for (size_t row = 0; row < checks->rows; row++) {
        count += text_equal(field_of(checks, row, "Verdict"), judged);
    }
    return count;
}

/* Line 0 holds the headings. */
static const char *field_or_heading(const sql_table *checks, size_t line, size_t column)
{
    return line == 0 ? checks->names[column] : sql_row(checks, line - 1)[column].text;
}

static size_t column_width(const sql_table *checks, size_t column)
{
    size_t widest = 0;
    for (size_t line = 0; line <= checks->rows; line++) {
        const size_t width = text_width(field_or_heading(checks, line, column));
        widest = width > widest ? width : widest;
    }
    return widest;
}

void check_table_print(const sql_table *checks, FILE *file)
{
    arena scratch = {0};
    const size_t columns = text_find("Note", checks->names, checks->columns) + 1;
    size_t *widths = NEW(&scratch, size_t, columns);
    for (size_t column = 0; column < columns; column++) {
        widths[column] = column_width(checks, column);
    }
    for (size_t line = 0; line <= checks->rows; line++) {
        /* Spaces wait for a field to follow them, so that no line ends in any. */
        size_t spaces = 0;
        for (size_t column = 0; column < columns; column++) {
            const char *field = field_or_heading(checks, line, column);
            if (*field) {
                fprintf(file, "%*s%s", (int)spaces, "", field);
                spaces = 0;
            }
            spaces += widths[column] + 2 - text_width(field);
        }
        fputc('\n', file);
    }
    arena_free(&scratch);
}

static const char *look_of(const char *judged)
{
    if (text_equal(judged, "pass")) {
        return "held";
    }
    return text_equal(judged, "fail") ? "exceeded" : "unclear";
}

/* The checks with these verdicts, in that order. */
static void add_checks(text *page, const sql_table *checks, const char *const *verdicts,
                       size_t most)
{
    size_t count = 0;
    text_add(page, "<table class=\"checks\"><tbody>\n");
    for (const char *const *judged = verdicts; *judged; judged++) {
        for (size_t row = 0; row < checks->rows; row++) {
            if (!text_equal(field_of(checks, row, "Verdict"), *judged) || count++ >= most) {
                continue;
            }
            text_add(page, "<tr>");
            html_verdict_field(page, look_of(*judged), *judged);
            text_add(page, "<td>");
            html_element(page, "b", field_of(checks, row, "Method"));
            html_text(page, text_format(page->memory, " on %s", field_of(checks, row, "label")));
            text_add(page, "</td>");
            html_element(page, "td", say_row(page->memory, "check measured", checks, row));
            text_add(page, "</tr>\n");
        }
    }
    text_add(page, "</tbody></table>\n");
    if (count > most) {
        html_element(page, "p class=\"note\"",
                     SAY(page->memory, "more checks", NUMBER(more, count - most)));
    }
}

void check_table_add_verdict(text *page, database *db, const sql_table *checks, const char *words)
{
    enum {
        MOST_SHOWN = 20
    };
    static const char *const troubles[] = {"fail", "inconclusive", NULL};
    const sql_table tally = judge_checks(page->memory, db);
    if (tally.rows == 0) {
        return;
    }
    const char *overall = sql_get(&tally, 0, "overall")->text;
    const char *look = text_equal(overall, "fail")   ? " bad"
                       : text_equal(overall, "pass") ? ""
                                                     : " open";
    html_element(page, text_format(page->memory, "p class=\"finding%s\"", look), words);
    if (checks->rows <= FEW_CHECKS) {
        add_checks(page, checks, worst_first, FEW_CHECKS);
    } else if (check_table_count(checks, "pass") < checks->rows) {
        add_checks(page, checks, troubles, MOST_SHOWN);
    }
}

void check_table_add_html(text *page, const sql_table *checks)
{
    enum {
        MOST_SHOWN = 2000
    };
    if (checks->rows <= FEW_CHECKS) {
        return;
    }
    html_element(page, "h2", "Checks");
    html_fold_start(page, "Show every check");
    add_checks(page, checks, worst_first, MOST_SHOWN);
    html_element(page, "p class=\"note\"", say(page->memory, "checks together", NULL, NULL));
    html_fold_end(page);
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
    for (size_t row = 0; row < checks->rows; row++) {
        const char *judged = field_of(checks, row, "Verdict");
        text_add(&xml, "<testcase");
        add_attribute(&xml, "classname", field_of(checks, row, "Scenario"));
        add_attribute(&xml, "name",
                      text_format(memory, "%s: %s %s", field_of(checks, row, "Method"),
                                  field_of(checks, row, "Metric"), field_of(checks, row, "Limit")));
        text_add(&xml, ">");
        if (!text_equal(judged, "pass")) {
            text_add(&xml, text_equal(judged, "fail") ? "<failure" : "<error");
            add_attribute(&xml, "type", judged);
            add_attribute(&xml, "message", say_row(memory, "check in junit", checks, row));
            text_add(&xml, "/>");
        }
        text_add(&xml, "</testcase>\n");
    }
    text_add(&xml, "</testsuite>\n</testsuites>\n");
    return xml;
}
