#include "plugin/method.h"

void method_note(const method_call *call, const char *note)
{
    text_add_format(call->notes, "%s%s", call->notes->length ? "; " : "", note);
}

const char *method_design_support(const method *chosen)
{
    static const char *const words[] = {[TAKES_TWO_GROUPS] = "two groups",
                                        [TAKES_GROUPS] = "groups",
                                        [TAKES_ANY_DESIGN] = "any design",
                                        [TAKES_NO_DESIGN] = "no design"};
    return words[chosen->designs];
}

status method_require_residual_df(const design *model, const char *remedy, problem *why)
{
    if (design_residual_df(model) == 0) {
        return BAD_INPUT(why, NOWHERE,
                         "'%s' has as many coefficients as samples (%zu), which leaves no residual "
                         "degrees of freedom to estimate variation; drop a term%s",
                         model->formula, model->samples, remedy);
    }
    return STATUS_OK;
}

const char *method_score_name(const method *chosen, const options *given)
{
    return option_table_has(chosen->options, "cutoffs") && options_get(given, "cutoffs")->given
               ? "score"
               : chosen->score_name;
}

bool method_takes_logs(const method *chosen, const options *given)
{
    return chosen->takes_logs && normalization_chosen(given) == NORMALIZATION_NONE;
}

bool method_takes_cells(const method *chosen, const options *given)
{
    return chosen->takes_cells ||
           (method_is_external(chosen) && options_number(given, "takes_cells") != 0);
}

bool method_uses_cqn(const method *chosen, const options *given)
{
    return option_table_has(chosen->options, "normalization") &&
           normalization_is_cqn(normalization_chosen(given));
}
