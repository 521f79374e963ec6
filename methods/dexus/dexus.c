#include "methods/registry.h"

#include "methods/common/means.h"
#include "methods/dexus/hidden_conditions.h"

enum {
    PROFILED_GENES = 12
};

typedef struct {
    mixture_settings settings;
    double threshold;
    gene_results *results;
    bool has_sample_columns;
} fit_job;

static void fit_batch(const void *context, mixture_batch *batch)
{
    const fit_job *job = context;
    const mixture_settings *settings = &job->settings;
    gene_results *results = job->results;
    hidden_conditions_fit(settings, batch);
    for (size_t i = 0; i < batch->count; i++) {
        const mixture_gene *gene = &batch->genes[i];
        const size_t row = batch->rows[i];
        results->statistic[row] = informative_value(gene->components, settings->conditions);
        results->score[row] = results->statistic[row];
        results->log2fc[row] = farthest_log2_ratio(gene->components, settings->conditions);
        /* The columns are in the order in which add_columns makes them. */
        const result_column *column = results->extras;
        column->values[row] = results->score[row] > job->threshold ? 1 : 0;
        column++;
        for (size_t k = 0; k < settings->conditions; k++) {
            column[0].values[row] = gene->components[k].weight;
            column[1].values[row] = gene->components[k].mean;
            column[2].values[row] = gene->components[k].size;
            column += 3;
        }
        for (size_t sample = 0; job->has_sample_columns && sample < settings->samples; sample++) {
            const size_t condition = likeliest_condition(settings, gene, sample);
            column[sample].values[row] = (double)condition + 1;
            column[settings->samples + sample].values[row] =
                gene->posteriors[condition * settings->samples + sample];
        }
    }
}

static void add_sample_columns(const method_call *call, const char *kind, gene_results *results)
{
    const count_table *counts = &call->shared->counts;
    for (size_t i = 0; i < counts->samples; i++) {
        results_add_column(call->memory, results,
                           text_format(call->memory, "%s_%s", kind, counts->sample_names[i]));
    }
}

static void add_columns(const method_call *call, fit_job *job)
{
    arena *memory = call->memory;
    results_add_column(memory, job->results, "call");
    for (size_t k = 1; k <= job->settings.conditions; k++) {
        results_add_column(memory, job->results, text_format(memory, "weight_%zu", k));
        results_add_column(memory, job->results, text_format(memory, "mean_%zu", k));
        results_add_column(memory, job->results, text_format(memory, "size_%zu", k));
    }
    if (job->has_sample_columns) {
        add_sample_columns(call, "condition", job->results);
        add_sample_columns(call, "posterior", job->results);
    }
}

/* Fits the top genes again, which is cheaper than keeping every gene's samples. */
static void profile_top_genes(const method_call *call, const mixture_settings *settings,
                              const scaling *scaled, gene_results *results)
{
    arena *memory = call->memory;
    const count_table *counts = &call->shared->counts;
    const size_t *order = results_ranking(memory, results);
    mixture_batch batch = {.memory = memory};
    while (batch.count < PROFILED_GENES && batch.count < results->genes &&
           !results->status[order[batch.count]]) {
        const size_t row = order[batch.count];
        batch.genes[batch.count] = mixture_gene_new(memory, counts->samples, settings->conditions);
        (void)mixture_gene_load(counts, scaled, row, &batch.genes[batch.count]);
        batch.count++;
    }
    hidden_conditions_fit(settings, &batch);
    results->profile_count = batch.count;
    results->profiles = NEW(memory, gene_profile, batch.count);
    for (size_t i = 0; i < batch.count; i++) {
        gene_profile *profile = &results->profiles[i];
        *profile =
            (gene_profile){counts->gene_names[order[i]], NEW(memory, double, counts->samples),
                           NEW(memory, size_t, counts->samples)};
        scaling_normalize(scaled, counts, order[i], profile->counts);
        for (size_t sample = 0; sample < counts->samples; sample++) {
            profile->conditions[sample] =
                1 + likeliest_condition(settings, &batch.genes[i], sample);
        }
    }
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    const count_table *counts = &call->shared->counts;
    const scaling *scaled = NULL;
    TRY(method_scale_genes(call, normalization_chosen(call->options), &scaled, results, why));
    fit_job job = {.settings = {.samples = counts->samples,
                                .conditions = options_size(call->options, "conditions"),
                                .major_prior = options_number(call->options, "G"),
                                .theta = options_number(call->options, "theta"),
                                .cycles = options_size(call->options, "cycles")},
                   .threshold = options_number(call->options, "threshold"),
                   .results = results,
                   .has_sample_columns = call->wants_sample_columns};
    add_columns(call, &job);
    mixture_batches_visit(counts, scaled, job.settings.conditions, fit_batch, &job, results);
    profile_top_genes(call, &job.settings, scaled, results);
    const double cutoffs[] = {job.threshold, 0.025, 0.05, 0.1};
    results->cutoffs = COPY(call->memory, double, cutoffs, COUNT_OF(cutoffs));
    results->cutoff_count = COUNT_OF(cutoffs);
    return STATUS_OK;
}

static status validate(arena *memory, const options *given, const workspace *layout, problem *why)
{
    (void)memory;
    const size_t conditions = options_size(given, "conditions");
    if (conditions > layout->samples->rows) {
        return BAD_INPUT(why, NOWHERE, "dexus cannot find %zu conditions in %zu sample%s",
                         conditions, layout->samples->rows, layout->samples->rows == 1 ? "" : "s");
    }
    return STATUS_OK;
}

static const option_spec dexus_options[] = {
    NORMALIZATION_OPTION("rle"),
    {.name = "conditions",
     .type = OPTION_INTEGER,
     .fallback = "2",
     .least = 2,
     .most = MOST_CONDITIONS,
     .help = "components in each gene's mixture"},
    {.name = "G",
     .type = OPTION_REAL,
     .fallback = "1",
     .most = 1e6,
     .help = "how strongly one condition is expected to hold all samples"},
    {.name = "theta",
     .type = OPTION_REAL,
     .fallback = "2.5",
     .most = 1e6,
     .help = "how strongly overdispersion is expected of low counts"},
    {.name = "cycles",
     .type = OPTION_INTEGER,
     .fallback = "20",
     .least = 1,
     .most = 10000,
     .help = "the rounds of the EM algorithm"},
    {.name = "threshold",
     .type = OPTION_REAL,
     .fallback = "0.1",
     .most = 100,
     .help = "a gene is called when its I/NI value is above this"},
    {0}};

const method dexus_method = {
    .name = "dexus",
    .summary = "Finds genes whose samples fall into unknown conditions, by a mixture for each gene",
    .citation = "Klambauer, Unterthiner and Hochreiter 2013, Nucleic Acids Research 41:e198",
    .follows = "dexus 1.0.2",
    .revision = 3,
    .options = dexus_options,
    .designs = TAKES_NO_DESIGN,
    .score_name = "I/NI",
    .validate = validate,
    .run = run};
