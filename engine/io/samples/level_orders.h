/* A sample sheet's columns "level order of NAME", by which a file says what a factor does in
 * memory. */
#ifndef DEBENCH_IO_SAMPLES_LEVEL_ORDERS_H
#define DEBENCH_IO_SAMPLES_LEVEL_ORDERS_H

#include "data/sheet.h"
#include "data/table.h"

/* Declares each such NAME a factor, whose levels rise with the numbers in that column. The column
 * itself is no covariate, and is taken out. The factors of `held`, the table that the sheet came
 * from or NULL, are declared too. */
MUST_CHECK status level_orders_take(arena *memory, const debench_table *held, sheet *samples,
                                    problem *why);

/* Adds such a column for each declared factor whose levels do not come in the order of their names.
 */
void level_orders_add(arena *memory, sheet *samples);

#endif
