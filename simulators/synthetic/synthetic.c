#include "simulators/synthetic/synthetic.h"

#include "simulators/common/changes.h"
#include "simulators/learned/depth.h"
#include "simulators/synthetic/synthetic_account.h"
#include "simulators/synthetic/synthetic_model.h"

status synthetic_parameter(arena *memory, const options *given, parameter_range range,
                           per_group *parsed, problem *why)
{
    const option *set = options_get(given, range.name);
    *parsed = NULL;
    if (!set->text) {
        return STATUS_OK;
    }
    const option *sizes = options_get(given, "group_sizes");
    const size_t groups = sizes->given ? sizes->count : 2;
    const value *written = set->written;
    distribution *laws = NEW(memory, distribution, groups + written->count);
    for (size_t i = 0; i < (written->count ? written->count : groups); i++) {
        TRY(distribution_parse(memory, written->count ? written->entries[i].item : written, range,
                               &laws[i], why));
    }
    if (written->count && written->count != groups) {
        return BAD_INPUT(
            why, set->at,
            "%s has %zu values for %zu groups; to try each in turn, put it under 'sweep'",
            range.name, written->count, groups);
    }
    *parsed = laws;
    return STATUS_OK;
}

status synthetic_mean_and_dispersion(arena *memory, const options *given, law_spec *laws,
                                     problem *why)
{
    TRY(options_refuse_both(given, "dispersion", "phi", why));
    TRY(options_refuse_both(given, "preset", "counts", why));
    laws->preset = preset_read(memory, given);
    laws->phi_ratio =
        options_has_given(given, "phi_ratio") ? options_get(given, "phi_ratio") : NULL;
    TRY(synthetic_parameter(memory, given, (parameter_range){"mean", 0, HUGE_VAL}, &laws->mean,
                            why));
    TRY(synthetic_parameter(memory, given, (parameter_range){"phi", 0, HUGE_VAL}, &laws->phi, why));
    return synthetic_parameter(memory, given, (parameter_range){"dispersion", 1, HUGE_VAL},
                               &laws->dispersion, why);
}

static status read_real_genes(const options *given, input_cache *inputs, synthetic_model *model,
                              problem *why)
{
    const option *counts = options_get(given, "counts");
    if (!counts->given) {
        TRY(real_cells_refuse_options(given, why));
        TRY(model->laws.has_cells
                ? STATUS_OK
                : cell_types_choose(inputs->memory, given, &(cell_census){0}, why));
        const bool is_stray = options_get(given, "samples")->given ||
                              options_get(given, "within")->given ||
                              options_get(given, "independent_samples")->given ||
                              options_get(given, "group_column")->given;
        return is_stray ? BAD_INPUT(why, counts->at,
                                    "'samples', 'within', 'independent_samples' and 'group_column' "
                                    "need 'counts'")
                        : STATUS_OK;
    }
    TRY(real_table_read(given, inputs, &model->table, why));
    TRY_AT(why, counts->at,
           real_table_fit(model->table, model->laws.fits_shape, inputs, &model->real, why));
    return STATUS_OK;
}

static status forget_groups(arena *memory, group_layout *layout, simulation *prepared, problem *why)
{
    prepared->samples = sheet_new(memory, layout->samples, (const char *const[]){"sample"}, 1);
    for (size_t i = 0; i < layout->samples; i++) {
        prepared->samples.fields[i] = text_format(memory, "S%zu", i + 1);
    }
    layout->sample_names = prepared->samples.fields;
    const design_request nothing = {.formula = value_scalar(memory, "~ 1", NOWHERE)};
    return design_build(memory, &prepared->samples, nothing, &prepared->model, why);
}

/* As many of the simulated genes as of the real ones may be made DE, in proportion. */
static status find_candidates(arena *memory, const options *given, size_t genes,
                              synthetic_model *model, problem *why)
{
    const real_genes *real = model->real;
    size_t *rows = NULL;
    size_t count = 0;
    TRY(real_table_de_pool(memory, model->table, given, &rows, &count, why));
    bool *is_candidate = NEW(memory, bool, model->table->levelled->genes);
    for (size_t i = 0; i < count; i++) {
        is_candidate[rows[i]] = true;
    }
    size_t *order = NEW(memory, size_t, real->count);
    model->first_candidate = real->count - count;
    size_t next_other = 0;
    size_t next_candidate = model->first_candidate;
    for (size_t gene = 0; gene < real->count; gene++) {
        order[is_candidate[real->rows[gene]] ? next_candidate++ : next_other++] = gene;
    }
    model->real_order = order;
    model->candidates = (size_t)round((double)count / (double)real->count * (double)genes);
    return STATUS_OK;
}

