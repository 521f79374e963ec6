/* A search in its report. */
#ifndef DEBENCH_REPORTS_SEARCH_SEARCH_PAGE_H
#define DEBENCH_REPORTS_SEARCH_SEARCH_PAGE_H

#include "reports/plot/studio.h"

/* The page's opening, with a figure for each failure. Adds nothing if there is no search. It needs
 * finding_record's tables. The page is whole even if a figure could not be drawn. */
MUST_CHECK status search_add_html(text *page, database *db, figure_studio *studio, problem *why);

#endif
