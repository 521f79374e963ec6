/* The sets of one or more GMT files, as they are tested. */
#ifndef DEBENCH_ANALYSIS_ENRICHMENT_COLLECTION_H
#define DEBENCH_ANALYSIS_ENRICHMENT_COLLECTION_H

#include "analysis/enrichment/evidence.h"

typedef struct {
    sheet sets;         /* with the columns of gene_sets_read; no two have one name */
    const char **notes; /* for the user, on what was changed */
    size_t note_count;
} set_collection;

/* A file whose descriptions are genes of the results, or of the map (which may be NULL), has none:
 * they are its sets' first genes. A set that recurs with the same name and genes is kept once. With
 * other genes it is another set, and its name gets a number: "NAME (2)". */
set_collection collection_join(arena *memory, const sheet *files, size_t file_count,
                               const gene_evidence *results, const sheet *map);

#endif
