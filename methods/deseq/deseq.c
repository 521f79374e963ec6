#include "methods/registry.h"

#include "methods/common/means.h"
#include "methods/common/prepared.h"
#include "methods/common/ratio_error.h"
#include "methods/common/refusal.h"
#include "methods/deseq/dispersion_curve.h"
#include "numeric/smoothing/local_fit.h"
#include "stats/grouping.h"
#include "stats/testing/exact_test.h"
#include "stats/testing/intervals.h"

typedef enum {
    POOLING_POOLED,
    POOLING_PER_CONDITION,
    POOLING_BLIND
} pooling;
typedef enum {
    SHARING_MAXIMUM,
    SHARING_GENE_ONLY,
    SHARING_FIT_ONLY
} sharing;

static const double least_dispersion = 1e-8;

/* Of the normalised counts of some samples, per gene. */
typedef struct {
    size_t samples;
    double *means;
    double *variances;
    double *shot_noise; /* the Poisson part of the variance, over the mean */
} gene_moments;

/* The Poisson part of a normalised count's variance, over its mean, on average over some samples.
 */
static double shot_noise_of(const double *factors, const size_t *members, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += 1 / (factors[members[i]] * (double)count);
    }
    return sum;
}

/* Pools the variance over groups `first` up to `end`. */
static gene_moments moments_of(arena *memory, const count_table *counts, const scaling *scaled,
                               const grouping *layout, size_t first, size_t end)
{
    const gene_moments found = {.samples = layout->starts[end] - layout->starts[first],
                                .means = NEW(memory, double, counts->genes),
                                .variances = NEW(memory, double, counts->genes),
                                .shot_noise = NEW(memory, double, counts->genes)};
    double *normalized = NEW(memory, double, counts->samples);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        scaling_normalize(scaled, counts, gene, normalized);
        found.shot_noise[gene] =
            gene > 0 && scaled->stride == 0
                ? found.shot_noise[0]
                : shot_noise_of(scaling_factors(scaled, gene),
                                layout->members + layout->starts[first], found.samples);
        double squares = 0;
        for (size_t group = first; group < end; group++) {
            const size_t *members = layout->members + layout->starts[group];
            const size_t size = grouping_size(layout, group);
            double sum = 0;
            for (size_t i = 0; i < size; i++) {
                sum += normalized[members[i]];
            }
            const double mean = sum / (double)size;
            for (size_t i = 0; i < size; i++) {
                squares += (normalized[members[i]] - mean) * (normalized[members[i]] - mean);
            }
            found.means[gene] += sum / (double)found.samples;
        }
        found.variances[gene] = squares / (double)(found.samples - (end - first));
    }
    return found;
}

static double moment_dispersion(double variance, double mean, double shot_noise)
{
    return (variance - shot_noise * mean) / (mean * mean);
}

/* Over n gamma variables of dispersion d, the sample's squared CV has mean n d/(n + d). Its inverse
 * is followed up to d = 10, and then its tangent. The package corrects up to 15 samples. */
static double without_bias(double estimate, size_t samples)
{
    const double n = (double)samples;
    if (samples > 15 || estimate <= 0.02) {
        return estimate;
    }
    const double bent = fmin(estimate, 10 * n / (n + 10));
    return n * bent / (n - bent) + (estimate - bent) * (1 + 10 / n) * (1 + 10 / n);
}

/* The curve through the genes' estimates, at each gene's mean over all samples. */
static double *fit_dispersions(const method_call *call, const gene_moments *moments,
                               const gene_results *results, bool *fell_back)
{
    arena *memory = call->memory;
    double *x = NEW(memory, double, results->genes);
    double *y = NEW(memory, double, results->genes);
    double *variances = NEW(memory, double, results->genes);
    size_t count = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        if (moments->means[gene] > 0) {
            x[count] = moments->means[gene];
            variances[count] = moments->variances[gene];
            y[count] = without_bias(
                moment_dispersion(variances[count], x[count], moments->shot_noise[gene]),
                moments->samples);
            count++;
        }
    }
    double *fitted = NEW(memory, double, results->genes);
    dispersion_curve curve;
    const bool wants_curve = text_equal(options_get(call->options, "fit")->text, "parametric");
    if (wants_curve && dispersion_curve_fit(x, y, count, &curve)) {
        for (size_t gene = 0; gene < results->genes; gene++) {
            fitted[gene] = dispersion_curve_at(curve, results->mean[gene]);
        }
        return fitted;
    }
    *fell_back |= wants_curve;
    if (count == 0) {
        return fitted;
    }
    for (size_t i = 0; i < count; i++) {
        x[i] = log(x[i]);
    }
    const polyline local =
        local_log_mean(memory, (scatter_data){x, variances, NULL, count, 1, 0.7});
    for (size_t gene = 0; gene < results->genes; gene++) {
        /* Beyond the fitted means, it is the dispersion that stays level, not the variance. */
        const double log_mean =
            fmin(fmax(log(results->mean[gene]), local.x[0]), local.x[local.count - 1]);
        const double estimate = moment_dispersion(exp(polyline_value(&local, log_mean)),
                                                  exp(log_mean), moments->shot_noise[gene]);
        fitted[gene] = without_bias(fmax(estimate, least_dispersion), moments->samples);
    }
    return fitted;
}

