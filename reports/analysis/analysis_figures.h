/* The figures of an analysis page. Each leaves `points` empty if it does not apply. */
#ifndef DEBENCH_REPORTS_ANALYSIS_ANALYSIS_FIGURES_H
#define DEBENCH_REPORTS_ANALYSIS_ANALYSIS_FIGURES_H

#include "reports/analysis/page_input.h"
#include "reports/plot/figure.h"
#include "store/database.h"

typedef status analysis_figure(arena *memory, const analysis_page_input *input, figure *spec,
                               sql_table *points, problem *why);

analysis_figure figure_of_conditions, figure_of_samples, figure_of_libraries, figure_of_variation,
    figure_of_changes, figure_of_volcano, figure_of_pvalues;

#endif
