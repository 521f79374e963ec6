/* AnnData's .h5ad and 10x's .h5. This folder is built only with HDF5. Private to engine/io. */
#ifndef DEBENCH_IO_CELLS_HDF5_HDF5_CELLS_H
#define DEBENCH_IO_CELLS_HDF5_HDF5_CELLS_H

#include "io/cells/cell_matrix.h"

/* Opens `matrix->source`. Of an AnnData file's matrices, it takes one that has whole counts. */
MUST_CHECK status hdf5_cells_open(arena *memory, cell_matrix *matrix, problem *why);

#endif
