#include "config/scenarios.h"

#include "config/own_keys.h"
#include "config/planning/cell_sweeps.h"
#include "config/planning/target.h"
#include "config/sweep.h"
#include "plugin/each_type.h"

/* All but the first cannot be swept. */
const char *const scenario_keys[] = {"filter",          "name",     "simulator",   "sweep",
                                     "replicates",      "methods",  "keep_counts", "map_samples",
                                     "keep_replicates", "optional", "source_code", "vary",
                                     "aside",           NULL};

/* Most sums of single cells are next to nothing, so by default they are filtered as in an analysis.
 * That is known only once the simulator is prepared. */
static status read_filter(const plan_builder *builder, scenario *setup)
{
    const value *filter = value_get(setup->written, "filter");
    const bool has_cells = setup->prepared.cells.are_dealt || setup->prepared.cells.all > 0;
    return filter_parse(
        builder->memory,
        filter ? filter
               : value_scalar(builder->memory, has_cells ? "expressed" : "none", setup->at),
        &setup->filter, builder->why);
}

static status read_scenario_keys(const plan_builder *builder, const value *written, scenario *setup)
{
    setup->replicates = builder->loaded->replicates;
    setup->seeks_precision =
        builder->loaded->precision.metric.kind && !value_get(written, "replicates");
    setup->keep_replicates = builder->loaded->keep_replicates;
    TRY(read_count_key(builder, written, "replicates", 1, &setup->replicates));
    TRY(read_count_key(builder, written, "keep_replicates", 0, &setup->keep_replicates));
    TRY(read_flag_key(builder, written, "map_samples", &setup->maps_samples));
    TRY(read_text_key(builder, written, "source_code", &setup->source_code));
    setup->keep_counts = value_get(written, "keep_counts");
    if (setup->keep_counts && setup->keep_counts->kind != VALUE_LIST) {
        return BAD_INPUT(builder->why, setup->keep_counts->at,
                         "keep_counts must be a list of genes");
    }
    setup->only_methods = value_get(written, "methods");
    TRY(read_flag_key(builder, written, "aside", &setup->is_aside));
    if (setup->only_methods && !text_equal(setup->only_methods->text, "first") &&
        (setup->only_methods->kind != VALUE_LIST || setup->only_methods->count == 0)) {
        return BAD_INPUT(
            builder->why, setup->only_methods->at,
            "a scenario's methods must be a list of the experiment's labels, or first");
    }
    return STATUS_OK;
}

/* Datasets from outside show their samples only when one is read, and may be few. */
static status survey_datasets(const plan_builder *builder, const value *written, scenario *setup)
{
    plan *loaded = builder->loaded;
    TRY(setup->source->survey(builder->memory, &setup->given, &loaded->inputs, builder->folder,
                              setup->stream_key, &setup->prepared, builder->why));
    TRY(read_filter(builder, setup));
    const size_t most = setup->prepared.most_replicates;
    if (most == 0 || setup->prepared.is_fixed) {
        return STATUS_OK;
    }
    const value *asked = value_get(written, "replicates");
    asked = asked ? asked : value_get(loaded->tree, "replicates");
    if (asked && setup->replicates > most) {
        return BAD_INPUT(
            builder->why, asked->at,
            "scenario '%s' has only %zu datasets, not %zu; give it its own 'replicates'",
            setup->name, most, setup->replicates);
    }
    setup->replicates = asked ? setup->replicates : most;
    setup->seeks_precision = false;
    return STATUS_OK;
}

static status read_options(const plan_builder *builder, const value *written, scenario *setup)
{
    setup->written = written;
    TRY(own_keys_resolve(builder->memory, setup->source->options, written, scenario_keys,
                         text_format(builder->memory, "simulator %s", setup->source->name),
                         &setup->given, builder->why));
    TRY(read_scenario_keys(builder, written, setup));
    return inputs_locate(&builder->loaded->inputs, builder->folder, &setup->given, builder->why);
}

