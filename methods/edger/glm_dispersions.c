#include "methods/edger/glm_dispersions.h"

#include "design/covariate.h"
#include "methods/common/means.h"
#include "methods/common/refusal.h"
#include "numeric/order.h"
#include "stats/dispersion/common_dispersion.h"
#include "stats/dispersion/dispersion.h"
#include "stats/glm/abundance.h"

#include <string.h>

typedef enum {
    DISPERSION_COMMON,
    DISPERSION_TRENDED,
    DISPERSION_TAGWISE
} dispersion_kind;

/* The samples that dispersions come from, and their model. */
typedef struct {
    size_t *samples;
    design model;
    const char *note; /* NULL if they are the test's own */
} dispersion_source;

static status select_samples(arena *memory, const option *from, const sheet *samples, size_t *rows,
                             size_t *count, problem *why)
{
    const char *equals = strchr(from->text, '=');
    if (!equals) {
        return BAD_INPUT(why, from->at,
                         "dispersion_from must be COLUMN=LEVEL, as in tissue=normal");
    }
    const char *column = text_format(memory, "%.*s", (int)(equals - from->text), from->text);
    return covariate_keep_level(memory, samples, column, equals + 1, from->at, rows, count, why);
}

/* Unless told, a subset keeps what it can of the design, or else counts as replicates. */
static status find_source(arena *memory, const options *given, const workspace *layout,
                          dispersion_source *source, problem *why)
{
    const option *from = options_get(given, "dispersion_from");
    const option *formula = options_get(given, "dispersion_design");
    size_t count = layout->model->samples;
    *source = (dispersion_source){.samples = all_positions(memory, count), .model = *layout->model};
    if (from->given) {
        TRY(select_samples(memory, from, layout->samples, source->samples, &count, why));
        source->model =
            design_part(memory, layout->model, layout->model->columns, source->samples, count);
        if (design_residual_df(&source->model) == 0) {
            source->model = design_part(memory, layout->model, 1, source->samples, count);
        }
    }
    if (formula->given) {
        const sheet subset = sheet_select(memory, layout->samples, source->samples, count);
        TRY(design_build(memory, &subset, (design_request){.formula = formula->written},
                         &source->model, why));
    }
    if (from->given || formula->given) {
        source->note = text_format(
            memory, "dispersions come from %zu samples%s, with %zu residual degrees of freedom",
            count, source->model.columns == 1 ? " taken as replicates" : "",
            design_residual_df(&source->model));
    }
    return STATUS_OK;
}

status glm_dispersions_validate(arena *memory, const options *given, const workspace *layout,
                                problem *why)
{
    dispersion_source source;
    TRY(find_source(memory, given, layout, &source, why));
    if (source.note && design_residual_df(&source.model) == 0) {
        return BAD_INPUT(why, NOWHERE, "the %s, so they cannot be estimated", source.note);
    }
    TRY(method_require_residual_df(
        &source.model,
        ", or take dispersions from some samples, as in dispersion_from=tissue=normal", why));
    const dispersion_kind kind = (dispersion_kind)options_size(given, "dispersion");
    const option *estimator = options_get(given, "estimator");
    if (estimator->number != (double)ESTIMATOR_COX_REID && kind != DISPERSION_COMMON) {
        return BAD_INPUT(why, estimator->at, "the %s estimator needs dispersion=common",
                         estimator->text);
    }
    if (estimator->number == (double)ESTIMATOR_CONDITIONAL &&
        source.model.blocked.patterns != source.model.columns) {
        return BAD_INPUT(why, estimator->at,
                         "the conditional estimator needs a one-way layout, which '%s' is not",
                         source.model.formula);
    }
    if (kind != DISPERSION_TAGWISE) {
        TRY(method_refuse_option(given, "prior_df", "without dispersion=tagwise", why));
    }
    if (kind == DISPERSION_COMMON) {
        TRY(method_refuse_option(given, "trend", "with dispersion=common", why));
    }
    return STATUS_OK;
}

