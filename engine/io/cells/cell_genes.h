/* Which features of the matrices are genes, and what they are called. Private to engine/io. */
#ifndef DEBENCH_IO_CELLS_CELL_GENES_H
#define DEBENCH_IO_CELLS_CELL_GENES_H

#include "io/cells/cell_matrix.h"

#define NO_GENE UINT32_MAX

typedef struct {
    size_t count;
    const char **names; /* a gene's symbol, or its ID if others have the same */
    const uint32_t *
        *gene_of; /* by matrix and feature; NO_GENE for an antibody, a guide or a peak */
} cell_genes;

/* Refuses matrices that do not list the same genes. */
MUST_CHECK status cell_genes_find(arena *memory, const matrix_list *list, cell_genes *genes,
                                  problem *why);

#endif