status scenario_prepare(const plan_builder *builder, const value *written, scenario *setup)
{
    arena *memory = builder->memory;
    plan *loaded = builder->loaded;
    problem *why = builder->why;
    TRY(read_options(builder, written, setup));
    TRY(read_flag_key(builder, written, "optional", &setup->is_optional));
    TRY(simulation_prepare(memory, setup->source, &setup->given, &loaded->inputs, &setup->prepared,
                           why));
    setup->stream_key = scenario_stream_key(setup, loaded->seed);
    return read_filter(builder, setup);
}

status scenario_check_data(const plan_builder *builder, const scenario *setup)
{
    problem *why = builder->why;
    if (setup->prepared.log_scale && setup->filter.kind != FILTER_NONE) {
        return BAD_INPUT(why, setup->at, "a filter needs counts, but this table is on a log scale");
    }
    if (setup->prepared.next_type && (setup->keep_counts || setup->maps_samples)) {
        return BAD_INPUT(why, setup->at, "'keep_counts' and 'map_samples' take one 'cell_type'");
    }
    const double bytes = simulation_bytes(&setup->prepared, builder->loaded->inputs.wants_cells);
    return memory_can_hold(bytes)
               ? STATUS_OK
               : BAD_INPUT(why, setup->at,
                           "scenario '%s' needs %.0f GB a dataset, more than this machine has",
                           setup->name, bytes / 1e9);
}

/* One type that is too rare stops no other. Each cause is told once. */
static void leave_out_type(const plan_builder *builder, const char *name)
{
    plan *loaded = builder->loaded;
    const char *words =
        text_format(builder->memory, "left out a scenario of %s: %s", name, builder->why->message);
    if (text_find(words, loaded->notices, loaded->notice_count) == loaded->notice_count) {
        APPEND(builder->memory, const char *, loaded->notices, loaded->notice_count, words);
    }
}

static status add_setup(const plan_builder *builder, const value *written, scenario *setup)
{
    arena *memory = builder->memory;
    plan *loaded = builder->loaded;
    problem *why = builder->why;
    status prepared = scenario_prepare(builder, written, setup);
    if (setup->is_rung && setup->prepared.samples_per_subject > 1) {
        written = target_rung_in_samples(memory, written, setup->prepared.samples_per_subject);
        prepared = scenario_prepare(builder, written, setup);
    }
    if (prepared != STATUS_OK && (setup->is_optional || setup->is_rung) &&
        setup->prepared.is_beyond_table) {
        if (!setup->is_aside) {
            APPEND(memory, const char *, loaded->notices, loaded->notice_count,
                   text_format(memory, "left out %s: the table has too few samples", setup->name));
        }
        return STATUS_OK;
    }
    if (prepared == STATUS_BAD_INPUT && setup->is_of_each_type &&
        value_get(setup->swept, "cell_type")) {
        /* A bad option is no fault of the type. */
        TRY(read_options(builder, written, setup));
        leave_out_type(builder, value_get(setup->swept, "cell_type")->text);
        return STATUS_OK;
    }
    TRY(prepared);
    TRY(setup->source->survey ? survey_datasets(builder, written, setup) : STATUS_OK);
    TRY(scenario_check_data(builder, setup));
    if (setup->prepared.is_fixed) {
        const value *replicates = value_get(written, "replicates");
        if (replicates && setup->replicates > 1) {
            return BAD_INPUT(why, replicates->at,
                             "a table is one dataset, and has no 'replicates'; the simulators "
                             "resample and thinning draw many from one");
        }
        setup->replicates = 1;
        setup->seeks_precision = false;
    }
    for (size_t i = 0; i < loaded->scenario_count; i++) {
        if (text_equal(loaded->scenarios[i].name, setup->name)) {
            return BAD_INPUT(why, setup->at, "two scenarios are called '%s'", setup->name);
        }
    }
    APPEND(memory, scenario, loaded->scenarios, loaded->scenario_count, *setup);
    return STATUS_OK;
}

static status list_setups(const plan_builder *builder, const value *written, const scenario *common,
                          sweep_setup **setups, size_t *count)
{
    const sweep_rules rules = {.noun = "scenario",
                               .fixed_keys = scenario_keys + 1,
                               .most = MOST_SCENARIOS,
                               .earlier = builder->loaded->scenario_count};
    return sweep_expand(builder->memory, written, common->family, rules, setups, count,
                        builder->why);
}

