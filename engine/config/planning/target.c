#include "config/planning/target.h"

#include "config/replicate.h"
#include "config/sweep.h"
#include "numeric/order.h"

#include <gsl/gsl_statistics_double.h>

static const option_spec target_options[] = {
    {.name = "power", .type = OPTION_REAL, .fallback = "0.8", .least = 0.01, .most = 0.999},
    {.name = "fdr", .type = OPTION_REAL, .fallback = "0.05", .least = 1e-6, .most = 0.5},
    {.name = "allocation", .type = OPTION_REALS, .least = 0.01, .most = 100},
    {.name = "costs", .type = OPTION_MAP},
    {0}};

static const option_spec cost_options[] = {
    {.name = "sample", .type = OPTION_REAL, .fallback = "0", .most = 1e9},
    {.name = "million_reads", .type = OPTION_REAL, .fallback = "0", .most = 1e9},
    {.name = "cell", .type = OPTION_REAL, .fallback = "0", .most = 1e9},
    {0}};

static status read_costs(const plan_builder *builder, const value *written, power_target *target)
{
    options given;
    TRY(resolve_map(builder->memory, cost_options, written, "costs",
                    "{sample: 250, million_reads: 4}", &given, builder->why));
    target->has_costs = true;
    target->sample_cost = options_number(&given, "sample");
    target->million_reads_cost = options_number(&given, "million_reads");
    target->cell_cost = options_number(&given, "cell");
    return target->sample_cost + target->million_reads_cost + target->cell_cost > 0
               ? STATUS_OK
               : BAD_INPUT(builder->why, written->at,
                           "samples, reads or cells must have a cost, as in {sample: 250, "
                           "million_reads: 4}");
}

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
    const option *allocation = options_get(&given, "allocation");
    if (allocation->given && allocation->count < 2) {
        return BAD_INPUT(builder->why, allocation->at,
                         "allocation needs a number for each group, as in [1, 2]");
    }
    loaded->target = (power_target){.power = options_number(&given, "power"),
                                    .fdr = options_number(&given, "fdr"),
                                    .allocation = allocation->given ? allocation->numbers : NULL,
                                    .groups = allocation->count};
    APPEND(builder->memory, double, loaded->thresholds, loaded->threshold_count,
           loaded->target.fdr);
    const value *costs = value_get(written, "costs");
    return costs ? read_costs(builder, costs, &loaded->target) : STATUS_OK;
}

bool target_has_ladder(const value *written)
{
    return sweep_says(written, "group_sizes", "auto");
}

static void append_size(arena *memory, value *sizes, double size)
{
    value_append(memory, sizes, NULL,
                 value_scalar(memory, text_format(memory, "%.0f", size), sizes->at));
}

status target_expand_ladder(const plan_builder *builder, size_t groups, const value **written)
{
    /* Close enough for interpolation to err by less than the simulation does. Two samples a
     * group leave no way to notice an outlier, so they are never advised unasked. */
    static const double rungs[] = {3, 4, 5, 7, 10, 14, 20, 30, 45, 70, 100};
    arena *memory = builder->memory;
    const power_target *target = &builder->loaded->target;
    const value *sweep = value_get(*written, "sweep");
    const origin at = value_get(sweep, "group_sizes")->at;
    if (target->power == 0) {
        return BAD_INPUT(builder->why, at,
                         "'group_sizes: auto' needs a 'target', like {power: 0.8, fdr: 0.05}");
    }
    const double least =
        target->allocation ? gsl_stats_min(target->allocation, 1, target->groups) : 1;
    value *ladder = value_new(memory, VALUE_LIST, at);
    for (size_t i = 0; i < COUNT_OF(rungs); i++) {
        value *sizes = value_new(memory, VALUE_LIST, at);
        for (size_t group = 0; group < (target->allocation ? target->groups : groups); group++) {
            append_size(
                memory, sizes,
                round(rungs[i] * (target->allocation ? target->allocation[group] / least : 1)));
        }
        value_append(memory, ladder, NULL, sizes);
    }
    *written = sweep_with(memory, *written, "group_sizes", ladder);
    return STATUS_OK;
}

