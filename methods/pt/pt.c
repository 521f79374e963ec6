#include "methods/registry.h"

#include "methods/common/prepared.h"
#include "methods/common/ratio_error.h"
#include "methods/pt/pt_genes.h"
#include "numeric/distributions/special.h"
#include "stats/testing/intervals.h"

/* The variance of a group's mean. */
static double sampling_variance(const pt_fit *fit, size_t size)
{
    return fit->mean > 0 ? fit->dispersion * fit->mean / (double)size : 0;
}

static double *add_group_column(const method_call *call, const char *name, const char *level,
                                gene_results *results)
{
    return results_add_column(call->memory, results,
                              text_format(call->memory, "%s_%s", name, level));
}

static void add_fit_columns(const method_call *call, const pt_fit *fits, gene_results *results)
{
    for (size_t group = 0; group < 2; group++) {
        const char *level = call->shared->model->group_names[group];
        double *means = add_group_column(call, "mean", level, results);
        double *dispersions = add_group_column(call, "dispersion", level, results);
        double *shapes = add_group_column(call, "shape", level, results);
        for (size_t gene = 0; gene < results->genes; gene++) {
            const pt_fit *fit = &fits[2 * gene + group];
            means[gene] = fit->mean;
            dispersions[gene] = fit->converged ? fit->dispersion : NOT_AVAILABLE;
            shapes[gene] = fit->converged ? fit->shape : NOT_AVAILABLE;
        }
    }
}

DEFINE_SHARED_WORK(group_fits, normalization, normalization_equal, pt_fit);

static status run(const method_call *call, gene_results *results, problem *why)
{
    workspace *shared = call->shared;
    const size_t *sizes = shared->model->group_sizes;
    const normalization kind = normalization_chosen(call->options);
    const count_table *counts = NULL;
    TRY(method_adjusted_counts(call, kind, &counts, why));
    if (sizes[0] < 15 || sizes[1] < 15) {
        method_note(call,
                    "with fewer than 15 samples in a group, this test's p-values are too small");
    }
    const grouping layout = grouping_of_design(call->memory, shared->model);
    const pt_fit *fits = group_fits_find(shared, kind);
    if (!fits) {
        fits = pt_fit_genes(shared->memory, counts, &layout);
        group_fits_keep(shared, kind, fits);
    }

    const bool on_log_scale = text_equal(options_get(call->options, "scale")->text, "log");
    double *grouped = NEW(call->memory, double, counts->samples);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        const pt_fit *pair = &fits[2 * gene];
        results->mean[gene] = (pair[0].mean * (double)sizes[0] + pair[1].mean * (double)sizes[1]) /
                              (double)counts->samples;
        if (results->mean[gene] == 0) {
            results->status[gene] = GENE_ALL_ZERO;
            continue;
        }
        grouping_gather(&layout, counts_row(counts, gene), grouped);
        results->log2fc[gene] = grouping_log2_ratio(&layout, grouped);
        const double means[2] = {pair[0].mean, pair[1].mean};
        const double variances[2] = {sampling_variance(&pair[0], sizes[0]),
                                     sampling_variance(&pair[1], sizes[1])};
        results->se[gene] = log2_ratio_error(means, variances);
        /* A mean of zero has no log, so such a gene is tested on the linear scale. */
        results->statistic[gene] = on_log_scale && variances[0] > 0 && variances[1] > 0
                                       ? log2(means[1] / means[0]) / results->se[gene]
                                       : (means[1] - means[0]) / sqrt(variances[0] + variances[1]);
        results->pvalue[gene] = normal_two_sided(results->statistic[gene]);
        results->status[gene] = pair[0].converged && pair[1].converged ? NULL : GENE_NO_FIT;
    }
    intervals_set(results, NULL);
    add_fit_columns(call, fits, results);
    return STATUS_OK;
}

static const option_spec pt_options[] = {NORMALIZATION_OPTION_WITH_CQN_UNEQUAL("tmm"),
                                         {.name = "scale",
                                          .type = OPTION_CHOICE,
                                          .fallback = "linear",
                                          .choices = (const char *const[]){"linear", "log", NULL},
                                          .help = "whether the means or their logs are compared"},
                                         {0}};

const method pt_method = {
    .name = "pt",
    .cost = 30,
    .summary = "Wald test of two means under Poisson-Tweedie fits",
    .citation = "Esnaola, Puig, Gonzalez, Castelo and Gonzalez 2013, BMC Bioinformatics 14:254",
    .follows = "tweeDEseq 1.53.0",
    .revision = 4,
    .options = pt_options,
    .designs = TAKES_TWO_GROUPS,
    .least_group_size = 2,
    .run = run};
