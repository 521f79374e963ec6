/* What the simulator `cells` adds to a gene's law in a sample: the cells that the sample is the sum
 * of. A cell's count is negative binomial, with a mean of its size times the sample's level. The
 * sum is drawn as one negative binomial count with the mean and the variance of theirs, so its cost
 * does not grow with their number. */
#ifndef DEBENCH_SIMULATORS_CELLS_CELL_MODEL_H
#define DEBENCH_SIMULATORS_CELLS_CELL_MODEL_H

#include "simulators/common/distribution.h"
#include "simulators/common/layout.h"
#include "simulators/learned/real_genes.h"
#include "simulators/synthetic/presets.h"

#define MOST_CELLS_PER_SAMPLE 1e6

/* clang-format off */
#define CELL_MODEL_OPTIONS                                                                         \
    {.name = "cell_phi", .type = OPTION_TEXT,                                                      \
     .help = "each gene's dispersion among a sample's cells: a number or a distribution"},         \
    {.name = "cells_per_sample", .type = OPTION_INTEGER, .least = 1,                               \
     .most = MOST_CELLS_PER_SAMPLE,                                                                \
     .help = "on average, of all types (default: as in the real cells, or 200)"},                  \
    {.name = "cells_sd", .type = OPTION_REAL, .most = 3,                                           \
     .help = "standard deviation of the samples' log2 numbers of cells"},                          \
    {.name = "total_sd", .type = OPTION_REAL, .most = 3,                                           \
     .help = "standard deviation of the log2 sizes of a sample's cells"},                          \
    {.name = "types", .type = OPTION_MAP,                                                          \
     .help = "cell types and their proportions, such as {T: 6, B: 1}"},                            \
    {.name = "changed_share", .type = OPTION_REAL, .fallback = "1", .least = 0.001, .most = 1,     \
     .help = "the share of a sample's cells in which the DE genes change"}
/* clang-format on */

typedef struct cell_model cell_model;

/* Of the option `types`, or else of the real cells. */
simulator_census cell_model_census;

/* Reads CELL_MODEL_OPTIONS, and sets the simulation's `cells`. What they leave unset comes from the
 * real cells and the fit to their sums, or if those are NULL, from the preset. */
MUST_CHECK status cell_model_prepare(arena *memory, const options *given, input_cache *inputs,
                                     const study *real, const preset *summary, simulation *prepared,
                                     const cell_model **model, problem *why);

/* Sentences for a simulation's account, after a space. */
const char *cell_model_account(arena *memory, const options *given, const cell_model *model);

/* The factor on a gene's mean in all cells, if that on the changed cells' is `fold_change`. */
double cell_model_change(const cell_model *model, double fold_change);

/* The cells of one dataset. */
typedef struct cell_draws cell_draws;

/* Also multiplies each sample's library factor by the sizes of its cells. With real cells, `picked`
 * has the sample of `fitted` that each is like. */
cell_draws *cell_draws_new(arena *memory, const cell_model *model, const simulation *prepared,
                           const group_layout *layout, const real_genes *fitted,
                           const size_t *picked, digest key, double *library_factors);

/* Turns the law of a real gene's sums into that of a sample's level in one cell. */
gene_law cell_model_real_law(const cell_model *model, const real_genes *fitted, size_t gene,
                             gene_law of_sums);

typedef struct {
    size_t group; /* in which it is changed */
    double fold_change;
} gene_change;

/* `real_row` is read only with real cells, and `mean` is in a cell. Safe for each gene on a thread
 * of its own. */
void cell_draws_set_gene(cell_draws *cells, size_t gene, size_t real_row, double mean,
                         gene_change change);

/* Turns the law of a gene's level, which has cell_model_change in it, into that of its sum. */
gene_law cell_draws_sum_law(const cell_draws *cells, size_t gene, size_t sample, gene_law level);

cell_dealer cell_draws_dealer(cell_draws *cells, const count_table *sums);

#endif
