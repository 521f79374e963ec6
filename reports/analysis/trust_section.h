/* The part of the page that asks whether the list of calls can be trusted. */
#ifndef DEBENCH_REPORTS_ANALYSIS_TRUST_SECTION_H
#define DEBENCH_REPORTS_ANALYSIS_TRUST_SECTION_H

#include "reports/analysis/page_input.h"

/* Each check's outcome, and then folded away how it was made and its runs. */
void trust_section_add(text *page, const analysis_page_input *input);

#endif
