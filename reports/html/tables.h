/* Tables in a page. */
#ifndef DEBENCH_REPORTS_HTML_TABLES_H
#define DEBENCH_REPORTS_HTML_TABLES_H

#include "store/database.h"

/* A table of at least one row, headed by its columns' names. */
void html_rows(text *page, const sql_table *table);

/* The same under a heading. Adds nothing if there are no rows. */
void html_table(text *page, const char *heading, const sql_table *table);

/* A field with `word` on a badge. `look` is a class of page.css: held, exceeded or unclear. */
void html_verdict_field(text *page, const char *look, const char *word);

/* A name after a dot of its colour in the figures. */
void html_swatch(text *page, const char *colour, const char *name);

#endif
