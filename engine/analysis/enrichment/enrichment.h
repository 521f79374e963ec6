/* Tests gene sets on a table of results. The library's function and SQL's both come here. */
#ifndef DEBENCH_ANALYSIS_ENRICHMENT_ENRICHMENT_H
#define DEBENCH_ANALYSIS_ENRICHMENT_ENRICHMENT_H

#include "analysis/enrichment/settings.h"
#include "data/sheet.h"

typedef struct {
    const sheet *genes; /* the results */
    const sheet *sets;  /* as gene_sets_read gives them, a sheet for each file */
    size_t set_files;
    const sheet *map; /* may be NULL */
} enrichment_input;

/* Exactly one of `numbers` and `texts` is set. */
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
    ENRICHMENT_COLUMNS
};

extern const char *const enrichment_column_names[ENRICHMENT_COLUMNS];

/* A row for each set of an allowed size, the lowest p-value first. */
typedef struct {
    size_t rows;
    enrichment_column columns[ENRICHMENT_COLUMNS];
    const char **notes; /* for the user, on what was matched and tested */
    size_t note_count;
} enrichment;

/* Refuses input that leaves no set to test. The result points into the sheets. */
MUST_CHECK status enrichment_run(arena *memory, enrichment_input input,
                                 const enrichment_settings *settings, enrichment *found,
                                 problem *why);

#endif
