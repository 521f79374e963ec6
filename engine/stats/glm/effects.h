/* Each gene's values as independent effects of equal variance: the tested one, and one for each
 * residual degree of freedom. Genes that vary together have residual effects that do. */
#ifndef DEBENCH_STATS_GLM_EFFECTS_H
#define DEBENCH_STATS_GLM_EFFECTS_H

#include "stats/glm/linear_model.h"

typedef struct {
    size_t genes;
    size_t df;
    double *values;      /* genes x (1 + df); the first has the sign of the tested coefficient */
    double *unit_errors; /* that coefficient over the first effect */
} fit_effects;

static inline const double *fit_effects_row(const fit_effects *effects, size_t gene)
{
    return effects->values + gene * (1 + effects->df);
}

/* Of the genes at `rows`. The design must test one column, and have no subjects. */
fit_effects fit_effects_find(arena *memory, const count_table *values, const design *model,
                             const weighting *weights, const size_t *rows, size_t count);

#endif
