/* The single cells of a call. */
#ifndef DEBENCH_API_CELL_INPUT_H
#define DEBENCH_API_CELL_INPUT_H

#include "api/request.h"
#include "design/design.h"
#include "io/cells/cell_sums.h"

/* Whether the counts are single cells, or an option says that they should be. */
bool request_has_cells(const request *call);

MUST_CHECK status request_open_cells(const request *call, annotated_cells *opened, problem *why);

/* What the call on one type has, in place of its counts, its sheet and its design. */
typedef struct cell_part {
    const cell_type *type;
    const value *formula;
    const design *whole; /* on all the samples */
    bool splits_samples;
} cell_part;

/* The type's design. Refuses one that, for lack of samples, would test something else than the
 * whole design does. */
MUST_CHECK status cell_part_design(arena *memory, const cell_part *part, design *model,
                                   problem *why);

#endif