/* The types are those that the scenario has apart from its sweep. */
static status spell_cell_sweeps(const plan_builder *builder, const scenario *common,
                                const value **written)
{
    if (!sweeps_each_type(*written) && !sweeps_usual_cells(*written)) {
        return STATUS_OK;
    }
    scenario probe = *common;
    cell_census found = {0};
    TRY(read_options(builder, space_entry(builder->memory, &probe.space, *written, NULL), &probe));
    if (probe.source->census) {
        TRY(probe.source->census(builder->memory, &probe.given, &builder->loaded->inputs, false,
                                 &found, builder->why));
    }
    return cell_sweeps_expand(builder->memory, found, written, builder->why);
}

/* A ladder has two groups, unless its first rung shows that the pilot has more. */
static status spell_ladder(const plan_builder *builder, const scenario *common,
                           const value **written)
{
    const value *of_two = *written;
    sweep_setup *setups = NULL;
    size_t count = 0;
    TRY(target_expand_ladder(builder, 2, &of_two));
    TRY(list_setups(builder, of_two, common, &setups, &count));
    scenario probe = *common;
    const status outcome = scenario_prepare(
        builder, space_entry(builder->memory, &probe.space, setups[0].settings, NULL), &probe);
    (void)outcome; /* any fault shows again in the rung itself */
    TRY(target_check_allocation(builder, &probe.prepared.pilot));
    return target_expand_ladder(
        builder, probe.prepared.pilot.groups > 2 ? probe.prepared.pilot.groups : 2, written);
}

static status expand_sweep(const plan_builder *builder, const value *written,
                           const scenario *common)
{
    sweep_setup *setups = NULL;
    size_t count = 0;
    TRY(list_setups(builder, written, common, &setups, &count));
    for (size_t i = 0; i < count; i++) {
        scenario setup = *common;
        setup.name = setups[i].name;
        setup.swept = setups[i].swept;
        setup.sweep_step = setups[i].step;
        TRY(add_setup(builder, space_entry(builder->memory, &setup.space, setups[i].settings, NULL),
                      &setup));
    }
    return STATUS_OK;
}

static status read_scenario(const plan_builder *builder, const value *written)
{
    const value *source = value_get(written, "simulator");
    if (!source) {
        return BAD_INPUT(builder->why, written->at,
                         "a scenario is a map with a 'simulator', such as gamma-poisson");
    }
    scenario common = {.at = written->at};
    TRY(catalogue_find_simulator(builder->memory, builder->offered, source, &common.source,
                                 builder->why));
    const value *name = value_get(written, "name");
    if (name) {
        TRY(check_name("name", name, builder->why));
    }
    common.name = common.family = name ? name->text : common.source->name;
    for (size_t i = 0; i < builder->loaded->scenario_count; i++) {
        if (text_equal(builder->loaded->scenarios[i].family, common.family)) {
            return BAD_INPUT(builder->why, written->at, "two scenarios are called '%s'",
                             common.family);
        }
    }
    TRY(space_read(builder->memory, written, common.source->options, scenario_keys + 1,
                   &common.space, builder->why));
    common.is_of_each_type = sweeps_each_type(written);
    TRY(spell_cell_sweeps(builder, &common, &written));
    common.is_rung = target_has_ladder(written);
    TRY(common.is_rung ? spell_ladder(builder, &common, &written) : STATUS_OK);
    return expand_sweep(builder, written, &common);
}

status scenarios_read(const plan_builder *builder, const value *written)
{
    if (written->kind != VALUE_LIST || written->count == 0) {
        return BAD_INPUT(builder->why, written->at,
                         "scenarios must be a list, each item starting with '- '");
    }
    for (size_t i = 0; i < written->count; i++) {
        TRY(read_scenario(builder, written->entries[i].item));
    }
    return builder->loaded->scenario_count > 0
               ? STATUS_OK
               : BAD_INPUT(builder->why, written->at, "no scenario can run: %s",
                           builder->loaded->notice_count ? builder->loaded->notices[0]
                                                         : "the table does not suit them");
}
