/* One replicate of a scenario: what the methods see, and the truth that they do not. */
#ifndef DEBENCH_PLUGIN_DATASET_H
#define DEBENCH_PLUGIN_DATASET_H

#include "base/hash.h"
#include "data/cells.h"
#include "data/truth.h"
#include "design/design.h"

/* Single cells of several types are a chain of these, one for each type. All have the same genes.
 */
typedef struct dataset {
    count_table counts;
    gene_truth truth;
    /* A simulator sets these only if they vary by replicate; otherwise they become the scenario's.
     */
    const sheet *samples;
    const design *model;
    cell_dealer cells;     /* if the counts are sums of single cells */
    const char *cell_type; /* may be NULL, as may the next */
    struct dataset *next_type;
} dataset;

/* 1 unless it has several cell types. */
size_t dataset_types(const dataset *data);

/* What is scored: each gene, in each of the types in turn. */
typedef struct {
    size_t count;
    const char *const *names;
    const char *const *cell_types; /* each is NULL if there are none */
    gene_truth truth;
} scored_genes;

/* Those of the first `types` of the chain. */
scored_genes dataset_scored_genes(arena *memory, const dataset *data, size_t types);

/* Of the genes' names, in their order, and of any cell types. */
digest dataset_gene_digest(const dataset *data);

/* Of the counts, any cells, the sheet, the design and the truth. */
digest dataset_digest(const dataset *data);

#endif
