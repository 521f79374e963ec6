/* Blocks, batches and the covariate are given to units: a group's subjects if it has them, and
 * otherwise its samples. */
#include "simulators/synthetic/sample_structure.h"

#include "base/stream.h"
#include "design/formula.h"
#include "design/groups.h"
#include "numeric/order.h"
#include "simulators/synthetic/feature_options.h"

#include <gsl/gsl_randist.h>

typedef struct {
    const group_layout *layout;
    size_t size;    /* samples in a unit; a group's last unit may have fewer */
    size_t *counts; /* of units in each group */
    size_t *firsts; /* the units in all earlier groups */
    size_t total;
    size_t fewest; /* in any group */
    size_t most;
} unit_layout;

static size_t place_in_group(const unit_layout *units, size_t sample)
{
    return units->layout->place_of[sample] / units->size;
}

static size_t unit_of(const unit_layout *units, size_t sample)
{
    return units->firsts[units->layout->group_of[sample]] + place_in_group(units, sample);
}

static unit_layout find_units(arena *memory, const group_layout *layout, size_t size)
{
    unit_layout units = {.layout = layout,
                         .size = size,
                         .counts = NEW(memory, size_t, layout->groups),
                         .firsts = NEW(memory, size_t, layout->groups),
                         .fewest = layout->samples};
    for (size_t i = 0; i < layout->samples; i++) {
        units.counts[layout->group_of[i]] = place_in_group(&units, i) + 1;
    }
    for (size_t group = 0; group < layout->groups; group++) {
        const size_t count = units.counts[group];
        units.firsts[group] = units.total;
        units.total += count;
        units.fewest = count < units.fewest ? count : units.fewest;
        units.most = count > units.most ? count : units.most;
    }
    return units;
}

static void add_factor(arena *memory, sheet *samples, const char *name, const char *prefix,
                       const sample_factor *factor)
{
    const char **fields = sheet_add_column(memory, samples, name);
    for (size_t i = 0; i < samples->rows; i++) {
        fields[i * samples->columns] =
            text_format(memory, "%s%zu", prefix, factor->level_of[i] + 1);
    }
}

static status deal_blocks(arena *memory, const options *given, const unit_layout *units,
                          const pilot_structure *pilot, sample_factor *blocks, problem *why)
{
    const pilot_design *real = &pilot->design;
    const bool keeps_batches =
        real->block_column && !real->is_paired && real->blocks < units->fewest;
    const size_t levels =
        feature_count(given, "blocks", keeps_batches ? real->blocks : units->fewest);
    ENSURE(levels > 0);
    if (levels > units->most) {
        return BAD_INPUT(why, options_get(given, "blocks")->at,
                         "there are %zu blocks, but the largest group has only %zu %s", levels,
                         units->most, units->size > 1 ? "subjects" : "samples");
    }
    size_t *level_of = NEW(memory, size_t, units->layout->samples);
    for (size_t i = 0; i < units->layout->samples; i++) {
        level_of[i] = place_in_group(units, i) % levels;
    }
    const option *sd = options_get(given, "block_sd");
    *blocks = (sample_factor){levels, level_of, sd->given ? sd->number : pilot->effects.of_blocks};
    return STATUS_OK;
}

/* A share `confounding` of a group goes to its own batch, and the rest to all batches evenly. */
static sample_factor deal_batches(arena *memory, const options *given, const unit_layout *units)
{
    const size_t levels = feature_count(given, "batches", 2);
    const double confounding = options_number(given, "confounding");
    size_t *level_of = NEW(memory, size_t, units->layout->samples);
    for (size_t i = 0; i < units->layout->samples; i++) {
        const size_t group = units->layout->group_of[i];
        /* A unit on the border of two batches goes to the later, however the shares round. */
        const double position =
            ((double)place_in_group(units, i) + 0.5) / (double)units->counts[group] + 1e-9;
        double filled = 0;
        for (size_t batch = 0; batch < levels && filled < position; batch++) {
            level_of[i] = batch;
            filled += (1 - confounding) / (double)levels;
            filled += batch == group % levels ? confounding : 0;
        }
    }
    return (sample_factor){levels, level_of, options_number(given, "batch_sd")};
}

