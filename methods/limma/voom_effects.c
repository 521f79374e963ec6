#include "methods/limma/voom_effects.h"

#include "methods/common/means.h"
#include "methods/common/variance_trend.h"
#include "stats/normalize/cqn.h"

status voom_effects(const method *chosen, const method_call *call, const filtered_counts *kept,
                    const gene_results *results, fit_effects *effects, problem *why)
{
    arena *memory = call->memory;
    method_call own = *call;
    annotated_genes annotated = {0};
    if (method_uses_cqn(chosen, call->options)) {
        TRY(cqn_select_genes(call->shared, &annotated, why));
        own.shared = annotated.shared;
    }
    voom_data data = {.log_cpm = own.shared->counts};
    size_t *rows = NULL;
    size_t count = 0;
    for (size_t row = 0; row < data.log_cpm.genes; row++) {
        const size_t among_kept = annotated.positions ? annotated.positions[row] : row;
        if (!results->status[kept->positions ? kept->positions[among_kept] : among_kept]) {
            APPEND(memory, size_t, rows, count, row);
        }
    }
    weighting weights = {0};
    if (!own.shared->log_scale) {
        const normalization kind = options_find(call->options, "normalization")
                                       ? normalization_for_offsets(call->options)
                                       : NORMALIZATION_TMM;
        const scaling *scaled = NULL;
        gene_results described = results_new(memory, data.log_cpm.genes);
        TRY(method_scale_genes(&own, kind, &scaled, &described, why));
        data = voom_prepare(&own, scaled, &described);
        weights = voom_weights(memory, &data, NULL);
    }
    *effects = fit_effects_find(memory, &data.log_cpm, own.shared->model, &weights, rows, count);
    return STATUS_OK;
}
