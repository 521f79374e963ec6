/* A truth from fold changes that another technique, such as qPCR, measured for some genes. */
#ifndef DEBENCH_SIMULATORS_REFERENCE_H
#define DEBENCH_SIMULATORS_REFERENCE_H

#include "base/options.h"
#include "data/truth.h"

/* clang-format off */
#define REFERENCE_OPTIONS                                                                          \
    {.name = "reference", .type = OPTION_FILE,                                                     \
     .help = "instead of true_genes, a table of some genes' fold changes, as measured by qPCR"},   \
    {.name = "reference_column", .type = OPTION_TEXT, .fallback = "log2fc",                        \
     .help = "the reference's column of log2 fold changes"},                                       \
    {.name = "reference_within", .type = OPTION_MAP,                                               \
     .help = "use only its rows with these values"},                                               \
    {.name = "de_above", .type = OPTION_REAL, .fallback = "1", .most = 100,                        \
     .help = "a gene is DE if the size of its reference log2 fold change is above this"},          \
    {.name = "null_below", .type = OPTION_REAL, .fallback = "0.2", .most = 100,                    \
     .help = "and null if it is below this; all other genes are unknown"}
/* clang-format on */

/* Refuses any of the other REFERENCE_OPTIONS without `reference`, and limits in the wrong order. */
MUST_CHECK status reference_check_options(const options *given, problem *why);

/* A gene with several rows has their mean, and is unknown unless they agree on its class and, if it
 * is DE, its direction. A gene with no row, or whose name repeats in the counts, is unknown. */
MUST_CHECK status reference_read(arena *memory, const options *given, const count_table *counts,
                                 gene_truth *truth, problem *why);

#endif
