#include "methods/registry.h"

#include "methods/common/means.h"
#include "methods/common/moderated_test.h"
#include "methods/common/variance_trend.h"
#include "methods/limma/exact_zeros.h"
#include "methods/limma/sample_weights.h"
#include "methods/limma/subject_correlation.h"

/* Each sample as a level of its own. */
static covariate each_sample(arena *memory, const sheet *samples)
{
    size_t *level_of = NEW(memory, size_t, samples->rows);
    const char **names = NEW(memory, const char *, samples->rows);
    for (size_t i = 0; i < samples->rows; i++) {
        level_of[i] = i;
        names[i] = sheet_name(samples, i);
    }
    return (covariate){
        .name = "sample", .level_of = level_of, .level_names = names, .levels = samples->rows};
}

/* The groups of samples that share a weight. There are no levels if samples are not weighted. */
static status read_variance_groups(arena *memory, const options *given, const sheet *samples,
                                   covariate *groups, problem *why)
{
    const option *chosen = options_get(given, "sample_weights");
    if (text_equal(chosen->text, "none")) {
        *groups = (covariate){0};
        return STATUS_OK;
    }
    if (text_equal(chosen->text, "each")) {
        *groups = each_sample(memory, samples);
        return STATUS_OK;
    }
    TRY(covariate_read_factor(memory, samples, chosen->text, NULL, chosen->at, groups, why));
    if (groups->levels == samples->rows) {
        return BAD_INPUT(
            why, chosen->at,
            "sample_weights takes a column of groups, but no two samples share a value "
            "of '%s'; for a weight for each sample, write sample_weights=each",
            groups->name);
    }
    return STATUS_OK;
}

static status validate(arena *memory, const options *given, const workspace *layout, problem *why)
{
    if (layout->model->tested > 1 && options_number(given, "least_log2fc") > 0) {
        return BAD_INPUT(why, options_get(given, "least_log2fc")->at,
                         "least_log2fc needs a single fold change, but %zu are tested together; "
                         "test one contrast",
                         layout->model->tested);
    }
    covariate groups;
    TRY(read_variance_groups(memory, given, layout->samples, &groups, why));
    if (groups.levels > 0 && design_residual_df(layout->model) < 2) {
        return BAD_INPUT(why, options_get(given, "sample_weights")->at,
                         "sample_weights needs at least 2 residual degrees of freedom, and the "
                         "design leaves %zu",
                         design_residual_df(layout->model));
    }
    return STATUS_OK;
}

/* Adds the samples' weights and then the subjects' correlation, where the analysis has them.
 * Returns whether that correlation could be estimated. */
static bool add_sample_structure(arena *memory, const voom_data *data, const covariate *groups,
                                 weighting *weights)
{
    if (groups->levels > 0) {
        weights->sample_weights = sample_weights(memory, data, weights, groups);
    }
    const double correlation =
        data->model->subjects ? subject_correlation(data, weights) : NOT_AVAILABLE;
    weights->correlation = isnan(correlation) ? 0 : correlation;
    return !isnan(correlation);
}

static void note_weights(const method_call *call, const covariate *groups, const double *weights)
{
    double *by_level = NEW(call->memory, double, groups->levels);
    for (size_t i = 0; i < call->shared->model->samples; i++) {
        by_level[groups->level_of[i]] = weights[i];
    }
    text note = text_start(call->memory);
    text_add_format(&note, "the weights by %s are", groups->name);
    for (size_t level = 0; level < groups->levels; level++) {
        text_add_format(&note, "%s %s %.3g", level ? "," : "", groups->level_names[level],
                        by_level[level]);
    }
    method_note(call, note.chars);
}

static void note_correlation(const method_call *call, bool is_estimated, double correlation)
{
    const char *subject = call->shared->model->subjects->name;
    method_note(call, is_estimated
                          ? text_format(call->memory, "the correlation within each %s is %.3f",
                                        subject, correlation)
                          : text_format(call->memory,
                                        "the correlation within each %s cannot be "
                                        "estimated in this design, and is taken as 0",
                                        subject));
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    arena *memory = call->memory;
    covariate groups;
    const scaling *scaled = NULL;
    TRY(read_variance_groups(memory, call->options, call->shared->samples, &groups, why));
    TRY(method_scale_genes(call, normalization_for_offsets(call->options), &scaled, results, why));
    const voom_data data = voom_prepare(call, scaled, results);
    const glm_data counts = {&call->shared->counts, data.scaled, data.model};
    const weighting plain = {.uninformative = exact_zeros(memory, &counts, data.status)};

    weighting weights = voom_weights(memory, &data, &plain);
    bool has_correlation = add_sample_structure(memory, &data, &groups, &weights);
    if (weights.sample_weights || has_correlation) {
        /* The trend is fitted again with what the first round learnt, and then so is that. */
        weights.weigh = NULL;
        weights = voom_weights(memory, &data, &weights);
        has_correlation = add_sample_structure(memory, &data, &groups, &weights);
    }
    if (weights.sample_weights) {
        note_weights(call, &groups, weights.sample_weights);
    }
    if (data.model->subjects) {
        note_correlation(call, has_correlation, weights.correlation);
    }
    const linear_fits fits = linear_model_fit(memory, &data.log_cpm, data.model, &weights);
    moderate_unequal(&fits, options_number(call->options, "robust") != 0, results);
    const test_settings settings = {.least_log2fc = options_number(call->options, "least_log2fc")};
    moderated_test(memory, data.model, &fits, settings, results);
    return STATUS_OK;
}

static const option_spec voom_lmfit_options[] = {
    VOOM_OPTIONS,
    {.name = "robust",
     .type = OPTION_FLAG,
     .fallback = "false",
     .help = "keep genes with outlying variances from shaping the prior, and moderate them less"},
    {.name = "sample_weights",
     .type = OPTION_TEXT,
     .fallback = "none",
     .help = "'each' for a weight for each sample, or a column of the sample sheet for a weight "
             "for each of its levels"},
    {.name = "least_log2fc",
     .type = OPTION_REAL,
     .fallback = "0",
     .least = 0,
     .most = 100,
     .help = "test whether the size of log2fc exceeds this, rather than 0"},
    {0}};

const method voom_lmfit_method = {
    .name = "voom-lmfit",
    .family = "limma",
    .cost = 1,
    .summary = "voom that allows for exact zeros, noisy samples and repeated measures",
    .citation = "Law, Chen, Shi and Smyth 2014, Genome Biology 15:R29",
    .follows = "edgeR 4.5.1 with limma 3.63.2",
    .revision = 3,
    .options = voom_lmfit_options,
    .designs = TAKES_ANY_DESIGN,
    .needs_residual_df = true,
    .takes_subjects = true,
    .validate = validate,
    .run = run};
