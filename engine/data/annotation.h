/* Genes' lengths and GC contents, from a table with columns gene, length and gc. */
#ifndef DEBENCH_DATA_ANNOTATION_H
#define DEBENCH_DATA_ANNOTATION_H

#include "data/name_index.h"

#include "data/sheet.h"

typedef struct {
    double length; /* in bases */
    double gc;     /* a share; percentages are converted */
} gene_traits;

typedef struct {
    sheet table;
    name_index *names; /* of each column that names the rows, the key first */
    size_t name_columns;
    gene_traits *traits; /* by row; NaN where a field is missing */
} gene_annotation;

/* The first complete traits of these rows, or NULL. `other` is set to any that differ from them. */
const gene_traits *annotation_traits_of(const gene_annotation *annotation, const size_t *rows,
                                        size_t count, const gene_traits **other);

/* The counts may name genes as any of those columns does. NULL unless the gene has both traits,
 * and the rows of that name agree. */
const gene_traits *annotation_find(const gene_annotation *annotation, const char *gene);

#endif
