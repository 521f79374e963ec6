/* A real table as a model of noise: its samples may be of several conditions, whose differences
 * are no part of the noise. Each result is computed once, however many scenarios ask for it. */
#ifndef DEBENCH_SIMULATORS_REAL_TABLE_H
#define DEBENCH_SIMULATORS_REAL_TABLE_H

#include "simulators/common/source.h"
#include "simulators/learned/pilot_design.h"
#include "simulators/learned/pilot_recast.h"
#include "simulators/learned/real_effects.h"

/* clang-format off */
#define GROUP_COLUMN_OPTION(default_column)                                                        \
    {.name = "group_column", .type = OPTION_TEXT, .fallback = (default_column),                    \
     .help = "the sheet's column of conditions, whose differences are removed; or auto, or none"}

/* They have no default here, so that a report lists one only where it is set. */
#define DE_POOL_OPTIONS                                                                            \
    {.name = "de_least_mean", .type = OPTION_REAL, .least = 1, .most = 1e9,                        \
     .help = "only genes with this mean count in the real table are made DE (default: 1)"},        \
    {.name = "de_least_cell_mean", .type = OPTION_REAL, .least = 1e-6, .most = 1e9,                \
     .help = "of single cells, only genes with this mean count in a cell are made DE"}
/* clang-format on */

typedef struct {
    const study *source;
    bool counts_subjects; /* each sample of the source is the sum of a subject's */
    const char *failed;   /* the libraries that were left out; may be NULL */
    pilot_crossing crossing;
    pilot_design own_design;
    pilot_effects effects; /* of what that design adjusts for */
    noise_model noise;
    const design *tested;        /* that tests the conditions; NULL if there is only one */
    const double *noise_ratios;  /* by condition_noise_ratios */
    const count_table *levelled; /* the counts, without the differences between conditions */
    const char *account;         /* a sentence, after a space, on their removal; or empty */
} real_table;

/* Reads SOURCE_OPTIONS and GROUP_COLUMN_OPTION. Under `auto` the conditions are the last term of a
 * design in the table's own columns, or else the sheet's default column of groups; with no sheet,
 * samples that plainly fall into groups are refused. */
MUST_CHECK status real_table_read(const options *given, input_cache *inputs,
                                  const real_table **table, problem *why);

MUST_CHECK status real_table_fit(const real_table *table, bool fits_shape, input_cache *inputs,
                                 const real_genes **fitted, problem *why);

/* The table must have two conditions. */
const real_effects *real_table_effects(const real_table *table, const real_genes *fitted,
                                       input_cache *inputs);

/* Of DE_POOL_OPTIONS, the one that is given, or else the first. */
const option *de_pool_option(const options *given);

/* The rows of the genes that may be made DE, in rising order. It reads DE_POOL_OPTIONS. */
MUST_CHECK status real_table_de_pool(arena *memory, const real_table *table, const options *given,
                                     size_t **rows, size_t *count, problem *why);

pilot_facts real_table_facts(arena *memory, const real_table *table);

#endif
