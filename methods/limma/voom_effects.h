/* The genes' effects under voom's weights, for the gene-set tests that need the samples. */
#ifndef DEBENCH_METHODS_LIMMA_VOOM_EFFECTS_H
#define DEBENCH_METHODS_LIMMA_VOOM_EFFECTS_H

#include "plugin/method.h"
#include "stats/glm/effects.h"

/* Of the genes that have no status in `results`, which `chosen` gave for the whole table, and under
 * that method's normalization. Values on a log scale get no weights. */
MUST_CHECK status voom_effects(const method *chosen, const method_call *call,
                               const filtered_counts *kept, const gene_results *results,
                               fit_effects *effects, problem *why);

#endif
