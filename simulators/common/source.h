/* A real table as a simulator's source. */
#ifndef DEBENCH_SIMULATORS_SOURCE_H
#define DEBENCH_SIMULATORS_SOURCE_H

#include "simulators/cells/real_cells.h"

/* clang-format off */
#define SOURCE_OPTIONS(is_required, purpose)                                                       \
    {.name = "counts", .type = OPTION_FILE, .required = (is_required), .help = (purpose)},         \
    {.name = "samples", .type = OPTION_FILE, .help = "the sample sheet of the counts"},            \
    {.name = "within", .type = OPTION_MAP,                                                         \
     .help = "use only the samples, or cells, with these values"},                                 \
    {.name = "independent_samples", .type = OPTION_FLAG, .leaves_results = true,                   \
     .help = "the samples are independent, even where they look like repeats of one subject"},     \
    REAL_CELL_OPTIONS

#define DEPTH_OPTION                                                                               \
    {.name = "depth", .type = OPTION_REAL, .fallback = "1", .least = 0.001, .most = 1000,          \
     .help = "a factor on the library sizes"}

#define ANNOTATION_OPTION                                                                          \
    {.name = "annotation", .type = OPTION_FILE,                                                    \
     .help = "a table of gene, length and gc, for normalization by cqn"}

#define REAL_GENE_OPTIONS                                                                          \
    ANNOTATION_OPTION,                                                                             \
    {.name = "log_scale", .type = OPTION_FLAG, .fallback = "false",                                \
     .help = "the table holds log2 values, as from microarrays"}
/* clang-format on */

/* Single cells have their annotation. */
static inline bool source_has_sheet(const options *given)
{
    return options_get(given, "samples")->given || source_has_cells(given);
}

static inline bool source_is_independent(const options *given)
{
    return options_get(given, "independent_samples")->number == 1;
}

/* The samples that SOURCE_OPTIONS select. Scenarios that select the same ones get one pointer.
 * Refuses a sample that is a copy of another. */
MUST_CHECK status source_read(const options *given, bool log_scale, input_cache *inputs,
                              const study **selected, problem *why);

#endif