static sample_factor deal_subjects(arena *memory, const options *given, const unit_layout *units)
{
    size_t *level_of = NEW(memory, size_t, units->layout->samples);
    for (size_t i = 0; i < units->layout->samples; i++) {
        level_of[i] = unit_of(units, i);
    }
    return (sample_factor){units->total, level_of, options_number(given, "subject_sd")};
}

/* Normal values, made to have exactly the groups' means and a pooled sd of 1. */
static const double *draw_covariate(arena *memory, const unit_layout *units, double shift)
{
    const group_layout *layout = units->layout;
    double *deviations = NEW(memory, double, units->total);
    double squares = 0;
    for (size_t group = 0; group < layout->groups; group++) {
        stream source;
        gsl_rng *random = stream_open(&source, (digest){0}, "covariate", group);
        double *own = deviations + units->firsts[group];
        for (size_t i = 0; i < units->counts[group]; i++) {
            own[i] = gsl_ran_gaussian_ziggurat(random, 1);
        }
        const double mean = mean_of(own, units->counts[group]);
        for (size_t i = 0; i < units->counts[group]; i++) {
            own[i] -= mean;
            squares += own[i] * own[i];
        }
    }
    const double sd = squares > 0 ? sqrt(squares / (double)(units->total - layout->groups)) : 1;
    double *values = NEW(memory, double, layout->samples);
    for (size_t i = 0; i < layout->samples; i++) {
        const double exact =
            deviations[unit_of(units, i)] / sd + shift * (double)layout->group_of[i];
        /* As the sheet has it, so that the design spans the effects exactly. */
        values[i] = round(exact * 1e4) / 1e4;
    }
    return values;
}

/* The pilot's name for a column, unless it has none or another column has that name. */
static const char *column_name(const options *given, const char *real, const char *otherwise)
{
    const bool is_taken =
        !real || text_equal_ignoring_case(real, "group") ||
        text_equal_ignoring_case(real, "sample") ||
        (text_equal_ignoring_case(real, "batch") && options_get(given, "batch_sd")->given) ||
        (text_equal_ignoring_case(real, "subject") && options_get(given, "subject_sd")->given);
    return is_taken ? otherwise : real;
}

/* Each level of the outer factor gets subjects of its own. */
static sample_factor nest_blocks(arena *memory, const group_layout *layout, size_t inner_levels,
                                 sample_factor shared)
{
    size_t *level_of = NEW(memory, size_t, layout->samples);
    size_t levels = 0;
    for (size_t i = 0, first = 0; i < layout->samples; i++) {
        const bool starts_outer =
            layout->place_of[i] == 0 && layout->group_of[i] % inner_levels == 0;
        first = starts_outer ? levels : first;
        level_of[i] = first + layout->place_of[i];
        levels = level_of[i] < levels ? levels : level_of[i] + 1;
    }
    return (sample_factor){levels, level_of, shared.sd};
}

/* The groups are the combinations of the pilot's two factors. */
static status cross_groups(arena *memory, const options *given, const group_layout *layout,
                           const pilot_crossing *crossing, sample_structure *structure,
                           sheet *samples, problem *why)
{
    if (layout->groups != crossing_groups(crossing)) {
        return BAD_INPUT(
            why, options_get(given, "group_sizes")->at,
            "the interaction of %s and %s takes %zu group sizes, one for each combination",
            crossing->outer.name, crossing->inner.name, crossing_groups(crossing));
    }
    const covariate *factors[] = {&crossing->outer, &crossing->inner};
    const char *names[COUNT_OF(factors)];
    for (size_t k = 0; k < COUNT_OF(factors); k++) {
        const char *name =
            column_name(given, factors[k]->name, text_format(memory, "real_%s", factors[k]->name));
        const char **fields = sheet_add_column(memory, samples, name);
        for (size_t i = 0; i < samples->rows; i++) {
            const size_t group = layout->group_of[i];
            fields[i * samples->columns] =
                factors[k]->level_names[k == 0 ? group / crossing->inner.levels
                                               : group % crossing->inner.levels];
        }
        names[k] = text_format(memory, "factor(%s)", formula_quote(memory, name));
    }
    structure->are_blocks_nested = crossing->is_repeated;
    structure->crossed_terms = crossing->is_repeated
                                   ? text_format(memory, "%s / %s + %s + %s:%s", names[0],
                                                 formula_quote(memory, structure->block_name),
                                                 names[1], names[0], names[1])
                                   : text_format(memory, "%s * %s", names[0], names[1]);
    return STATUS_OK;
}

