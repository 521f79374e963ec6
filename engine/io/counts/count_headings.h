/* What tools and spreadsheets call the rows and columns that are not counts. Letter case does not
 * matter, and in a heading neither do spaces, dots, hyphens and underscores. Private to
 * engine/io. */
#ifndef DEBENCH_IO_COUNTS_COUNT_HEADINGS_H
#define DEBENCH_IO_COUNTS_COUNT_HEADINGS_H

#include <stdbool.h>
#include <stddef.h>

/* The position of `name` among `headings`, or `count`. */
size_t heading_find(const char *name, const char *const *headings, size_t count);

bool heading_is_gene_id(const char *name);
bool heading_is_transcript(const char *name);
bool heading_names_rows(const char *name); /* either of those, or a gene's symbol */

/* Whether numbers under this heading are likely to name genes. */
bool heading_suggests_identifiers(const char *heading);

/* Empty, or what pandas and R call a column that had no heading. */
bool heading_is_blank(const char *name);

/* Genes and blanks too, but not every name for transcripts: a treated sample may be Tx. */
bool heading_is_annotation(const char *name);

/* A mean, a fold change, a p-value or the like. */
bool heading_is_statistic(const char *name);

/* "TPM", "CPM", "FPKM" or "RPKM" if that is a word of the heading; otherwise NULL. */
const char *heading_unit(const char *name);

/* Reads that went to no gene, or a total. */
bool row_is_summary(const char *name);

#endif
