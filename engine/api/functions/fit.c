#include "api/tables.h"

#include "api/frames.h"
#include "methods/registry.h"

static debench_table table_of(arena *memory, const gene_results *fits,
                              const char *const *gene_names)
{
    const double *shapes = results_column(fits, "shape");
    const char **statuses = table_statuses(memory, fits, "ok");
    for (size_t gene = 0; gene < fits->genes; gene++) {
        if (!fits->status[gene] && isnan(shapes[gene])) {
            statuses[gene] = "poisson";
        }
    }
    frame built = {.memory = memory, .table = {.name = "genes", .rows = fits->genes}};
    frame_add_texts(&built, "gene", gene_names);
    frame_add_numbers(&built, "mean", fits->mean);
    frame_add_numbers(&built, "dispersion", results_column(fits, "dispersion_index"));
    frame_add_numbers(&built, "shape", shapes);
    frame_add_numbers(&built, "loglik", results_column(fits, "loglik"));
    frame_add_numbers(&built, "gof_statistic", fits->statistic);
    frame_add_numbers(&built, "gof_pvalue", fits->pvalue);
    frame_add_texts(&built, "status", statuses);
    return built.table;
}

static status run(const request *call, problem *why)
{
    arena *memory = call->memory;
    const value *settings = NULL;
    options given;
    loaded_table table;
    pipeline_output done;
    TRY(request_map(call, "option", &settings, why));
    TRY(options_resolve(memory, pt_fit_method.options, settings, NULL, "fit", &given, why));
    const table_needs needs = {.default_filter = "none",
                               .uses_cqn = method_uses_cqn(&pt_fit_method, &given)};
    TRY(table_load(call, needs, &table, why));
    TRY(table_apply(call, &table, &pt_fit_method, &given, &done, why));
    const debench_table genes = table_of(memory, &done.genes, table.whole.counts.gene_names);
    return frame_deliver(call, &genes, why);
}

debench_status debench_fit(const debench_context *settings, const debench_data *data,
                           const debench_option *given, const debench_result **result)
{
    return request_serve(&fit_command, run, settings,
                         (request){.data = data ? *data : (debench_data){0}, .given = given},
                         result);
}
