#include "api/table_analysis.h"

#include "api/cell_input.h"
#include "api/experiments.h"
#include "stats/describe/dependence.h"

status analysis_choose_method(const request *call, const method *otherwise, configured_method *used,
                              problem *why)
{
    arena *memory = call->memory;
    const value *settings = NULL;
    TRY(catalogue_find_method(memory, built_in_catalogue(),
                              request_value(call, "method", otherwise->name), &used->chosen, why));
    TRY(request_map(call, "option", &settings, why));
    return options_resolve(memory, used->chosen->options, settings, NULL,
                           text_format(memory, "method %s", used->chosen->name), &used->given, why);
}

status analysis_check_options(const request *call, const method *chosen, bool shuffles_labels,
                              problem *why)
{
    arena *memory = call->memory;
    const char *const design_options[] = {"design", table_term_option(call), "contrast",
                                          "baseline"};
    for (size_t i = 0; i < COUNT_OF(design_options); i++) {
        const char *name = option_name(memory, design_options[i]);
        if (!request_text(call, design_options[i], NULL)) {
            continue;
        }
        if (chosen->designs == TAKES_NO_DESIGN) {
            return BAD_INPUT(why, NOWHERE, "%s finds the conditions itself, and cannot honour %s",
                             chosen->name, name);
        }
        if (chosen->only_describes && i > 0) {
            return BAD_INPUT(why, NOWHERE, "%s has no effect, as %s compares no samples", name,
                             chosen->name);
        }
    }
    if (request_text(call, "seed", NULL) && !chosen->draws_at_random && !shuffles_labels) {
        return BAD_INPUT(why, NOWHERE, "%s has no effect, as %s draws nothing at random",
                         option_name(memory, "seed"), chosen->name);
    }
    if (chosen->designs != TAKES_NO_DESIGN && !table_has_samples(call) &&
        !request_has_cells(call)) {
        return BAD_INPUT(why, NOWHERE, "%s needs %s, a table of each sample's name and group",
                         chosen->name, option_name(memory, "samples"));
    }
    return STATUS_OK;
}

static status check_independence(const request *call, const method *chosen, loaded_table *loaded,
                                 problem *why)
{
    arena *memory = call->memory;
    const char *flag = option_name(memory, "independent-samples");
    if (request_switch(call, "independent-samples") || (call->part && call->part->splits_samples)) {
        return STATUS_OK;
    }
    TRY(refuse_copied_samples(memory, &loaded->whole.counts, flag, why));
    repeated_measures repeats = {0};
    if (loaded->model.tested > 0 && !chosen->only_describes) {
        TRY(repeated_measures_find(memory, &loaded->table.shared, &repeats, why));
    }
    if (!repeats.column) {
        return STATUS_OK;
    }
    if (request_text(call, "sets", NULL)) {
        return BAD_INPUT(
            why, IN_FILE(loaded->whole.samples.path),
            "%s. For gene sets, sum the counts of each %s into one sample, or set %s if "
            "they are independent all the same",
            repeats.cause, repeats.column, flag);
    }
    return BAD_INPUT(why, IN_FILE(loaded->whole.samples.path),
                     "%s. Use %s '%s'%s, or set %s if they are independent all the same",
                     repeats.cause, option_name(memory, "design"), repeats.design,
                     chosen->takes_subjects ? ""
                                            : text_format(memory, " with %s sturdy-voom",
                                                          option_name(memory, "method")),
                     flag);
}

status analysis_load(const request *call, table_analysis *analysis, problem *why)
{
    const method *chosen = analysis->used.chosen;
    const bool log_scale = method_takes_logs(chosen, &analysis->used.given);
    const bool has_design = chosen->designs != TAKES_NO_DESIGN;
    /* With no groups, `expressed` would drop the very genes that only a few samples express. */
    const table_needs needs = {
        .has_design = has_design,
        .default_filter = has_design && !log_scale && !chosen->takes_cells ? "expressed" : "none",
        .log_scale = log_scale,
        .uses_cqn = method_uses_cqn(chosen, &analysis->used.given)};
    TRY(table_load(call, needs, &analysis->loaded, why));
    return check_independence(call, chosen, &analysis->loaded, why);
}
