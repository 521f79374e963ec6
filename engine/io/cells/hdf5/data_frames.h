/* AnnData's tables of cells and of genes, as versions from 0.7 on write them. */
#ifndef DEBENCH_IO_CELLS_HDF5_DATA_FRAMES_H
#define DEBENCH_IO_CELLS_HDF5_DATA_FRAMES_H

#include "data/table.h"
#include "io/cells/hdf5/hdf5_file.h"

/* Reads the group's columns of numbers, texts and categories, and sets the labels of its rows. */
MUST_CHECK status data_frame_read(arena *memory, const hdf5_file *file, const char *group,
                                  debench_table *table, const char *const **labels, problem *why);

#endif
