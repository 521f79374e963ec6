/* How much more of the samples' variation a fuller design explains. */
#ifndef DEBENCH_STATS_DESCRIBE_RESEMBLANCE_H
#define DEBENCH_STATS_DESCRIBE_RESEMBLANCE_H

#include "data/counts.h"
#include "design/design.h"

/* The samples by their value in a column and, unless it is NULL, by `label_of`. One with no value
 * stands alone. */
grouping group_by_column(arena *memory, const sheet *samples, size_t column,
                         const size_t *label_of);

/* The first `kept` columns of a design, and further ones. Only its matrix is set. */
design with_columns(arena *memory, const design *model, size_t kept, const sparse_column *added,
                    size_t count);

/* Likewise the whole design, and a column for each class. */
design with_classes(arena *memory, const design *model, const grouping *classes);

typedef struct {
    double inflation;   /* the mean square of what is added, over the first design's residual one */
    double correlation; /* the share of that residual variance that it explains */
    double chance;      /* of so much, if it explained nothing */
} resemblance;

resemblance measure_resemblance(arena *memory, const count_table *logs, const design *model,
                                const design *fuller);

#endif
