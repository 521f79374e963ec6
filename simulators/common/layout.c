#include "simulators/common/layout.h"

#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"

status layout_groups(arena *memory, const options *given, group_layout *layout, sheet *samples,
                     problem *why)
{
    static const double default_sizes[] = {10, 10};
    const option *written = options_get(given, "group_sizes");
    const double *sizes = written->given ? written->numbers : default_sizes;
    const size_t groups = written->given ? written->count : COUNT_OF(default_sizes);
    const size_t count = (size_t)sum_of(sizes, groups);
    if (groups > MOST_GROUPS || count > MOST_SAMPLES) {
        return BAD_INPUT(why, written->at, "the limits are %d groups and %d samples", MOST_GROUPS,
                         MOST_SAMPLES);
    }
    size_t *group_of = NEW(memory, size_t, count);
    size_t *place_of = NEW(memory, size_t, count);
    const char **names = NEW(memory, const char *, count);
    *samples = sheet_new(memory, count, (const char *const[]){"sample", "group"}, 2);
    for (size_t group = 0, i = 0; group < groups; group++) {
        for (size_t place = 0; place < (size_t)sizes[group]; place++, i++) {
            const char **fields = samples->fields + i * samples->columns;
            group_of[i] = group;
            place_of[i] = place;
            fields[1] = text_format(memory, "%c", 'A' + (int)group);
            fields[0] = names[i] = text_format(memory, "%s%zu", fields[1], place + 1);
        }
    }
    *layout = (group_layout){groups, count, group_of, place_of, names};
    return STATUS_OK;
}

options layout_replace_option(arena *memory, const options *given, const char *name,
                              const char *written)
{
    const options own = {COPY(memory, option, given->items, given->count), given->count};
    option *set = &own.items[options_get(&own, name) - own.items];
    if (written) {
        set->written = value_scalar(memory, written, set->at);
        set->text = written;
        set->given = true;
    }
    return own;
}

status layout_design(arena *memory, const options *given, const char *default_formula,
                     simulation *prepared, problem *why)
{
    const option *written = options_get(given, "design");
    const design_request request = {
        .formula =
            written->given ? written->written : value_scalar(memory, default_formula, written->at),
        .test = options_get(given, "test")->written,
        .contrast = options_get(given, "contrast")->written,
        .baselines = options_get(given, "baseline")->written};
    return design_build(memory, &prepared->samples, request, &prepared->model, why);
}

bool layout_true_effect(const design *model, const double *log2_means, double *scratch,
                        double *log2fc)
{
    for (size_t j = 0; j < model->tested; j++) {
        scratch[j] = dot(design_tested_vector(model, j), log2_means, model->samples);
    }
    design_to_coefficients(model, scratch);
    *log2fc = 0;
    for (size_t j = 0; j < model->tested; j++) {
        /* Rounding makes an exact 0 or 1 of what the projection left nearly so. */
        const double effect = round(scratch[j] * 1e10) / 1e10;
        *log2fc = fabs(effect) > fabs(*log2fc) ? effect : *log2fc;
    }
    return *log2fc != 0;
}
