/* A sample sheet as typed columns, for a host or a worker. */
#ifndef DEBENCH_IO_HELD_SHEET_TABLE_H
#define DEBENCH_IO_HELD_SHEET_TABLE_H

#include "data/table.h"
#include "design/design.h"

/* The table "samples". A column has levels if its source declared them, or if the model takes it
 * for a factor, and then the model's baseline comes first. Of the others, one that holds only
 * numbers is numeric, unless it is "group". The rest are factors too if `only_factors` is set.
 * `model` may be NULL. */
debench_table sheet_table(arena *memory, const sheet *samples, const design *model,
                          bool only_factors);

#endif
