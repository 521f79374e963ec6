/* Tests gene sets on what is known of the genes. The library's functions and SQL's all come here.
 */
#ifndef DEBENCH_ANALYSIS_ENRICHMENT_ENRICHMENT_H
#define DEBENCH_ANALYSIS_ENRICHMENT_ENRICHMENT_H

#include "analysis/enrichment/evidence.h"

typedef struct {
    const sheet *sets; /* as gene_sets_read gives them, a sheet for each file */
    size_t count;
    const sheet *map; /* may be NULL */
} set_files;

/* One of `numbers` and `texts` is set, or neither if the test has no such column. */
typedef struct {
    double *numbers;
    const char **texts;
} enrichment_column;

enum {
    ENRICHED_SET,
    ENRICHED_GENES,
    ENRICHED_DIRECTION,
    ENRICHED_OBSERVED,
    ENRICHED_EXPECTED,
    ENRICHED_PVALUE,
    ENRICHED_PADJ,
    ENRICHED_DESCRIPTION,
    ENRICHMENT_COLUMNS, /* that every test has */
    ENRICHED_LOG2FC = ENRICHMENT_COLUMNS,
    ENRICHED_PVALUE_CHANGE,
    ENRICHED_PVALUE_RANK,
    ENRICHED_CORRELATION,
    ALL_ENRICHMENT_COLUMNS
};

extern const char *const enrichment_column_names[ALL_ENRICHMENT_COLUMNS];

/* A row for each set of an allowed size, the lowest p-value first. */
typedef struct {
    size_t rows;
    enrichment_column columns[ALL_ENRICHMENT_COLUMNS];
    const char *matched; /* how many genes the sets hold, in words */
    const char **notes;  /* for the user, on what was matched and tested */
    size_t note_count;
} enrichment;

/* Refuses input that leaves no set to test. The result points into the sheets. */
MUST_CHECK status enrichment_run(arena *memory, const gene_evidence *tested, set_files input,
                                 const enrichment_settings *settings, enrichment *found,
                                 problem *why);

#endif
