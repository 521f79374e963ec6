/* Deals the reads of each sample's sums to its cells.
 *
 * A cell's count is Poisson, with a mean of its size times a gamma level of its own. Given the
 * reads so far, the next goes to a cell in proportion to its size times the posterior mean of its
 * level. With equal sizes that is Polya's urn, and the cells' counts are exactly negative binomial.
 * The work grows with the reads, and not with the zeros. */
#ifndef DEBENCH_SIMULATORS_CELLS_READ_DEALING_H
#define DEBENCH_SIMULATORS_CELLS_READ_DEALING_H

#include "base/hash.h"
#include "data/cells.h"

/* A sample's first cells, whose sizes are multiplied in one gene. */
typedef struct {
    size_t cells;
    double factor;
} favoured_cells;

typedef struct {
    const count_table *sums;
    digest key;
    const size_t *starts;      /* sample i has the cells from starts[i] up to starts[i + 1] */
    const double *sizes;       /* by cell, above 0 */
    const double *dispersions; /* of the levels, by gene; NULL for 1 */

    /* These two may be NULL, and are called on any thread. The first lists the cells that have
     * reads already, and counts them. They lose some at random if the sum is lower than theirs. */
    size_t (*list_held)(const void *state, size_t gene, cell_count *counts);
    favoured_cells (*favoured)(const void *state, size_t gene, size_t sample);
    const void *state;
} read_deal;

/* Cells that get no read are left out. */
const cell_table *reads_deal(arena *memory, const read_deal *deal);

#endif