size_t structure_repeats(const options *given)
{
    return options_get(given, "subject_sd")->given
               ? feature_count(given, "samples_per_subject", DEFAULT_SAMPLES_PER_SUBJECT)
               : 0;
}

status structure_read(arena *memory, const options *given, const group_layout *layout,
                      const pilot_structure *pilot, sample_structure *structure, sheet *samples,
                      problem *why)
{
    const pilot_design *real = &pilot->design;
    TRY(real->block_column ? STATUS_OK : feature_check_detail(given, "blocks", "block_sd", why));
    TRY(feature_check_detail(given, "batches", "batch_sd", why));
    TRY(feature_check_detail(given, "confounding", "batch_sd", why));
    TRY(feature_check_detail(given, "covariate_shift", "covariate_sd", why));
    TRY(feature_check_detail(given, "samples_per_subject", "subject_sd", why));
    const size_t repeats = structure_repeats(given);
    const bool has_subjects = repeats > 0;
    const unit_layout units = find_units(memory, layout, has_subjects ? repeats : 1);
    const option *slopes = options_get(given, "covariate_sd");
    *structure = (sample_structure){
        .covariate_sd = slopes->given ? slopes->number : pilot->effects.of_covariate,
        .block_name = column_name(given, real->block_column, "block"),
        .covariate_name = column_name(given, real->covariate_column, "covariate")};
    if (crossing_groups(&pilot->crossing) > 0) {
        TRY(cross_groups(memory, given, layout, &pilot->crossing, structure, samples, why));
    }
    if (options_get(given, "block_sd")->given || real->block_column) {
        TRY(deal_blocks(memory, given, &units, pilot, &structure->blocks, why));
        if (structure->are_blocks_nested) {
            structure->blocks =
                nest_blocks(memory, layout, pilot->crossing.inner.levels, structure->blocks);
        }
        add_factor(memory, samples, structure->block_name, "b", &structure->blocks);
    }
    if (options_get(given, "batch_sd")->given) {
        structure->batches = deal_batches(memory, given, &units);
        add_factor(memory, samples, "batch", "batch", &structure->batches);
    }
    if (slopes->given || real->covariate_column) {
        structure->covariate =
            draw_covariate(memory, &units, options_number(given, "covariate_shift"));
        const char **fields = sheet_add_column(memory, samples, structure->covariate_name);
        for (size_t i = 0; i < samples->rows; i++) {
            fields[i * samples->columns] = text_format(memory, "%.4f", structure->covariate[i]);
        }
    }
    if (has_subjects) {
        structure->subjects = deal_subjects(memory, given, &units);
        add_factor(memory, samples, "subject", "s", &structure->subjects);
    }
    return STATUS_OK;
}

/* Whether each block lies in one batch, so that the blocks' effects include the batches'. */
static bool blocks_absorb_batches(arena *memory, const sample_structure *structure, size_t samples)
{
    const sample_factor *blocks = &structure->blocks;
    if (blocks->levels == 0) {
        return false;
    }
    const grouping by_block = grouping_new(memory, samples, blocks->levels, blocks->level_of);
    return grouping_is_within(&by_block, structure->batches.level_of);
}

const char *structure_formula(arena *memory, const sample_structure *structure,
                              const group_layout *layout)
{
    if (layout->groups < 2) {
        return "~ 1";
    }
    const bool needs_batch =
        structure->batches.levels > 0 && !blocks_absorb_batches(memory, structure, layout->samples);
    const char *blocks = text_format(memory, "%s + ", formula_quote(memory, structure->block_name));
    const char *slope =
        text_format(memory, "numeric(%s) + ", formula_quote(memory, structure->covariate_name));
    return text_format(memory, "~ %s%s%s%s",
                       structure->blocks.levels > 0 && !structure->are_blocks_nested ? blocks : "",
                       needs_batch ? "batch + " : "", structure->covariate ? slope : "",
                       structure->crossed_terms ? structure->crossed_terms : "group");
}
