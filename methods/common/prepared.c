#include "methods/common/prepared.h"

#include "stats/dispersion/conditional.h"

status method_adjusted_counts(const method_call *call, normalization kind,
                              const count_table **adjusted, problem *why)
{
    if (!counts_are_whole(&call->shared->counts)) {
        method_note(call, "fractional counts were rounded");
    }
    return adjusted_counts_of(call->shared, kind, adjusted, why);
}

status method_whole_counts(const method_call *call, const count_table **whole, problem *why)
{
    *whole = &call->shared->counts;
    return counts_are_whole(*whole) ? STATUS_OK
                                    : method_adjusted_counts(call, NORMALIZATION_NONE, whole, why);
}

status method_sized_counts(const method_call *call, const count_table **whole,
                           const scaling **scaled, problem *why)
{
    const normalization kind = normalization_chosen(call->options);
    TRY(method_whole_counts(call, whole, why));
    if (!normalization_is_cqn(kind)) {
        return scaling_of(call->shared, kind, scaled, why);
    }
    TRY(adjusted_counts_of(call->shared, kind, whole, why));
    return scaling_of(call->shared, NORMALIZATION_NONE, scaled, why);
}

grouping method_groups(const method_call *call)
{
    return grouping_by_content(call->memory, call->shared->model, &call->shared->counts);
}
