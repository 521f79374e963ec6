/* Which of a table's numbers say whether a gene rose or fell. A minus sign alone does not tell: the
 * log odds of a change, such as limma's B, are negative for a gene that did neither. */
#ifndef DEBENCH_ANALYSIS_ENRICHMENT_SIGNS_H
#define DEBENCH_ANALYSIS_ENRICHMENT_SIGNS_H

#include "data/sheet.h"

/* What a table says by the columns whose meaning is known. Each has a value for every row. */
typedef struct {
    size_t rows;
    const double *changes; /* above 0 for a rise; NULL if no one column gives the directions */
    const char *changes_heading;
    const double *strengths; /* higher for a lower p-value; NULL if there are none */
} table_bearings;

/* The changes are those of log2fc, or else of an effect on another scale, or else of a statistic
 * whose size follows the p-value. */
MUST_CHECK status bearings_read(arena *memory, const sheet *table, table_bearings *bearings,
                                problem *why);

/* Turns the values of a column that is headed as a fold change, but is no logarithm, into logs. */
void ratios_to_logs(const char *heading, double *values, size_t count);

typedef enum {
    SIGN_ABSENT,       /* no value is negative */
    SIGN_OF_DIRECTION, /* the more negative, the more surely the gene fell */
    SIGN_OF_DOUBT,     /* the lower, the less evidence */
    SIGN_UNCLEAR
} sign_meaning;

sign_meaning sign_meaning_of(const table_bearings *bearings, const char *heading,
                             const double *values);

#endif