static double *share_dispersions(const method_call *call, const gene_moments *moments,
                                 const gene_results *results, bool *fell_back)
{
    const sharing mode = (sharing)options_size(call->options, "sharing");
    double *dispersions = mode == SHARING_GENE_ONLY
                              ? NEW(call->memory, double, results->genes)
                              : fit_dispersions(call, moments, results, fell_back);
    for (size_t gene = 0; mode != SHARING_FIT_ONLY && gene < results->genes; gene++) {
        const double own = moment_dispersion(moments->variances[gene], moments->means[gene],
                                             moments->shot_noise[gene]);
        dispersions[gene] = fmax(fmax(dispersions[gene], own), least_dispersion);
    }
    return dispersions;
}

static void add_intervals(const count_table *counts, const scaling *scaled, const design *model,
                          const double *const dispersions[2], gene_results *results)
{
    for (size_t gene = 0; gene < results->genes; gene++) {
        const double *factors = scaling_factors(scaled, gene);
        double means[2] = {0}, shot_noise[2] = {0}, variances[2];
        for (size_t i = 0; i < model->samples; i++) {
            const size_t group = model->group_of[i];
            const double share = 1 / (factors[i] * (double)model->group_sizes[group]);
            means[group] += share * counts_row(counts, gene)[i];
            shot_noise[group] += share;
        }
        for (size_t group = 0; group < 2; group++) {
            variances[group] = means[group] *
                               (shot_noise[group] + dispersions[group][gene] * means[group]) /
                               (double)model->group_sizes[group];
        }
        results->se[gene] = log2_ratio_error(means, variances);
    }
    intervals_set(results, NULL);
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    arena *memory = call->memory;
    const design *model = call->shared->model;
    const count_table *counts = NULL;
    const scaling *scaled = NULL;
    TRY(method_sized_counts(call, &counts, &scaled, why));
    method_describe_genes(counts, scaled, results);

    const pooling mode = (pooling)options_size(call->options, "pooling");
    const grouping layout = mode == POOLING_BLIND ? grouping_new(memory, counts->samples, 1, NULL)
                                                  : grouping_of_design(memory, model);
    const double *dispersions[2] = {NULL, NULL};
    bool fell_back = false;
    if (mode == POOLING_PER_CONDITION) {
        for (size_t group = 0; group < 2; group++) {
            if (model->group_sizes[group] > 1) {
                const gene_moments own =
                    moments_of(memory, counts, scaled, &layout, group, group + 1);
                dispersions[group] = share_dispersions(call, &own, results, &fell_back);
            }
        }
    } else {
        const gene_moments pooled = moments_of(memory, counts, scaled, &layout, 0, layout.groups);
        dispersions[0] = share_dispersions(call, &pooled, results, &fell_back);
    }
    if (fell_back) {
        method_note(call,
                    "the parametric fit of the dispersions failed, so the local fit was used");
    }
    for (size_t group = 0; group < 2; group++) {
        /* A group with no estimate of its own takes the other's. */
        dispersions[group] = results_add_copy(
            memory, results, text_format(memory, "dispersion_%s", model->group_names[group]),
            dispersions[group] ? dispersions[group] : dispersions[1 - group], NOT_AVAILABLE);
    }
    exact_test_genes(counts, scaled, model, dispersions, results);
    add_intervals(counts, scaled, model, dispersions, results);
    return STATUS_OK;
}

static status validate(arena *memory, const options *given, const workspace *layout, problem *why)
{
    (void)memory;
    (void)layout;
    return options_size(given, "sharing") == SHARING_GENE_ONLY
               ? method_refuse_option(given, "fit", "with sharing=gene-est-only", why)
               : STATUS_OK;
}

static const option_spec deseq_options[] = {
    NORMALIZATION_OPTION_WITH_CQN_UNEQUAL("rle"),
    {.name = "pooling",
     .type = OPTION_CHOICE,
     .fallback = "pooled",
     .choices = (const char *const[]){"pooled", "per-condition", "blind", NULL},
     .help = "one dispersion from within the groups, one for each, or one that ignores them"},
    {.name = "sharing",
     .type = OPTION_CHOICE,
     .fallback = "maximum",
     .choices = (const char *const[]){"maximum", "gene-est-only", "fit-only", NULL},
     .help = "the larger of the gene's own estimate and the fitted one, or either"},
    {.name = "fit",
     .type = OPTION_CHOICE,
     .fallback = "parametric",
     .choices = (const char *const[]){"parametric", "local", NULL},
     .help = "a + b/mean, or a local regression"},
    {0}};

const method deseq_method = {.name = "deseq",
                             .family = "deseq",
                             .summary = "Negative binomial exact test with moment dispersions",
                             .citation = "Anders and Huber 2010, Genome Biology 11:R106",
                             .follows = "DESeq 1.39.0",
                             .revision = 4,
                             .options = deseq_options,
                             .designs = TAKES_TWO_GROUPS,
                             .least_group_size = 1,
                             .needs_residual_df = true,
                             .validate = validate,
                             .run = run};
