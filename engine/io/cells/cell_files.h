/* Finds and opens the matrices of single cells that a path stands for: a 10x folder, a folder with
 * one of those for each sample, an .h5ad or a 10x .h5. */
#ifndef DEBENCH_IO_CELLS_CELL_FILES_H
#define DEBENCH_IO_CELLS_CELL_FILES_H

#include "io/cells/cell_matrix.h"

bool path_has_cells(arena *memory, const char *path);

/* Every file that cell_files_open may read. */
const char **cell_files_list(arena *memory, const char *path, size_t *count);

/* Adds to the list. */
MUST_CHECK status cell_files_open(arena *memory, const char *path, matrix_list *opened,
                                  problem *why);

#endif
