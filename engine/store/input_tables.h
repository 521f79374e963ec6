/* What queries may know of the inputs: the experiment's `tables`, and facts about first replicates.
 */
#ifndef DEBENCH_STORE_INPUT_TABLES_H
#define DEBENCH_STORE_INPUT_TABLES_H

#include "config/plan.h"
#include "store/database.h"

/* Creates the tables input_NAME. With `with_rows` false, they are left empty. */
void input_tables_set(arena *memory, database *db, const plan *experiment, bool with_rows);

/* Describes the first dataset of a scenario that is in plan_scenarios: its BCV, as the parameter
 * `measured_bcv`, and the counts and the map of the samples that the scenario asks for;
 * `with_real`, also its quantiles and those of the real table. */
MUST_CHECK status input_tables_describe(database *db, const scenario *setup, bool with_real,
                                        problem *why);

void input_tables_drop(database *db);

#endif
