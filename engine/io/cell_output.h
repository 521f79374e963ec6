/* Single cells for other programs: as a sparse matrix with its annotation, and as a 10x folder. */
#ifndef DEBENCH_IO_CELL_OUTPUT_H
#define DEBENCH_IO_CELL_OUTPUT_H

#include "base/system/output_folder.h"
#include "data/cells.h"
#include "design/design.h"

#define MARKET_FILE "matrix.mtx"
#define CELLS_FILE "cells.tsv"

/* The cells of one type, with the table of their sums. */
typedef struct {
    const cell_table *cells;
    const count_table *sums;
    const sheet *samples;
    const design *model;
    const char *type; /* may be NULL */
} summed_cells;

/* The types, which have the same genes, follow one another. The lines are the cells, and their
 * whole values come in the order of the genes. The annotation has the columns cell, sample, any
 * cell_type, total, and the samples' others, for which `only_factors` is as in sheet_table. */
debench_cells cells_as_matrix(arena *memory, const summed_cells *types, size_t count,
                              bool only_factors);

/* Writes what that gave: the three files of a 10x folder, and CELLS_FILE. */
MUST_CHECK status cell_folder_write(output_folder *folder, const debench_cells *cells,
                                    problem *why);

#endif
