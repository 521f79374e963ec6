#include "reports/html/tables.h"

#include "reports/html/html.h"
#include "reports/say.h"

/* A NULL stands for a missing number. */
static bool is_number(const sql_value *field)
{
    return field->type != SQL_TEXT && field->type != SQL_BLOB;
}

void html_rows(text *page, const sql_table *table)
{
    text_add(page, "<div class=\"scroll\"><table><thead><tr>");
    for (size_t column = 0; column < table->columns; column++) {
        html_element(page, is_number(&table->fields[column]) ? "th class=\"number\"" : "th",
                     table->names[column]);
    }
    text_add(page, "</tr></thead><tbody>\n");
    for (size_t row = 0; row < table->rows; row++) {
        text_add(page, "<tr>");
        for (const sql_value *field = sql_row(table, row); field < sql_row(table, row + 1);
             field++) {
            html_element(page, is_number(field) ? "td class=\"number\"" : "td",
                         value_as(page->memory, field, "4"));
        }
        text_add(page, "</tr>\n");
    }
    text_add(page, "</tbody></table></div>\n");
}

void html_table(text *page, const char *heading, const sql_table *table)
{
    if (table->rows > 0) {
        html_element(page, "h2", heading);
        html_rows(page, table);
    }
}

void html_verdict_field(text *page, const char *look, const char *word)
{
    text_add_format(page, "<td><span class=\"verdict %s\">", look);
    html_text(page, word);
    text_add(page, "</span></td>");
}

void html_swatch(text *page, const char *colour, const char *name)
{
    text_add_format(page, "<span class=\"swatch\" style=\"background:%s\"></span>", colour);
    html_text(page, name);
}
