#include "methods/registry.h"

#include "methods/common/means.h"
#include "methods/common/prepared.h"
#include "methods/dexus/conditions.h"
#include "numeric/distributions/special.h"
#include "stats/testing/exact_test.h"

typedef struct {
    const design *model;
    mixture_settings settings;
    gene_results *results;
    double *informative;
    double *dispersions[2]; /* of the two groups, or in the first that of all samples */
} fit_job;

static void estimate_components(const fit_job *job, mixture_batch *batch, size_t conditions)
{
    mixture_settings settings = job->settings;
    settings.conditions = conditions;
    for (const mixture_gene *gene = batch->genes; gene < batch->genes + batch->count; gene++) {
        for (size_t k = 0; k < conditions; k++) {
            for (size_t i = 0; i < settings.samples; i++) {
                const bool is_member = conditions == 1 || job->model->group_of[i] == k;
                gene->posteriors[k * settings.samples + i] = is_member ? 1 : 0;
            }
        }
    }
    KERNEL_FOR(nb_mixture, simd_active())(&settings, batch->genes, batch->count);
}

/* With no offsets, each group's fitted mean is its plain mean. */
static double likelihood_ratio(const design *model, const nb_component *groups, double size)
{
    double overall = 0;
    for (size_t k = 0; k < model->groups; k++) {
        overall += groups[k].mean * (double)model->group_sizes[k] / (double)model->samples;
    }
    double sum = 0;
    for (size_t k = 0; k < model->groups; k++) {
        const double mean = groups[k].mean;
        sum += (double)model->group_sizes[k] *
               (mean * log1p(size * (mean - overall) / (overall * (mean + size))) -
                size * log((mean + size) / (overall + size)));
    }
    return fmax(2 * sum, 0);
}

static void fit_batch(const void *context, mixture_batch *batch)
{
    const fit_job *job = context;
    const size_t groups = job->model->groups;
    if (groups > 2) {
        estimate_components(job, batch, 1);
        for (size_t i = 0; i < batch->count; i++) {
            job->dispersions[0][batch->rows[i]] = 1 / batch->genes[i].components[0].size;
        }
    }
    estimate_components(job, batch, groups);
    for (size_t i = 0; i < batch->count; i++) {
        const nb_component *parts = batch->genes[i].components;
        const size_t row = batch->rows[i];
        job->informative[row] = informative_value(parts, groups);
        if (groups > 2) {
            job->results->statistic[row] =
                likelihood_ratio(job->model, parts, 1 / job->dispersions[0][row]);
            job->results->pvalue[row] =
                chi_square_upper(job->results->statistic[row], (double)groups - 1);
            job->results->log2fc[row] = farthest_log2_ratio(parts, groups);
        } else {
            job->dispersions[0][row] = 1 / parts[0].size;
            job->dispersions[1][row] = 1 / parts[1].size;
        }
    }
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    arena *memory = call->memory;
    const design *model = call->shared->model;
    const count_table *counts = &call->shared->counts;
    const scaling *scaled = NULL;
    if (model->groups == 2) {
        TRY(method_whole_counts(call, &counts, why));
    }
    TRY(scaling_of(call->shared, normalization_chosen(call->options), &scaled, why));
    method_describe_genes(counts, scaled, results);
    fit_job job = {.model = model,
                   .settings = {.samples = counts->samples,
                                .major_prior = 1,
                                .theta = options_number(call->options, "theta")},
                   .results = results,
                   .informative = results_add_column(memory, results, "ini")};
    if (model->groups == 2) {
        for (size_t group = 0; group < 2; group++) {
            const char *name = text_format(memory, "dispersion_%s", model->group_names[group]);
            job.dispersions[group] = results_add_column(memory, results, name);
        }
    } else {
        job.dispersions[0] = results_add_column(memory, results, "dispersion");
    }
    mixture_batches_visit(counts, scaled, model->groups, fit_batch, &job, results);
    if (model->groups == 2) {
        exact_test_genes(counts, scaled, model,
                         (const double *const[]){job.dispersions[0], job.dispersions[1]}, results);
    }
    return STATUS_OK;
}

static status validate(arena *memory, const options *given, const workspace *layout, problem *why)
{
    (void)memory;
    (void)given;
    return layout->model->groups <= MOST_CONDITIONS
               ? STATUS_OK
               : BAD_INPUT(why, NOWHERE, "dexus-known takes up to %d groups", MOST_CONDITIONS);
}

static const option_spec known_options[] = {
    NORMALIZATION_OPTION("rle"),
    {.name = "theta",
     .type = OPTION_REAL,
     .fallback = "2.5",
     .most = 1e6,
     .help = "how strongly overdispersion is expected of low counts"},
    {0}};

const method dexus_known_method = {
    .name = "dexus-known",
    .summary = "Negative binomial tests of known groups, with DEXUS's genewise dispersions",
    .citation = "Klambauer, Unterthiner and Hochreiter 2013, Nucleic Acids Research 41:e198",
    .follows = "dexus 1.0.2",
    .revision = 3,
    .options = known_options,
    .designs = TAKES_GROUPS,
    .needs_residual_df = true,
    .validate = validate,
    .run = run};
