/* What counting tools and spreadsheets call the rows and columns that are not counts. Letter case
 * does not matter. Private to engine/data. */
#ifndef DEBENCH_DATA_COUNT_HEADINGS_H
#define DEBENCH_DATA_COUNT_HEADINGS_H

#include <stdbool.h>

bool heading_is_gene_id(const char *name);
bool heading_is_annotation(const char *name); /* gene ids and "" too */

/* The counts in one sample's file, as of salmon, RSEM or kallisto: no other column there is. */
bool heading_is_sole_counts(const char *name);

/* Reads that went to no gene, or a total. */
bool row_is_summary(const char *name);

#endif
