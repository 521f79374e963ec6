#include "simulators/synthetic/sample_effects.h"

#include "base/stream.h"
#include "design/formula.h"
#include "numeric/distributions/draw.h"
#include "numeric/order.h"
#include "simulators/synthetic/feature_options.h"

#include <gsl/gsl_randist.h>

static bool has_term_with(const formula *parsed, const char *column)
{
    for (size_t i = 0; i < parsed->terms.count; i++) {
        for (size_t variable = 0; variable < parsed->variable_count; variable++) {
            if (term_has(parsed->terms.items[i], variable) &&
                text_equal_ignoring_case(parsed->variables[variable].column, column)) {
                return true;
            }
        }
    }
    return false;
}

status effects_read(arena *memory, const options *given, const sample_structure *structure,
                    const design *tested, effect_model *model, problem *why)
{
    TRY(feature_check_detail(given, "hidden_factors", "hidden_sd", why));
    TRY(feature_check_detail(given, "outlier_samples", "outlier_sd", why));
    formula *parsed = NEW(memory, formula, 1);
    TRY(formula_parse(memory, tested->formula, NOWHERE, parsed, why));
    *model = (effect_model){
        .samples = tested->samples,
        .structure = *structure,
        .hidden_sd = options_number(given, "hidden_sd"),
        .outlier_sd = options_number(given, "outlier_sd"),
        .is_modelled = {.blocks = has_term_with(parsed, structure->block_name),
                        .batches = has_term_with(parsed, "batch"),
                        .covariate = has_term_with(parsed, structure->covariate_name),
                        .subjects = has_term_with(parsed, "subject")}};
    if (model->hidden_sd > 0) {
        model->hidden_factors = feature_count(given, "hidden_factors", 2);
    }
    if (model->outlier_sd > 0) {
        model->outlier_samples = feature_count(given, "outlier_samples", 1);
    }
    if (model->outlier_samples > model->samples) {
        return BAD_INPUT(why, options_get(given, "outlier_samples")->at,
                         "outlier_samples is %zu, but there are only %zu samples",
                         model->outlier_samples, model->samples);
    }
    return STATUS_OK;
}

bool effects_add_noise(const effect_model *model)
{
    return model->hidden_factors > 0 || model->outlier_samples > 0 ||
           model->structure.subjects.sd > 0;
}

bool effects_exist(const effect_model *model)
{
    return effects_add_noise(model) || model->structure.batches.sd > 0 ||
           model->structure.covariate_sd > 0;
}

sample_draws effects_draw_samples(arena *memory, const effect_model *model, digest key)
{
    stream source;
    gsl_rng *random = stream_open(&source, key, "hidden factors", 0);
    double *scores = NEW(memory, double, model->hidden_factors * model->samples);
    for (size_t i = 0; i < model->hidden_factors * model->samples; i++) {
        scores[i] = gsl_ran_gaussian_ziggurat(random, 1);
    }
    size_t *outliers = all_positions(memory, model->samples);
    draw_without_replacement(stream_open(&source, key, "outlying samples", 0), outliers,
                             model->samples, model->outlier_samples);
    return (sample_draws){model, key, scores, outliers};
}

static void add_effect(gene_effects effects, size_t sample, double effect, bool is_modelled)
{
    effects.total[sample] += effect;
    effects.modelled[sample] += is_modelled ? effect : 0;
}

static void add_factor(gsl_rng *random, const sample_factor *factor, size_t samples,
                       bool is_modelled, gene_effects effects)
{
    for (size_t level = 0; level < factor->levels; level++) {
        effects.by_level[level] = gsl_ran_gaussian_ziggurat(random, factor->sd);
    }
    for (size_t i = 0; factor->levels > 0 && i < samples; i++) {
        add_effect(effects, i, effects.by_level[factor->level_of[i]], is_modelled);
    }
}

static void add_slope(double slope, const double *values, size_t samples, bool is_modelled,
                      gene_effects effects)
{
    for (size_t i = 0; i < samples; i++) {
        add_effect(effects, i, slope * values[i], is_modelled);
    }
}

gene_effects effects_new(arena *memory, const effect_model *model)
{
    /* There are no more subjects than samples, but some batches may be empty. */
    return (gene_effects){
        .total = NEW(memory, double, model->samples),
        .modelled = NEW(memory, double, model->samples),
        .by_level = NEW(memory, double, model->samples + model->structure.batches.levels)};
}

void effects_draw_gene(const sample_draws *draws, size_t gene, gene_effects effects)
{
    const effect_model *model = draws->model;
    const sample_structure *structure = &model->structure;
    const size_t samples = model->samples;
    for (size_t i = 0; i < samples; i++) {
        effects.total[i] = 0;
        effects.modelled[i] = 0;
    }
    stream source;
    gsl_rng *random = stream_open(&source, draws->key, "sample effects", gene);
    add_factor(random, &structure->batches, samples, model->is_modelled.batches, effects);
    add_factor(random, &structure->subjects, samples, model->is_modelled.subjects, effects);
    if (structure->covariate) {
        add_slope(gsl_ran_gaussian_ziggurat(random, structure->covariate_sd), structure->covariate,
                  samples, model->is_modelled.covariate, effects);
    }
    for (size_t factor = 0; factor < model->hidden_factors; factor++) {
        const double loading = gsl_ran_gaussian_ziggurat(
            random, model->hidden_sd / sqrt((double)model->hidden_factors));
        add_slope(loading, draws->scores + factor * samples, samples, false, effects);
    }
    for (size_t i = 0; i < model->outlier_samples; i++) {
        add_effect(effects, draws->outliers[i],
                   gsl_ran_gaussian_ziggurat(random, model->outlier_sd), false);
    }
}
