/* The real cells of samples that were drawn whole. Simulators change only the sums, and the cells
 * follow when they are dealt: they lose the reads that a sum has lost, and share those it gained.
 */
#ifndef DEBENCH_SIMULATORS_CELLS_DRAWN_CELLS_H
#define DEBENCH_SIMULATORS_CELLS_DRAWN_CELLS_H

#include "design/groups.h"
#include "plugin/simulator.h"

/* clang-format off */
#define FEWER_CELLS_OPTION                                                                         \
    {.name = "cells_per_sample", .type = OPTION_INTEGER, .least = 1, .most = 1e9,                  \
     .help = "take at most so many of a sample's cells; each type keeps its share"}
/* clang-format on */

typedef struct {
    const cell_table *cells; /* NULL if datasets are only sums */
    const size_t *column_of; /* by cell, in the study; one past its last if it is in none */
    grouping by_column;
    const size_t *taken; /* by column: how many of its cells a dataset takes */
    bool takes_fewer;
} cell_pool;

/* Reads FEWER_CELLS_OPTION, and sets the simulation's `cells`. The source
 * need not be of cells. */
MUST_CHECK status cell_pool_prepare(arena *memory, const options *given, const study *source,
                                    cell_pool *pool, simulation *prepared, problem *why);

/* A sentence for a simulation's account, after a space; empty unless it takes fewer cells. */
const char *cell_pool_account(const options *given);

/* Chooses the cells, leaves their share of the sums, and sets the dataset's dealer. Column i of its
 * counts is the study's column rows[i], or its column i if `rows` is NULL. */
void cell_pool_draw(arena *memory, const cell_pool *pool, const size_t *rows, digest key,
                    dataset *drawn);

#endif
