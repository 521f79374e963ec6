#include "methods/registry.h"

#include "methods/common/means.h"
#include "methods/common/moderated_test.h"
#include "methods/common/variance_trend.h"

static status run(const method_call *call, gene_results *results, problem *why)
{
    const scaling *scaled = NULL;
    TRY(method_scale_genes(call, normalization_for_offsets(call->options), &scaled, results, why));
    const voom_data data = voom_prepare(call, scaled, results);
    const weighting weights = voom_weights(call->memory, &data, NULL);
    const linear_fits fits = linear_model_fit(call->memory, &data.log_cpm, data.model, &weights);
    moderate_by_moments(&fits, NULL, results);
    moderated_test(call->memory, call->shared->model, &fits, (test_settings){0}, results);
    return STATUS_OK;
}

static const option_spec voom_options[] = {VOOM_OPTIONS, {0}};

const method voom_method = {
    .name = "voom",
    .family = "limma",
    .cost = 1,
    .summary = "Linear models of log counts with precision weights; moderated t or F test",
    .citation = "Law, Chen, Shi and Smyth 2014, Genome Biology 15:R29",
    .follows = "limma 3.54.1",
    .revision = 5,
    .options = voom_options,
    .designs = TAKES_ANY_DESIGN,
    .needs_residual_df = true,
    .run = run};
