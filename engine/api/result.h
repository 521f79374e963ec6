/* What a public function hands back. It holds copies, so it outlasts the call's own memory. */
#ifndef DEBENCH_API_RESULT_H
#define DEBENCH_API_RESULT_H

#include "data/counts.h"
#include "data/table.h"

typedef struct result_builder result_builder;

/* NULL if memory has run out. It is made outside the call, so that it can say why that ended. */
result_builder *result_new(void);

/* Within the call, before anything is added. */
void result_start(result_builder *result);

void result_add_table(result_builder *result, const debench_table *table);
void result_set_counts(result_builder *result, const count_table *counts);

/* Of cells that are as debench_result has them. Their annotation becomes a table. */
void result_set_cells(result_builder *result, const debench_cells *cells);

/* After the call. `result` may be NULL if memory has run out. */
const debench_result *result_finish(result_builder *result, status outcome, const problem *why);

#endif
