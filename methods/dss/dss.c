#include "methods/registry.h"

#include "base/parallel.h"
#include "base/stream.h"
#include "methods/common/means.h"
#include "methods/common/prepared.h"
#include "methods/common/ratio_error.h"
#include "numeric/distributions/draw.h"
#include "numeric/distributions/special.h"
#include "numeric/order.h"
#include "stats/dispersion/dispersion_mode.h"
#include "stats/grouping.h"
#include "stats/testing/intervals.h"

#include <gsl/gsl_randist.h>

static const double least_dispersion = 0.01;
static const double added_reads = 0.5;

typedef struct {
    const count_table *counts;
    const scaling *scaled;
    grouping layout;
    double *factors; /* in group order */
    double prior_log_mean, prior_variance;
    gene_results *results;
    double *dispersions;
} analysis;

/* Sets a gene's raised counts in group order, and their least-squares means. */
static void load_gene(const analysis *all, size_t gene, double *raised, double *means)
{
    grouping_gather(&all->layout, counts_row(all->counts, gene), raised);
    for (size_t group = 0; group < 2; group++) {
        double products = 0, squares = 0;
        for (size_t i = all->layout.starts[group]; i < all->layout.starts[group + 1]; i++) {
            raised[i] += added_reads;
            products += raised[i] * all->factors[i];
            squares += all->factors[i] * all->factors[i];
        }
        for (size_t i = all->layout.starts[group]; i < all->layout.starts[group + 1]; i++) {
            means[i] = products / squares * all->factors[i];
        }
    }
}

/* From E y(y - 1) = (1 + dispersion) mean^2. NaN unless the estimate is positive. */
static double log_moment_estimate(const grouping *layout, const double *counts,
                                  const double *factors)
{
    double factorial_moments = 0, squared_means = 0;
    for (size_t group = 0; group < 2; group++) {
        double sum = 0;
        for (size_t i = layout->starts[group]; i < layout->starts[group + 1]; i++) {
            sum += counts[i] / factors[i];
            factorial_moments += counts[i] * (counts[i] - 1) / (factors[i] * factors[i]);
        }
        squared_means += sum * sum / (double)grouping_size(layout, group);
    }
    const double estimate = factorial_moments / squared_means - 1;
    return estimate >= 1e-8 ? log(estimate) : NOT_AVAILABLE;
}

static double robust_variance(double *x, size_t count)
{
    const double deviation =
        count ? (quantile_of(x, count, 0.75) - quantile_of(x, count, 0.25)) / 1.349 : 0;
    return deviation * deviation;
}

/* Negative binomial, by whichever way is quickest at this mean. */
static double draw_count(gsl_rng *random, double mean, double dispersion)
{
    if (mean < 20) {
        return draw_sparse_gamma_poisson(random, mean, dispersion * mean);
    }
    double count = 0;
    draw_untied_poissons(random, gsl_ran_gamma(random, 1 / dispersion, dispersion * mean), 1,
                         &count);
    return (double)(int64_t)count;
}

/* The prior's variance is that of the estimates, less what they show when all genes share one
 * dispersion. */
static void fit_prior(const method_call *call, analysis *all)
{
    enum {
        SIMULATED_GENES = 10000
    };
    arena *memory = call->memory;
    const size_t samples = all->layout.samples;
    double *counts = NEW(memory, double, samples);
    double *means = NEW(memory, double, samples);
    size_t *genes = NEW(memory, size_t, all->counts->genes);
    double *estimates = NEW(memory, double, all->counts->genes + SIMULATED_GENES);
    size_t gene_count = 0, count = 0;
    for (size_t gene = 0; gene < all->counts->genes; gene++) {
        load_gene(all, gene, counts, means);
        if (mean_of(counts, samples) >= 5) {
            genes[gene_count++] = gene;
            estimates[count] = log_moment_estimate(&all->layout, counts, all->factors);
            count += isnan(estimates[count]) ? 0 : 1;
        }
    }
    all->prior_log_mean = count ? quantile_of(estimates, count, 0.5) : log(least_dispersion);
    const double observed = robust_variance(estimates, count);
    stream source;
    gsl_rng *random = stream_open(&source, call->stream_key, "sampling variance", 0);
    const double common = exp(all->prior_log_mean);
    count = 0;
    for (size_t turn = 0; gene_count > 0 && turn < SIMULATED_GENES; turn++) {
        load_gene(all, genes[turn * gene_count / SIMULATED_GENES], counts, means);
        for (size_t i = 0; i < samples; i++) {
            counts[i] = draw_count(random, means[i], common);
        }
        estimates[count] = log_moment_estimate(&all->layout, counts, all->factors);
        count += isnan(estimates[count]) ? 0 : 1;
    }
    all->prior_variance = fmax(observed - robust_variance(estimates, count), 0.01);
}

