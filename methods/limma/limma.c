#include "methods/registry.h"

#include "methods/common/means.h"
#include "methods/common/moderated_test.h"
#include "stats/describe/log_values.h"

#include <string.h>

static status run(const method_call *call, gene_results *results, problem *why)
{
    workspace *shared = call->shared;
    count_table values = shared->counts;
    if (!shared->log_scale) {
        const scaling *scaled = NULL;
        TRY(method_scale_genes(call, normalization_chosen(call->options), &scaled, results, why));
        values = scaling_log_cpm(call->memory, scaled, &shared->counts, 2, true);
    }
    const double *levels = gene_means(call->memory, &values);
    if (shared->log_scale) {
        memcpy(results->mean, levels, values.genes * sizeof *levels);
    }
    const linear_fits fits = linear_model_fit(call->memory, &values, shared->model, NULL);
    moderate_by_moments(&fits, options_number(call->options, "trend") != 0 ? levels : NULL,
                        results);
    moderated_test(call->memory, shared->model, &fits, (test_settings){0}, results);
    return STATUS_OK;
}

static const option_spec limma_options[] = {NORMALIZATION_OPTION("none"),
                                            {.name = "trend",
                                             .type = OPTION_FLAG,
                                             .fallback = "false",
                                             .help = "let the prior variance follow the mean"},
                                            {0}};

const method limma_method = {
    .name = "limma",
    .family = "limma",
    .cost = 1,
    .summary = "Linear models of values on a log scale; moderated t or F test",
    .citation = "Smyth 2004, Statistical Applications in Genetics and Molecular Biology 3(1)",
    .follows = "limma 3.54.1",
    .revision = 5,
    .options = limma_options,
    .designs = TAKES_ANY_DESIGN,
    .needs_residual_df = true,
    .takes_logs = true,
    .run = run};
