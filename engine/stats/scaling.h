/* Normalisation: how deeply each sample was sequenced, once its composition is allowed for. */
#ifndef DEBENCH_STATS_SCALING_H
#define DEBENCH_STATS_SCALING_H

#include "base/options.h"
#include "stats/workspace.h"

typedef enum {
    NORMALIZATION_TMM,            /* Robinson and Oshlack 2010 */
    NORMALIZATION_RLE,            /* Anders and Huber 2010 */
    NORMALIZATION_UPPER_QUARTILE, /* Bullard et al. 2010 */
    NORMALIZATION_TOTAL,
    NORMALIZATION_NONE
} normalization;

/* In the enum's order, ending with NULL. */
extern const char *const normalization_names[];

/* The entry of a method's option table. */
#define NORMALIZATION_OPTION(default_name)                                                         \
    {                                                                                              \
        .name = "normalization", .type = OPTION_CHOICE, .fallback = (default_name),                \
        .choices = normalization_names, .help = "how samples are put on one scale"                 \
    }

static inline normalization normalization_chosen(const options *given)
{
    return (normalization)options_size(given, "normalization");
}

typedef struct {
    normalization kind;
    const double *library_sizes; /* effective; their geometric mean is that of the totals */
    const double *size_factors;  /* proportional to them and near 1; all 1 under `none` */
} scaling;

/* Computed once per workspace. Fails on an empty library, unless the kind is `none`. */
MUST_CHECK status scaling_of(workspace *shared, normalization kind, const scaling **scaled,
                             problem *why);

/* A gene's counts divided by the size factors. */
void scaling_normalize(const scaling *scaled, const count_table *counts, size_t gene,
                       double *normalized);

#endif
