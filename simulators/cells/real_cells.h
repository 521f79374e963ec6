/* Real single cells as a simulator's source: for each type, a study of its sums. */
#ifndef DEBENCH_SIMULATORS_CELLS_REAL_CELLS_H
#define DEBENCH_SIMULATORS_CELLS_REAL_CELLS_H

#include "plugin/simulator.h"

/* clang-format off */
#define REAL_CELL_OPTIONS                                                                          \
    {.name = "cells", .type = OPTION_FILE,                                                         \
     .help = "if the counts are single cells, a table with a row for each"},                       \
    {.name = "sample_column", .type = OPTION_TEXT, .help = "the cells' column of samples"},        \
    {.name = "type_column", .type = OPTION_TEXT, .help = "the cells' column of types"},            \
    {.name = "cell_type", .type = OPTION_TEXTS,                                                    \
     .help = "use only this type, or these; a sweep may say 'each'"},                              \
    {.name = "min_cells", .type = OPTION_INTEGER, .least = 1, .most = 1e9,                         \
     .help = "a real sample needs so many cells of a type (default: 10)"}
/* clang-format on */

static inline bool source_has_cells(const options *given)
{
    return options_get(given, "counts")->has_cells;
}

/* Refuses those options where the counts are no single cells. */
MUST_CHECK status real_cells_refuse_options(const options *given, problem *why);

/* Refuses the option `log_scale`, if it is true. */
MUST_CHECK status real_cells_refuse_logs(const options *given, problem *why);

/* Leaves those of the names that the option `cell_type` chooses, if it is given. */
MUST_CHECK status cell_types_choose(arena *memory, const options *given, cell_census *types,
                                    problem *why);

simulator_census real_cells_census;

/* The sums of the one type that the options choose, and their cells if the scenario needs them.
 * `within` has been applied to the cells, but not to the columns of a sample sheet. */
MUST_CHECK status real_cells_read(const options *given, input_cache *inputs, const study **sums,
                                  problem *why);

/* Adds up numbers that go by the type's own sums, for each of the study's samples. */
double *real_cells_in_samples(arena *memory, const study *source, const double *by_sum);

/* With `wanted` cells of all types in a sample, or if that is 0, with the usual number. */
cell_facts real_cells_facts(const study *source, double wanted);

#endif