static glm_data data_of_source(arena *memory, const glm_data *all, const dispersion_source *source)
{
    const size_t count = source->model.samples;
    glm_data data = {all->counts, all->scaled, COPY(memory, design, &source->model, 1)};
    if (count < all->counts->samples) {
        const count_table counts =
            counts_select_samples(memory, all->counts, source->samples, count);
        const scaling scaled =
            scaling_select_samples(memory, all->scaled, all->counts, source->samples, count);
        data.counts = COPY(memory, count_table, &counts, 1);
        data.scaled = COPY(memory, scaling, &scaled, 1);
    }
    return data;
}

/* All that a model of the dispersions depends on, besides the dataset. */
typedef struct {
    normalization scaled_by;
    trend_kind trend;
    const char *from; /* these two options are empty where not given */
    const char *formula;
} model_key;

static bool same_model(model_key first, model_key second)
{
    return first.scaled_by == second.scaled_by && first.trend == second.trend &&
           text_equal(first.from, second.from) && text_equal(first.formula, second.formula);
}

DEFINE_SHARED_WORK(dispersion_models, model_key, same_model, dispersion_model);

/* Methods that differ only in the prior's weight, or in the test, share this. */
static const dispersion_model *fit_once(const method_call *call, const glm_data *all,
                                        const dispersion_source *source)
{
    workspace *shared = call->shared;
    const option *trend = options_get(call->options, "trend");
    const option *from = options_get(call->options, "dispersion_from");
    const option *formula = options_get(call->options, "dispersion_design");
    const model_key key = {.scaled_by = all->scaled->kind,
                           .trend = (trend_kind)trend->number,
                           .from = from->given ? from->text : "",
                           .formula = formula->given ? formula->text : ""};
    const dispersion_model *kept = dispersion_models_find(shared, key);
    if (!kept) {
        const glm_data data = data_of_source(shared->memory, all, source);
        const dispersion_model fitted = dispersion_model_fit(shared->memory, &data, key.trend);
        kept = COPY(shared->memory, dispersion_model, &fitted, 1);
        dispersion_models_keep(shared, key, kept);
    }
    return kept;
}

status glm_dispersions_estimate(const method_call *call, gene_results *results,
                                dispersed_genes *genes, problem *why)
{
    arena *memory = call->memory;
    workspace *shared = call->shared;
    *genes = (dispersed_genes){.data = {.counts = &shared->counts, .model = shared->model}};
    dispersion_source source;
    TRY(method_scale_genes(call, normalization_for_offsets(call->options), &genes->data.scaled,
                           results, why));
    TRY(find_source(shared->memory, call->options, shared, &source, why));
    if (source.note) {
        method_note(call, source.note);
    }

    const dispersion_kind kind = (dispersion_kind)options_size(call->options, "dispersion");
    dispersion_model fitted = {0};
    if (kind == DISPERSION_COMMON) {
        const glm_data data = data_of_source(memory, &genes->data, &source);
        fitted.common = common_dispersion(
            &data, (dispersion_estimator)options_size(call->options, "estimator"));
    } else {
        fitted = *fit_once(call, &genes->data, &source);
    }
    const double *dispersions = fitted.trended;
    if (kind == DISPERSION_TAGWISE) {
        const double prior_df = options_number(call->options, "prior_df");
        dispersions = dispersion_per_gene(
            memory, &fitted, isnan(prior_df) ? dispersion_prior_df(&fitted) : prior_df);
    }
    if (!fitted.abundance || source.note) {
        fitted.abundance =
            average_log_cpm(memory, &shared->counts, genes->data.scaled, fitted.common);
    }
    genes->abundance = results_add_copy(memory, results, "abundance", fitted.abundance, 0);
    genes->dispersions =
        results_add_copy(memory, results, "dispersion", dispersions, fitted.common);
    results_add_copy(memory, results, "trended_dispersion", fitted.trended, NOT_AVAILABLE);
    results_add_copy(memory, results, "common_dispersion", NULL, fitted.common);
    return STATUS_OK;
}
