/* Single cells as the user gives them, each with its sample and its type. */
#ifndef DEBENCH_IO_CELLS_ANNOTATED_CELLS_H
#define DEBENCH_IO_CELLS_ANNOTATED_CELLS_H

#include "base/value.h"
#include "io/cells/cell_classes.h"

typedef struct {
    const char *const *paths; /* of the counts */
    size_t path_count;
    const debench_cells *held; /* if not NULL, it stands for those */
    const char *annotation;    /* its file; this and all below may be NULL */
    const value *sample_column;
    const value *type_column;
    bool may_lack_types;    /* the annotation need not have that column */
    const value *within;    /* a map from columns to the value of the cells to keep; those that the
                               annotation lacks are passed over */
    const char *sheet_path; /* of more that is known of the samples */
    const debench_table *sheet;
    bool is_of_experiment; /* so messages name its keys, and not a call's options */
} cell_request;

/* All but the counts. */
typedef struct {
    matrix_list matrices;
    cell_annotation known;
    cell_classes samples;
    cell_classes types; /* one with no name, if there is no column of types */
    /* A row a sample, with each column of the annotation that is the same in all of its cells. */
    sheet described;
    size_t listed_columns; /* its first, which a sample sheet gave */
} annotated_cells;

MUST_CHECK status cells_open(arena *memory, const cell_request *asked, annotated_cells *opened,
                             problem *why);

/* NULL if the name is that of a column of `described`, or of none. Otherwise it is a column that
 * varies within a sample, and `example` says where. */
const debench_column *cells_varying_column(arena *memory, const annotated_cells *opened,
                                           const char *name, const char **example);

#endif
