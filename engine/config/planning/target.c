#include "config/planning/target.h"

static const option_spec target_options[] = {
    {.name = "power", .type = OPTION_REAL, .fallback = "0.8", .least = 0.01, .most = 0.999},
    {.name = "fdr", .type = OPTION_REAL, .fallback = "0.05", .least = 1e-6, .most = 0.5},
    {0}};

status target_read(const plan_builder *builder)
{
    plan *loaded = builder->loaded;
    const value *written = value_get(loaded->tree, "target");
    if (!written) {
        return STATUS_OK;
    }
    options given;
    TRY(resolve_map(builder->memory, target_options, written, "target", "{power: 0.8, fdr: 0.05}",
                    &given, builder->why));
    loaded->target = (power_target){options_number(&given, "power"), options_number(&given, "fdr")};
    APPEND(builder->memory, double, loaded->thresholds, loaded->threshold_count,
           loaded->target.fdr);
    return STATUS_OK;
}

status target_expand_ladder(const plan_builder *builder, const value **written, bool *is_ladder)
{
    /* Close enough for interpolation to err by less than the simulation does. Two samples a
     * group leave no way to notice an outlier, so they are never advised unasked. */
    static const char *const rungs[] = {"3",  "4",  "5",  "7",  "10", "14",
                                        "20", "30", "45", "70", "100"};
    arena *memory = builder->memory;
    const value *sweep = value_get(*written, "sweep");
    const value *sizes = sweep ? value_get(sweep, "group_sizes") : NULL;
    *is_ladder = sizes && text_equal(sizes->text, "auto");
    if (!*is_ladder) {
        return STATUS_OK;
    }
    const origin at = sizes->at;
    if (builder->loaded->target.power == 0) {
        return BAD_INPUT(builder->why, at,
                         "'group_sizes: auto' needs a 'target', like {power: 0.8, fdr: 0.05}");
    }
    value *ladder = value_new(memory, VALUE_LIST, at);
    for (size_t i = 0; i < COUNT_OF(rungs); i++) {
        value *both = value_new(memory, VALUE_LIST, at);
        value_append(memory, both, NULL, value_scalar(memory, rungs[i], at));
        value_append(memory, both, NULL, value_scalar(memory, rungs[i], at));
        value_append(memory, ladder, NULL, both);
    }
    *written =
        value_with(memory, *written, value_scalar(memory, "sweep", at),
                   value_with(memory, sweep, value_scalar(memory, "group_sizes", at), ladder));
    return STATUS_OK;
}

/* A key of the user's own simulator may be called depth too. */
double scenario_depth(const scenario *setup)
{
    const option *depth = options_find(&setup->given, "depth");
    double factor = 0;
    return depth && depth->text && text_to_number(depth->text, &factor) && factor > 0 ? factor : 1;
}

static const char *name_curve(arena *memory, const scenario *setup)
{
    text name = text_start(memory);
    text_add(&name, setup->family);
    for (size_t i = 0; i < setup->swept->count; i++) {
        const value_entry axis = setup->swept->entries[i];
        if (!text_is_among(axis.key->text, (const char *const[]){"depth", "group_sizes", NULL})) {
            text_add_format(&name, "/%s=%s", axis.key->text, value_label(memory, axis.item));
        }
    }
    return name.chars;
}

curve_place scenario_place(arena *memory, const scenario *setup)
{
    curve_place place = {name_curve(memory, setup), setup->prepared.samples.rows / 2, true};
    const covariate *groups = setup->prepared.model.tested_factor;
    for (size_t i = 0; groups && i < groups->levels; i++) {
        const size_t size = groups->level_sizes[i];
        place.is_balanced &= size == groups->level_sizes[0];
        place.size = i == 0 || size < place.size ? size : place.size;
    }
    return place;
}