static status take_from_table(arena *memory, const options *given, synthetic_model *model,
                              simulation *prepared, problem *why)
{
    const bool has_real_means = model->real && !model->laws.mean;
    const option *least = model->laws.has_real_effects ? NULL : de_pool_option(given);
    if (least && least->given && !has_real_means) {
        return BAD_INPUT(why, least->at, "'%s' needs the means of a real table", least->spec->name);
    }
    if (!model->real) {
        return STATUS_OK;
    }
    prepared->real = model->table->levelled;
    prepared->genes = prepared->genes ? prepared->genes : model->laws.default_genes;
    prepared->genes = prepared->genes ? prepared->genes : model->real->count;
    prepared->pilot = real_table_facts(memory, model->table);
    const pilot_crossing *crossing = &model->table->crossing;
    prepared->pilot.groups = model->table->noise.conditions.groups;
    const covariate *conditions = model->table->tested ? model->table->tested->tested_factor : NULL;
    if (crossing->is_repeated) {
        prepared->pilot.unit = text_format(memory, "subjects of each %s, each sampled at every %s",
                                           crossing->outer.name, crossing->inner.name);
    } else if (conditions && crossing_groups(crossing) == 0) {
        prepared->pilot.conditions =
            text_join(memory, conditions->level_names, conditions->levels, " v ");
    }
    if (crossing_groups(crossing) > 0) {
        prepared->pilot.groups = crossing_groups(crossing);
        prepared->pilot.crossed =
            text_format(memory, "%s and %s", crossing->outer.name, crossing->inner.name);
    }
    if (model->laws.phi || model->laws.dispersion) {
        prepared->pilot.residual_df = 0;
    }
    return has_real_means && !model->laws.has_real_effects
               ? find_candidates(memory, given, prepared->genes, model, why)
               : STATUS_OK;
}

static status take_real_effects(arena *memory, const options *given, input_cache *inputs,
                                synthetic_model *model, simulation *prepared, problem *why)
{
    TRY(read_real_genes(given, inputs, model, why));
    TRY(take_from_table(memory, given, model, prepared, why));
    const option *sizes = options_get(given, "group_sizes");
    prepared->is_beyond_table = prepared->pilot.groups != 2 || (sizes->given && sizes->count != 2);
    if (prepared->is_beyond_table) {
        return BAD_INPUT(why, options_get(given, "counts")->at,
                         "a table's own effects take two conditions and two groups");
    }
    ENSURE(model->table);
    model->real_changes = real_table_effects(model->table, model->real, inputs);
    /* The real table has the changes that the levelled one lacks. */
    prepared->real = &model->table->source->counts;
    prepared->changes =
        "Each gene's log2 fold change was drawn from its posterior given the table's two "
        "conditions, under a prior fitted to all genes (Stephens 2017).";
    return STATUS_OK;
}

static status count_genes(arena *memory, const options *given, input_cache *inputs,
                          synthetic_model *model, simulation *prepared, problem *why)
{
    const option *de_genes = options_get(given, "de_genes");
    double de_count = de_genes->text ? de_genes->number : (double)model->laws.default_de_genes;
    prepared->genes = options_size(given, "genes");
    if (!model->laws.own.draw_law) {
        TRY(read_real_genes(given, inputs, model, why));
        TRY(take_from_table(memory, given, model, prepared, why));
        const option *share = options_get(given, "de_share");
        TRY(options_refuse_both(given, "de_genes", "de_share", why));
        const size_t pool = model->candidates > 0 ? model->candidates : prepared->genes;
        de_count = share->given ? round(share->number * (double)pool) : de_count;
    }
    model->de_genes = (size_t)de_count;
    model->up_genes = (size_t)round(de_count * options_number(given, "up_share"));
    if (model->candidates > 0 && model->candidates < model->de_genes) {
        model->candidates = model->de_genes;
    }
    return STATUS_OK;
}

static double library_sd_of(const options *given, const law_spec *laws)
{
    const option *set = options_get(given, "library_sd");
    if (set->text) {
        return set->number;
    }
    return laws->preset ? laws->preset->library_sd : NOT_AVAILABLE;
}

/* The written design is in the pilot's columns, so the simulated samples get the default one. */
static status build_design_like_pilot(arena *memory, const options *given, const char *formula,
                                      simulation *prepared, problem *why)
{
    const options own = layout_replace_option(memory, given, "design", formula);
    TRY(layout_design(memory, &own, formula, prepared, why));
    prepared->is_beyond_table = design_residual_df(&prepared->model) == 0;
    return prepared->is_beyond_table
               ? BAD_INPUT(why, options_get(given, "group_sizes")->at,
                           "these groups are too small for the design, which has as many "
                           "coefficients as there are samples")
               : STATUS_OK;
}

