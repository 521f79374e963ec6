/* What the parametric simulators share: DE genes, library factors, the samples' effects, outliers,
 * and parameters fitted to a real table. Each supplies only the law of a gene in a group. */
#ifndef DEBENCH_SIMULATORS_SYNTHETIC_H
#define DEBENCH_SIMULATORS_SYNTHETIC_H

#include "simulators/common/layout.h"
#include "simulators/learned/real_table.h"
#include "simulators/synthetic/law_spec.h"
#include "simulators/synthetic/sample_effects.h"

/* clang-format off */
#define MEAN_AND_DISPERSION_OPTIONS                                                                \
    PRESET_OPTION,                                                                                 \
    {.name = "mean", .type = OPTION_TEXTS, .fallback = "lognormal(2.5, 2)",                        \
     .yields_to = (const char *const[]){"counts", "preset", NULL},                                 \
     .help = "each gene's mean: a number or a distribution, or a list with one per group"},        \
    {.name = "dispersion", .type = OPTION_TEXTS, .fallback = "1 + gamma(2, 0.7)",                  \
     .yields_to = (const char *const[]){"counts", "preset", "phi", NULL},                          \
     .help = "each gene's variance/mean, written as the mean is"},                                 \
    {.name = "phi", .type = OPTION_TEXTS,                                                          \
     .help = "instead of dispersion: the variance is mean + phi x mean^2"},                        \
    {.name = "phi_ratio", .type = OPTION_REAL, .least = 0.001, .most = 1000,                       \
     .help = "a factor on each gene's variance beyond the Poisson's, in group A only"}

#define PARAMETRIC_OPTIONS(library_sd)                                                             \
    {.name = "de_genes", .type = OPTION_INTEGER, .fallback = "0", .most = MOST_GENES,              \
     .yields_to = (const char *const[]){"de_share", NULL},                                         \
     .help = "genes whose mean changes in one of the groups after A"},                             \
    {.name = "de_share", .type = OPTION_REAL, .most = 1,                                           \
     .help = "the share of DE genes; of a real table, of those that reach de_least_mean"},         \
    {.name = "fold_change", .type = OPTION_TEXT, .fallback = "2",                                  \
     .help = "the DE genes' fold change: a number or a distribution"},                             \
    SOURCE_OPTIONS(false, "a real table whose genes give the parameters that are not set"),        \
    GROUP_COLUMN_OPTION("auto"),                                                                   \
    DE_POOL_OPTIONS,                                                                               \
    SYNTHETIC_OPTIONS("counts", library_sd)

/* `real_table` is the option, or NULL, that gives the defaults of `genes` and `library_sd`.
 * Without it or a preset, the latter has the default that is given here. */
#define SYNTHETIC_OPTIONS(real_table, library_sd)                                                  \
    {.name = "genes", .type = OPTION_INTEGER, .fallback = "10000", .least = 1, .most = MOST_GENES, \
     .yields_to = (const char *const[]){(real_table), NULL},                                       \
     .help = "genes in a dataset; a real table gives its own number by default"},                  \
    GROUP_SIZES_OPTION,                                                                            \
    {.name = "up_share", .type = OPTION_REAL, .fallback = "0.5", .most = 1,                        \
     .help = "the share of DE genes that are multiplied; the rest are divided"},                   \
    SAMPLE_OPTIONS(real_table, library_sd)

#define SAMPLE_OPTIONS(real_table, library_sd)                                                     \
    {.name = "library_sd", .type = OPTION_REAL, .fallback = (library_sd), .most = 5,               \
     .yields_to = (const char *const[]){(real_table), "preset", NULL},                             \
     .help = "the sd of the samples' log2 library factors, if no table or preset gives it"},       \
    DEPTH_OPTION,                                                                                  \
    SAMPLE_STRUCTURE_OPTIONS,                                                                      \
    {.name = "outliers_high", .type = OPTION_REAL, .fallback = "0", .most = 0.5,                   \
     .help = "the share of counts multiplied by uniform(5, 10)"},                                  \
    {.name = "outliers_low", .type = OPTION_REAL, .fallback = "0", .most = 0.5,                    \
     .help = "the share of counts divided by uniform(5, 10)"},                                     \
    HIDDEN_EFFECT_OPTIONS,                                                                         \
    DESIGN_OPTIONS("~ group, after any block, batch and covariate")
/* clang-format on */

/* Reads an option that holds one distribution, or one per group. Gives NULL if the option is unset.
 */
MUST_CHECK status synthetic_parameter(arena *memory, const options *given, parameter_range range,
                                      per_group *parsed, problem *why);

/* Reads MEAN_AND_DISPERSION_OPTIONS. */
MUST_CHECK status synthetic_mean_and_dispersion(arena *memory, const options *given, law_spec *laws,
                                                problem *why);

MUST_CHECK status synthetic_prepare(arena *memory, const options *given, input_cache *inputs,
                                    law_spec laws, simulation *prepared, problem *why);

simulator_generate synthetic_generate;

#endif
