#include "simulators/synthetic_model.h"

#include "stats/conditional.h"
#include "stats/pt_genes.h"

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

/* Fits the genes that have any reads, as one group, at a common library size. */
static status fit_real_genes(arena *memory, const study *source, real_genes *real, problem *why)
{
    workspace shared = {.memory = memory, .counts = source->counts};
    const count_table *adjusted = NULL;
    TRY(adjusted_counts_of(&shared, NORMALIZATION_TMM, &adjusted, why));
    const grouping all = grouping_new(memory, adjusted->samples, 1, NULL);
    pt_fit *fits = pt_fit_genes(memory, adjusted, &all);
    *real = (real_genes){.genes = fits};
    for (size_t gene = 0; gene < adjusted->genes; gene++) {
        if (fits[gene].mean > 0 && fits[gene].converged) {
            fits[real->count++] = fits[gene];
        }
    }
    return real->count > 0 && adjusted->samples > 1
               ? STATUS_OK
               : BAD_INPUT(why, NOWHERE, "a fit needs two samples, and a gene with reads");
}

static status read_real_genes(const options *given, input_cache *inputs, const real_genes **real,
                              problem *why)
{
    const option *counts = options_get(given, "counts");
    if (!counts->given) {
        const bool is_stray =
            options_get(given, "samples")->given || options_get(given, "within")->given;
        return is_stray ? BAD_INPUT(why, counts->at, "'samples' and 'within' need 'counts'")
                        : STATUS_OK;
    }
    const study *source = NULL;
    TRY(source_read(given, false, inputs, &source, why));
    const char *key = text_format(inputs->memory, "fits %p", (const void *)source);
    *real = workspace_find(&inputs->derived, key);
    if (!*real) {
        real_genes *fitted = NEW(inputs->memory, real_genes, 1);
        TRY_AT(why, counts->at, fit_real_genes(inputs->memory, source, fitted, why));
        workspace_keep(&inputs->derived, key, fitted);
        *real = fitted;
    }
    return STATUS_OK;
}

static status forget_groups(arena *memory, group_layout *layout, simulation *prepared, problem *why)
{
    prepared->samples = sheet_new(memory, layout->samples, (const char *const[]){"sample"}, 1);
    for (size_t i = 0; i < layout->samples; i++) {
        prepared->samples.cells[i] = text_format(memory, "S%zu", i + 1);
    }
    layout->sample_names = prepared->samples.cells;
    const design_request nothing = {.formula = value_scalar(memory, "~ 1", NOWHERE)};
    return design_build(memory, &prepared->samples, nothing, &prepared->model, why);
}

status synthetic_prepare(arena *memory, const options *given, input_cache *inputs, law_spec laws,
                         simulation *prepared, problem *why)
{
    synthetic_model *model = NEW(memory, synthetic_model, 1);
    const option *de_genes = options_get(given, "de_genes");
    const double de_count = de_genes->text ? de_genes->number : (double)laws.default_de_genes;
    *model =
        (synthetic_model){.laws = laws,
                          .de_genes = (size_t)de_count,
                          .up_genes = (size_t)round(de_count * options_number(given, "up_share")),
                          .library_sd = options_number(given, "library_sd"),
                          .block_sd = options_number(given, "block_sd"),
                          .outliers_high = options_number(given, "outliers_high"),
                          .outliers_low = options_number(given, "outliers_low")};
    *prepared = (simulation){.state = model, .genes = options_size(given, "genes")};
    const bool blocked = options_get(given, "block_sd")->given;
    TRY(layout_groups(memory, given, blocked, &model->layout, &prepared->samples, why));
    if (model->de_genes > prepared->genes) {
        return BAD_INPUT(why, de_genes->at, "de_genes is %zu, but there are only %zu genes",
                         model->de_genes, prepared->genes);
    }
    if (model->de_genes > 0 && model->layout.groups < 2) {
        return BAD_INPUT(why, de_genes->at, "de_genes needs at least two groups");
    }
    if (!laws.own.draw_law) {
        TRY(distribution_parse(memory, options_get(given, "fold_change")->written,
                               (parameter_range){"fold_change", 1, HUGE_VAL}, &model->fold_change,
                               why));
        TRY(read_real_genes(given, inputs, &model->real, why));
    }
    const char *formula = model->layout.groups < 2 ? "~ 1"
                          : blocked                ? "~ block + group"
                                                   : "~ group";
    TRY(layout_design(memory, given, formula, prepared, why));
    model->tested = prepared->model;
    if (laws.groups_vary_by_gene && blocked) {
        return BAD_INPUT(why, options_get(given, "block_sd")->at,
                         "blocks need groups that all genes share");
    }
    return laws.groups_vary_by_gene ? forget_groups(memory, &model->layout, prepared, why)
                                    : STATUS_OK;
}
