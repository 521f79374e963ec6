/* Matrix Market's coordinate files, plain or gzipped. Private to engine/io. */
#ifndef DEBENCH_IO_CELLS_MATRIX_MARKET_H
#define DEBENCH_IO_CELLS_MATRIX_MARKET_H

#include "io/cells/cell_matrix.h"

/* Reads the header of `matrix->source`, which must agree with its features and barcodes, either way
 * round. Sets the matrix to stream from that file. */
MUST_CHECK status matrix_market_open(cell_matrix *matrix, problem *why);

#endif
