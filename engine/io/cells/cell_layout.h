/* How single cells are to be summed. */
#ifndef DEBENCH_IO_CELLS_CELL_LAYOUT_H
#define DEBENCH_IO_CELLS_CELL_LAYOUT_H

#include "io/cells/annotated_cells.h"

enum {
    LEAST_SUMMED_CELLS = 10
};

/* A column of numbers, or their logs. */
typedef struct {
    const debench_column *column;
    bool takes_logs;
} cell_covariate;

typedef struct {
    size_t least_cells; /* in a sum */
    bool keeps_cells;
    size_t most_kept; /* of one sum, taken evenly from among its cells; 0 for all */
    /* Columns that vary within a sample. Each level of a factor then gets a sum of its own. */
    const debench_column **factors;
    size_t factor_count;
    cell_covariate *covariates;
    size_t covariate_count;
} sum_request;

/* Where each barcode is summed. */
typedef struct {
    const annotated_cells *opened;
    sum_request asked;
    cell_classes units; /* the samples, split by the factors */
    sheet described;    /* a row a unit */
} cell_layout;

MUST_CHECK status cell_layout_make(arena *memory, const annotated_cells *opened, sum_request asked,
                                   cell_layout *layout, problem *why);

#endif