/* The sheet's further columns, the design and the samples' effects. */
static status read_samples(arena *memory, const options *given, synthetic_model *model,
                           simulation *prepared, problem *why)
{
    static const char *const in_sheet[] = {"block_sd", "batch_sd", "covariate_sd", "subject_sd"};
    for (size_t i = 0; model->laws.groups_vary_by_gene && i < COUNT_OF(in_sheet); i++) {
        const option *set = options_get(given, in_sheet[i]);
        if (set->given) {
            return BAD_INPUT(why, set->at, "'%s' needs groups that all genes share", in_sheet[i]);
        }
    }
    const real_table *table = model->table;
    const pilot_structure pilot =
        table ? (pilot_structure){table->own_design, table->effects, table->crossing}
              : (pilot_structure){0};
    sample_structure structure;
    prepared->samples_per_subject = structure_repeats(given);
    TRY(structure_read(memory, given, &model->layout, &pilot, &structure, &prepared->samples, why));
    const char *formula = structure_formula(memory, &structure, &model->layout);
    if (pilot.design.group_column) {
        TRY(build_design_like_pilot(memory, given, formula, prepared, why));
    } else {
        TRY(layout_design(memory, given, formula, prepared, why));
    }
    model->tested = prepared->model;
    return effects_read(memory, given, &structure, &model->tested, &model->effects, why);
}

/* synthetic_account speaks of the options, and this adds what was taken from the pilot. */
static const char *describe(arena *memory, const options *given, const synthetic_model *model,
                            const char *changes)
{
    const sample_structure *structure = &model->effects.structure;
    synthetic_model of_options = *model;
    text more = text_start(memory);
    if (structure->blocks.levels > 0 && !options_get(given, "block_sd")->given) {
        of_options.effects.structure.blocks = (sample_factor){0};
        text_add_format(&more,
                        " As in the table, the groups were matched by %s, whose log2 effects had "
                        "a standard deviation of %.2f.",
                        structure->block_name, structure->blocks.sd);
    }
    if (structure->covariate && !options_get(given, "covariate_sd")->given) {
        of_options.effects.structure.covariate = NULL;
        text_add_format(&more,
                        " As in the table, the genes' log2 slopes on the standardised covariate %s "
                        "had a standard deviation of %.2f.",
                        structure->covariate_name, structure->covariate_sd);
    }
    for (size_t group = 0; model->noise_ratios && group < model->layout.groups; group++) {
        text_add_format(&more, "%s%g%s",
                        group ? ", "
                              : " As in the table's conditions, the groups' dispersions were ",
                        model->noise_ratios[group],
                        group + 1 < model->layout.groups ? "" : " times the pooled ones.");
    }
    if (model->cells) {
        text_add(&more, cell_model_account(memory, given, model->cells));
    }
    return text_format(memory, "%s%s %s%s", synthetic_account(memory, given, &of_options),
                       more.chars, changes, depth_account(given));
}

static status read_changes(arena *memory, const options *given, synthetic_model *model,
                           simulation *prepared, problem *why)
{
    const option *de_genes = options_get(given, "de_genes");
    if (model->de_genes > prepared->genes) {
        return BAD_INPUT(why, de_genes->at, "de_genes is %zu, but there are only %zu genes",
                         model->de_genes, prepared->genes);
    }
    if (model->de_genes > 0 && model->layout.groups < 2) {
        return BAD_INPUT(why, de_genes->at, "de_genes needs at least two groups");
    }
    const distribution *fold_change = model->laws.own.draw_law ? NULL : &model->fold_change;
    if (fold_change) {
        TRY(distribution_parse(memory, options_get(given, "fold_change")->written,
                               (parameter_range){"fold_change", 1, HUGE_VAL}, &model->fold_change,
                               why));
        prepared->effect = effect_in_words(memory, given, fold_change);
    }
    prepared->changes = model->de_genes == 0
                            ? "No gene was differentially expressed."
                            : changes_in_words(memory, given, fold_change, model->candidates > 0);
    return STATUS_OK;
}

status synthetic_prepare(arena *memory, const options *given, input_cache *inputs, law_spec laws,
                         simulation *prepared, problem *why)
{
    synthetic_model *model = NEW(memory, synthetic_model, 1);
    *model = (synthetic_model){.laws = laws,
                               .library_sd = library_sd_of(given, &laws),
                               .depth = options_number(given, "depth"),
                               .outliers_high = options_number(given, "outliers_high"),
                               .outliers_low = options_number(given, "outliers_low")};
    *prepared = (simulation){.state = model};
    TRY(laws.has_real_effects ? take_real_effects(memory, given, inputs, model, prepared, why)
                              : count_genes(memory, given, inputs, model, prepared, why));
    if (laws.has_cells) {
        TRY(cell_model_prepare(memory, given, inputs, model->table ? model->table->source : NULL,
                               laws.preset, prepared, &model->cells, why));
    }
    TRY(layout_groups(memory, given, &model->layout, &prepared->samples, why));
    TRY(laws.has_real_effects ? STATUS_OK : read_changes(memory, given, model, prepared, why));
    TRY(read_samples(memory, given, model, prepared, why));
    if (prepared->pilot.residual_df > 0 &&
        model->layout.groups == model->table->noise.conditions.groups) {
        model->noise_ratios = model->table->noise_ratios;
    }
    prepared->account = describe(memory, given, model, prepared->changes);
    return laws.groups_vary_by_gene ? forget_groups(memory, &model->layout, prepared, why)
                                    : STATUS_OK;
}