status target_check_allocation(const plan_builder *builder, const pilot_facts *pilot)
{
    const power_target *target = &builder->loaded->target;
    if (!target->allocation) {
        return STATUS_OK;
    }
    const origin at = value_get(value_get(builder->loaded->tree, "target"), "allocation")->at;
    if (pilot->crossed && target->groups != pilot->groups) {
        return BAD_INPUT(builder->why, at,
                         "allocation needs %zu numbers, one for each combination of %s",
                         pilot->groups, pilot->crossed);
    }
    return pilot->is_paired && !all_equal(target->allocation, target->groups)
               ? BAD_INPUT(builder->why, at,
                           "the samples are matched by %s, so the groups cannot be unequal",
                           pilot->block_column)
               : STATUS_OK;
}

const value *target_rung_in_samples(arena *memory, const value *written, size_t samples_per_subject)
{
    const value *subjects = value_get(written, "group_sizes");
    value *samples = value_new(memory, VALUE_LIST, subjects->at);
    for (size_t i = 0; i < subjects->count; i++) {
        double size = 0;
        ENSURE(text_to_number(subjects->entries[i].item->text, &size));
        append_size(memory, samples, size * (double)samples_per_subject);
    }
    return value_with(memory, written, value_scalar(memory, "group_sizes", subjects->at), samples);
}

static const char *name_curve(arena *memory, const scenario *setup)
{
    const bool sweeps_cells = value_get(setup->swept, "cells_per_sample") != NULL;
    const char *const axes[] = {sweeps_cells ? "cells_per_sample" : "depth", "group_sizes", NULL};
    text name = text_start(memory);
    text_add(&name, setup->family);
    for (size_t i = 0; i < setup->swept->count; i++) {
        const value_entry axis = setup->swept->entries[i];
        if (!text_is_among(axis.key->text, axes)) {
            text_add_format(&name, "/%s=%s", axis.key->text, value_label(memory, axis.item));
        }
    }
    return name.chars;
}

curve_place scenario_place(arena *memory, const scenario *setup)
{
    const simulation *prepared = &setup->prepared;
    const covariate *groups = prepared->model.conditions;
    const size_t unit = prepared->samples_per_subject ? prepared->samples_per_subject : 1;
    curve_place place = {.curve = name_curve(memory, setup),
                         .size = SIZE_MAX,
                         .groups = groups ? groups->levels : 2};
    text layout = text_start(memory);
    size_t largest = 0;
    for (size_t i = 0; i < place.groups; i++) {
        const size_t samples = groups ? groups->level_sizes[i] : prepared->samples.rows / 2;
        const size_t size = (samples + unit - 1) / unit;
        text_add_format(&layout, "%s%zu", i ? " v " : "", size);
        place.size = size < place.size ? size : place.size;
        largest = size > largest ? size : largest;
    }
    place.layout = layout.chars;
    place.is_balanced = largest == place.size;
    return place;
}

/* A scenario with no real table shows its reads only in a dataset. */
static status measure_reads(scenario *setup, problem *why)
{
    arena scratch = {0};
    supply source = {.memory = &scratch, .setup = setup};
    replicate_data drawn;
    const status outcome = replicate_draw(&scratch, &source, 1, &drawn, why);
    if (outcome == STATUS_OK) {
        const count_table *counts = &drawn.data.counts;
        const cell_facts *cells = &setup->prepared.cells;
        setup->prepared.pilot.reads = mean_of(counts_totals(&scratch, counts), counts->samples) *
                                      (cells->all > 0 ? cells->all / cells->of_type : 1) /
                                      scenario_depth(setup);
    }
    arena_free(&scratch);
    return outcome;
}

status target_measure_reads(const plan_builder *builder)
{
    const plan *loaded = builder->loaded;
    for (size_t i = 0; loaded->target.million_reads_cost > 0 && i < loaded->scenario_count; i++) {
        scenario *setup = &loaded->scenarios[i];
        const char *curve = name_curve(builder->memory, setup);
        for (const scenario *earlier = loaded->scenarios;
             earlier < setup && setup->prepared.pilot.reads == 0; earlier++) {
            if (text_equal(name_curve(builder->memory, earlier), curve)) {
                setup->prepared.pilot.reads = earlier->prepared.pilot.reads;
            }
        }
        TRY(setup->prepared.pilot.reads == 0 ? measure_reads(setup, builder->why) : STATUS_OK);
    }
    return STATUS_OK;
}