static void wald_test(const analysis *all, size_t gene, double *normalized)
{
    const grouping *layout = &all->layout;
    grouping_gather(layout, counts_row(all->counts, gene), normalized);
    double means[2] = {0};
    double variances[2] = {0};
    for (size_t group = 0; group < 2; group++) {
        const double size = (double)grouping_size(layout, group);
        double shot_noise = 0;
        for (size_t i = layout->starts[group]; i < layout->starts[group + 1]; i++) {
            normalized[i] /= all->factors[i];
            means[group] += normalized[i] / size;
            shot_noise += 1 / (all->factors[i] * size);
        }
        variances[group] =
            means[group] * (shot_noise + all->dispersions[gene] * means[group]) / size;
    }
    all->results->log2fc[gene] = grouping_log2_ratio(layout, normalized);
    all->results->se[gene] = log2_ratio_error(means, variances);
    all->results->statistic[gene] = (means[1] - means[0]) / sqrt(variances[0] + variances[1]);
    all->results->pvalue[gene] = normal_two_sided(all->results->statistic[gene]);
}

/* The mode is that of the dispersion, not of its log, which shifts the prior by its variance. */
static void find_dispersions(const design *model, const analysis *all)
{
    const size_t genes = all->counts->genes;
    const blocked_model *patterns = &model->blocked;
    arena scratch = {0};
    double *counts = NEW(&scratch, double, all->layout.samples);
    double *means = NEW(&scratch, double, all->layout.samples);
    double *rates = NEW(&scratch, double, (genes * patterns->patterns));
    double *centres = NEW(&scratch, double, genes);
    for (size_t gene = 0; gene < genes; gene++) {
        load_gene(all, gene, counts, means);
        for (size_t group = 0; group < 2; group++) {
            const size_t first = all->layout.starts[group];
            rates[gene * patterns->patterns + patterns->pattern_of[all->layout.members[first]]] =
                means[first] / all->factors[first];
        }
        centres[gene] = exp(all->prior_log_mean - all->prior_variance);
        all->dispersions[gene] = exp(all->prior_log_mean);
    }
    const dispersion_posteriors posteriors = {
        .model = patterns,
        .rows = {.counts = all->counts->values, .sizes = all->scaled->size_factors, .count = genes},
        .added_count = added_reads,
        .rates = rates,
        .prior_centres = centres,
        .prior_precision = 1 / all->prior_variance,
        .least = least_dispersion,
        .most = 10,
        .modes = all->dispersions};
    dispersion_modes(posteriors);
    arena_free(&scratch);
}

static void test_genes(void *context, size_t begin, size_t end)
{
    const analysis *all = context;
    arena scratch = {0};
    double *normalized = NEW(&scratch, double, all->layout.samples);
    for (size_t gene = begin; gene < end; gene++) {
        if (all->results->status[gene]) {
            all->dispersions[gene] = NOT_AVAILABLE;
        } else {
            wald_test(all, gene, normalized);
        }
    }
    arena_free(&scratch);
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    analysis all = {.layout = method_groups(call),
                    .results = results,
                    .factors = NEW(call->memory, double, call->shared->counts.samples),
                    .dispersions = results_add_column(call->memory, results, "dispersion")};
    TRY(method_sized_counts(call, &all.counts, &all.scaled, why));
    method_describe_genes(all.counts, all.scaled, results);
    grouping_gather(&all.layout, all.scaled->size_factors, all.factors);
    fit_prior(call, &all);
    find_dispersions(call->shared->model, &all);
    parallel_for(results->genes, test_genes, &all);
    intervals_set(results, NULL);
    return STATUS_OK;
}

const method dss_method = {.name = "dss",
                           .summary = "Wald test with dispersions shrunk to a log-normal prior",
                           .citation = "Wu, Wang and Wu 2013, Biostatistics 14:232",
                           .follows = "DSS 2.46.0",
                           .revision = 5,
                           .options =
                               (const option_spec[]){NORMALIZATION_OPTION("least-library"), {0}},
                           .designs = TAKES_TWO_GROUPS,
                           .least_group_size = 1,
                           .needs_residual_df = true,
                           .draws_at_random = true,
                           .run = run};
