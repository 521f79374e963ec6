/* Stands a few nodes in for the many cells of a sample.
 *
 * Cells that share a row of the design differ only in their totals, and a cell's term of the
 * likelihood is a smooth function of its log total. So that function is interpolated between
 * Chebyshev's points, and a sum over the cells becomes a weighted sum over those. A gene's counts
 * are then visited once, and no step of its fit takes longer with more cells. */
#ifndef DEBENCH_METHODS_CELLS_CELL_NODES_H
#define DEBENCH_METHODS_CELLS_CELL_NODES_H

#include "stats/workspace.h"

/* A block is cells of one column of the counts with totals near each other. With covariates of
 * cells, each cell is a block, and its own only node. */
typedef struct {
    size_t blocks;
    size_t block_nodes;
    size_t subjects;
    const size_t *subject_of; /* by block */
    /* Blocks x columns: the design, with the covariates before its tested columns. Each column but
     * the intercept is divided by its scale. */
    const double *rows;
    const double *scales;
    size_t columns;

    const size_t *block_of; /* by cell */
    const double *shares;   /* cells x block_nodes: what each cell gives to its block's nodes */
    const double *totals;   /* by node, as is the next */
    const double *cells;    /* the sum of its shares */
    double reads;           /* of all cells */
} cell_nodes;

cell_nodes cell_nodes_new(arena *memory, const workspace *shared);

/* Sets each node's share of a gene's reads. */
void cell_nodes_spread(const cell_nodes *nodes, const gene_cells *seen, double *reads);

#endif
