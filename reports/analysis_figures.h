/* The figures of an analysis page. Each leaves `points` empty if it does not apply. */
#ifndef DEBENCH_REPORTS_ANALYSIS_FIGURES_H
#define DEBENCH_REPORTS_ANALYSIS_FIGURES_H

#include "reports/analysis.h"
#include "reports/figure.h"

typedef status analysis_figure(arena *memory, const analysis *done, figure *spec, sql_table *points,
                               problem *why);

/* Such as "FDR ≤ 5%". */
const char *call_rule(arena *memory, const method *chosen, const gene_results *results);

analysis_figure figure_of_conditions, figure_of_samples, figure_of_variation, figure_of_changes,
    figure_of_volcano, figure_of_pvalues;

#endif
