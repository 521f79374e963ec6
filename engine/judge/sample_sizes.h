/* The group size at which each method reaches an experiment's target. Private to engine/judge. */
#ifndef DEBENCH_JUDGE_SAMPLE_SIZES_H
#define DEBENCH_JUDGE_SAMPLE_SIZES_H

#include "store/database.h"

/* Fills size_values from the outcomes. */
void sample_sizes_refresh(arena *memory, database *db);

#endif
