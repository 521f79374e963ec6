/* The gene sets of an analysis page: a finding, a plot and a table. */
#ifndef DEBENCH_REPORTS_ANALYSIS_SET_SECTION_H
#define DEBENCH_REPORTS_ANALYSIS_SET_SECTION_H

#include "analysis/enrichment/enrichment.h"
#include "reports/plot/studio.h"

/* The sets must have been tested by `both`. */
MUST_CHECK status set_section_add(text *page, const enrichment *sets, figure_studio *studio,
                                  problem *why);

#endif
