/* The figures that an experiment defines. docs/figures.md describes the kinds. */
#ifndef DEBENCH_REPORTS_EXPERIMENT_CUSTOM_FIGURES_H
#define DEBENCH_REPORTS_EXPERIMENT_CUSTOM_FIGURES_H

#include "config/plan.h"
#include "reports/plot/studio.h"

/* Tries every metric's, figure's and claim's query on an empty store, so that a mistake shows
 * before any work. */
MUST_CHECK status custom_queries_check(const plan *experiment, problem *why);

MUST_CHECK status custom_figure_add(text *page, database *db, figure_studio *studio,
                                    const options *given, problem *why);

#endif
