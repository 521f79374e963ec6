/* The figures of every report. A figure whose query finds nothing is left out. */
#ifndef DEBENCH_REPORTS_STANDARD_FIGURES_H
#define DEBENCH_REPORTS_STANDARD_FIGURES_H

#include "reports/figure.h"

typedef enum {
    COLUMNS_BY_SWEEP,  /* a column for each value of the last swept key */
    COLUMNS_BY_METHOD, /* a row for each scenario */
    COLUMNS_ANY
} column_rule;

typedef struct {
    const char *name;
    figure spec;
    column_rule columns;
    const char *query; /* over the temporary views; ?1 is the section */
} standard_figure;

/* The heat map of a method's top genes, which the page of one analysis draws too. */
extern const figure conditions_figure;

/* Ends with {0}. */
extern const standard_figure standard_figures[];

/* Creates the temporary views `facets` and `points`. Each swept scenario is a section of the
 * report, and the scenarios with no sweep share the section ''. */
extern const char standard_views[];

#endif
