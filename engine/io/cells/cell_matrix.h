/* A sparse matrix of features by barcodes, in a file or in memory. Its names are read when it is
 * opened. Its numbers are only ever streamed, so it takes no memory for them. */
#ifndef DEBENCH_IO_CELLS_CELL_MATRIX_H
#define DEBENCH_IO_CELLS_CELL_MATRIX_H

#include "data/table.h"

#include <stdint.h>

enum {
    ENTRY_BATCH = 1024,
    MOST_BARCODES = 1000000000
};

#define NO_ROW UINT32_MAX /* of an annotation */

/* The feature and the barcode are within the matrix. The value is not checked. */
typedef struct {
    uint32_t feature;
    uint32_t barcode;
    double value;
} matrix_entry;

typedef struct {
    status (*take)(void *context, const matrix_entry *entries, size_t count, problem *why);
    void *context;
} entry_sink;

typedef struct cell_matrix {
    const char *source; /* its file, or words for it */
    const char *name;   /* of its sample, if it is one of several matrices */
    size_t features;
    size_t barcodes;
    const char *const *feature_names;
    const char *const *feature_ids;   /* may be NULL, as may the next three */
    const char *const *feature_kinds; /* such as "Gene Expression" */
    const char *const *barcode_names;
    const debench_table *annotation; /* its own, with a row for each barcode */
    /* Gives every stored number, in any order. It may be called again. */
    status (*stream)(const struct cell_matrix *matrix, entry_sink sink, problem *why);
    const void *storage; /* for `stream` */
} cell_matrix;

/* Starts as {0}. */
typedef struct {
    cell_matrix *matrices;
    size_t count;
} matrix_list;

/* Lines, which are barcodes or features, one after another, as R, SciPy and HDF5 files keep them.
 * It starts with its first three fields set. */
typedef struct {
    const cell_matrix *matrix;
    bool by_feature;
    const int64_t *starts; /* line i has the numbers from starts[i] up to starts[i + 1] */
    size_t line;
    int64_t done;
} line_cursor;

/* Refuses starts that do not rise from 0 to `stored`. */
MUST_CHECK status lines_check(const line_cursor *cursor, int64_t stored, problem *why);

/* Passes on the next `count` numbers. Refuses a position that is outside the matrix. */
MUST_CHECK status lines_feed(line_cursor *cursor, const int32_t *positions, const double *values,
                             size_t count, entry_sink sink, problem *why);

MUST_CHECK status cell_matrix_of_memory(arena *memory, const debench_cells *held,
                                        cell_matrix *matrix, problem *why);

#endif
