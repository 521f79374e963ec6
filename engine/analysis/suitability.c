#include "analysis/suitability.h"

const option_spec own_design_option = {.name = "design", .type = OPTION_TEXT};

status own_design_workspace(const workspace *layout, const option *own, workspace *changed,
                            problem *why)
{
    design *model = NEW(layout->memory, design, 1);
    *changed = *layout;
    changed->model = model;
    changed->kept = (memo){0};
    return design_with_formula(layout->memory, layout->samples, layout->model, own->written, model,
                               why);
}

static status check_groups(const method *chosen, const design *model, problem *why)
{
    if (model->groups > 2 && chosen->designs == TAKES_TWO_GROUPS) {
        return BAD_INPUT(why, NOWHERE, "%s compares two groups, but '%s' has %zu", chosen->name,
                         model->formula, model->groups);
    }
    if (model->groups < 2) {
        return BAD_INPUT(why, NOWHERE,
                         "%s compares %s and cannot honour '%s': it takes one factor, with no "
                         "covariates or contrast",
                         chosen->name, method_design_support(chosen), model->formula);
    }
    for (size_t group = 0; group < model->groups; group++) {
        if (model->group_sizes[group] < chosen->least_group_size) {
            return BAD_INPUT(why, NOWHERE, "%s needs %zu samples a group, but '%s' has %zu",
                             chosen->name, chosen->least_group_size, model->group_names[group],
                             model->group_sizes[group]);
        }
    }
    return STATUS_OK;
}

status method_check(arena *memory, const method *chosen, const options *given,
                    const workspace *layout, problem *why)
{
    const design *model = layout->model;
    if (method_takes_cells(chosen, given) && !layout->has_cells) {
        return BAD_INPUT(why, NOWHERE, "%s takes single cells, not a table of samples",
                         chosen->takes_cells ? chosen->name : "this method");
    }
    if (chosen->takes_any_table) {
        return chosen->validate ? chosen->validate(memory, given, layout, why) : STATUS_OK;
    }
    if (model->subjects && !chosen->takes_subjects && chosen->designs != TAKES_NO_DESIGN) {
        return BAD_INPUT(why, NOWHERE,
                         "%s cannot honour (1 | %s): it takes the samples to be independent. Use "
                         "sturdy-voom, or make %s a term of the design",
                         chosen->name, model->subjects->name, model->subjects->name);
    }
    if (method_takes_logs(chosen, given) != layout->log_scale) {
        return BAD_INPUT(why, NOWHERE, "%s takes %s", chosen->name,
                         layout->log_scale
                             ? "counts, but this table is on a log scale"
                             : "a table on a log scale, or counts with a normalization");
    }
    if (method_uses_cqn(chosen, given) && !layout->annotation) {
        return BAD_INPUT(
            why, NOWHERE,
            "cqn needs the genes' lengths and GC contents: give the scenario an 'annotation'");
    }
    if (model->tested == 0 && chosen->designs != TAKES_NO_DESIGN && !chosen->only_describes) {
        return BAD_INPUT(why, NOWHERE, "%s needs a design with a term to test, such as '~ group'",
                         chosen->name);
    }
    if (chosen->designs == TAKES_TWO_GROUPS || chosen->designs == TAKES_GROUPS) {
        TRY(check_groups(chosen, model, why));
    }
    if (chosen->needs_residual_df) {
        TRY(method_require_residual_df(model, "", why));
    }
    return chosen->validate ? chosen->validate(memory, given, layout, why) : STATUS_OK;
}
