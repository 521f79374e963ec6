/* The lists of features and of barcodes in a 10x folder. Private to engine/io. */
#ifndef DEBENCH_IO_CELLS_NAME_LISTS_H
#define DEBENCH_IO_CELLS_NAME_LISTS_H

#include "io/cells/cell_matrix.h"

/* A row has a name; or an ID and a name; or those and a kind. */
MUST_CHECK status features_read(arena *memory, const char *path, cell_matrix *matrix, problem *why);

MUST_CHECK status barcodes_read(arena *memory, const char *path, cell_matrix *matrix, problem *why);

#endif
