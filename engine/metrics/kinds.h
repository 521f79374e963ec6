/* The table of metrics. */
#ifndef DEBENCH_METRICS_KINDS_H
#define DEBENCH_METRICS_KINDS_H

#include "base/value.h"
#include "metrics/thresholds.h"

/* A name, a scale, a kind of threshold, any further traits of a metric_kind, and what it is on one
 * dataset. The lists of levels are in kinds.c. */
/* clang-format off */
#define METRICS(METRIC)                                                                            \
    METRIC(efdr, SCALE_SHARE, THRESHOLD_LEVEL, OWN_LEVELS(fdr_grid), .is_paired = true,            \
        IS("The empirical FDR: false calls over all calls, or 0 without a call"))                  \
    METRIC(efdr_q, SCALE_SHARE, THRESHOLD_LEVEL, OWN_LEVELS(fdr_grid),                             \
        IS("efdr by Storey's q-value; a method's own FDR stays as it is"))                         \
    METRIC(type1, SCALE_SHARE, THRESHOLD_LEVEL, OWN_LEVELS(far_tail), .is_paired = true,           \
        IS("The share of the tested null genes whose raw p-value is at most the threshold"))       \
    METRIC(sensitivity, SCALE_SHARE, THRESHOLD_LEVEL, .is_paired = true,                           \
        IS("The share of all DE genes that are called"))                                           \
    METRIC(specificity, SCALE_SHARE, THRESHOLD_LEVEL,                                              \
        IS("The share of all null genes that are not called"))                                     \
    METRIC(precision, SCALE_SHARE, THRESHOLD_LEVEL,                                                \
        IS("The share of the calls that are true; it has no value without a call"))                \
    METRIC(f_measure, SCALE_SHARE, THRESHOLD_LEVEL,                                                \
        IS("The harmonic mean of precision and sensitivity"))                                      \
    METRIC(any_discovery, SCALE_YES_OR_NO, THRESHOLD_LEVEL,                                        \
        IS("1 if any null gene is called, and otherwise 0"))                                       \
    METRIC(calls, SCALE_UNBOUNDED, THRESHOLD_LEVEL,                                                \
        IS("The number of called genes"))                                                          \
    METRIC(confirmed, SCALE_SHARE, THRESHOLD_LEVEL,                                                \
        IS("The share of the calls whose held-out estimate has the same sign, with p under 0.05")) \
    METRIC(opposite_sign, SCALE_SHARE, THRESHOLD_LEVEL,                                            \
        IS("The share of the calls whose held-out estimate has the other sign"))                   \
    METRIC(confirmed_calls, SCALE_UNBOUNDED, THRESHOLD_LEVEL,                                      \
        IS("The number of calls that the held-out samples confirm"))                               \
    METRIC(opposite_sign_calls, SCALE_UNBOUNDED, THRESHOLD_LEVEL,                                  \
        IS("The number of calls whose held-out estimate has the other sign"))                      \
    METRIC(fdr_mse, SCALE_SHARE, THRESHOLD_NONE,                                                   \
        IS("The mean of the squared gap between efdr_q and its threshold, from 0.005 to 0.2"))     \
    METRIC(pi0, SCALE_SHARE, THRESHOLD_NONE,                                                       \
        IS("Storey's share of null genes, from a spline on 3 df over lambda = 0.05 to 0.95"))      \
    METRIC(auc, SCALE_SHARE, THRESHOLD_NONE, .is_paired = true,                                    \
        IS("The area under the ROC curve of the score; ties count half"))                          \
    METRIC(ks_statistic, SCALE_SHARE, THRESHOLD_NONE,                                              \
        IS("Kolmogorov and Smirnov's distance of the null p-values from the uniform law"))         \
    METRIC(ks_pvalue, SCALE_SHARE, THRESHOLD_NONE,                                                 \
        IS("The p-value of that distance, which is exact for under 100 values"))                   \
    METRIC(untested, SCALE_SHARE, THRESHOLD_NONE,                                                  \
        IS("The share of the genes that have no result"))                                          \
    METRIC(filtered, SCALE_SHARE, THRESHOLD_NONE,                                                  \
        IS("The share of the genes that the filter removed"))                                      \
    METRIC(de_ratio, SCALE_UNBOUNDED, THRESHOLD_NONE,                                              \
        IS("The estimated number of DE genes, by pi0, over the true number"))                      \
    METRIC(common_dispersion, SCALE_UNBOUNDED, THRESHOLD_NONE,                                     \
        IS("The common dispersion, of a method that estimates one"))                               \
    METRIC(dispersion_mse, SCALE_UNBOUNDED, THRESHOLD_NONE,                                        \
        IS("The mean squared error of the genes' dispersions, where there is a true phi"))         \
    METRIC(roc, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(roc_rates),                                 \
        IS("Sensitivity, where the threshold is the share of null genes that score as high"))      \
    METRIC(efdr_by_mean, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(mean_edges),                       \
        IS("efdr at 0.05, among the genes whose mean count is from one threshold to the next"))    \
    METRIC(type1_by_mean, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(mean_edges),                      \
        IS("type1 at 0.05, in the same strata of the mean count"))                                 \
    METRIC(sensitivity_by_mean, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(mean_edges),                \
        IS("sensitivity at 0.05, in the same strata of the mean count"))                           \
    METRIC(sensitivity_by_effect, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(effect_edges),            \
        IS("sensitivity at 0.05, in strata of the size of the true log2 fold change"))             \
    METRIC(sensitivity_at_fdr, SCALE_SHARE, THRESHOLD_LEVEL,                                       \
        IS("The sensitivity of the longest top list whose true FDR is at most the threshold"))     \
    METRIC(auc_after_filter, SCALE_SHARE, THRESHOLD_NONE,                                          \
        IS("auc among the genes that pass the filter, which is what reports give"))                \
    METRIC(log2fc_bias, SCALE_SIGNED, THRESHOLD_NONE,                                              \
        IS("The mean over DE genes of the log2 fold change's error, times the true sign"))         \
    METRIC(log2fc_bias_by_mean, SCALE_SIGNED, THRESHOLD_OWN, OWN_LEVELS(mean_edges),               \
        IS("log2fc_bias in strata of the mean count"))                                             \
    METRIC(log2fc_bias_by_effect, SCALE_SIGNED, THRESHOLD_OWN, OWN_LEVELS(effect_edges),           \
        IS("log2fc_bias in strata of the true effect"))                                            \
    METRIC(log2fc_rmse, SCALE_UNBOUNDED, THRESHOLD_NONE,                                           \
        IS("The root of the mean squared error of the log2 fold change"))                          \
    METRIC(log2fc_rmse_by_mean, SCALE_UNBOUNDED, THRESHOLD_OWN, OWN_LEVELS(mean_edges),            \
        IS("log2fc_rmse in strata of the mean count"))                                             \
    METRIC(log2fc_rmse_by_effect, SCALE_UNBOUNDED, THRESHOLD_OWN, OWN_LEVELS(effect_edges),        \
        IS("log2fc_rmse in strata of the true effect"))                                            \
    METRIC(coverage, SCALE_SHARE, THRESHOLD_NONE,                                                  \
        IS("The share of the 95% intervals that hold the true log2 fold change"))                  \
    METRIC(coverage_by_mean, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(mean_edges),                   \
        IS("coverage in strata of the mean count"))                                                \
    METRIC(coverage_by_effect, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(effect_edges),               \
        IS("coverage in strata of the true effect"))                                               \
    METRIC(sign_error, SCALE_SHARE, THRESHOLD_LEVEL,                                               \
        IS("The share of the called DE genes whose estimate has the wrong sign"))                  \
    METRIC(sign_error_by_mean, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(mean_edges),                 \
        IS("sign_error in strata of the mean count"))                                              \
    METRIC(sign_error_by_effect, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(effect_edges),             \
        IS("sign_error in strata of the true effect"))                                             \
    METRIC(log2fc_shift, SCALE_SIGNED, THRESHOLD_NONE,                                             \
        IS("The mean error of the log2 fold change"))                                              \
    METRIC(ci_width, SCALE_UNBOUNDED, THRESHOLD_NONE,                                              \
        IS("The mean width of the 95% intervals"))                                                 \
    METRIC(power, SCALE_SHARE, THRESHOLD_LEVEL, .is_paired = true,                                 \
        IS("sensitivity among the genes that pass the filter, which is what reports give"))        \
    METRIC(power_of_depth_1_genes, SCALE_SHARE, THRESHOLD_LEVEL,                                   \
        IS("Above a depth of 1, sensitivity among the genes that pass the filter at 1"))           \
    METRIC(null_quantile, SCALE_UNBOUNDED, THRESHOLD_OWN,                                          \
        IS("The observed -log10 p of the null genes, where the threshold is the expected one"))    \
    METRIC(pvalue_density, SCALE_UNBOUNDED, THRESHOLD_OWN,                                         \
        IS("The density of all p-values, in the bin of width 0.05 that ends at the threshold"))    \
    METRIC(gene_ks_statistic, SCALE_SHARE, THRESHOLD_NONE, .spans_replicates = true,               \
        IS("With gene_metrics, ks_statistic of the null genes' own tests across the replicates"))  \
    METRIC(gene_ks_pvalue, SCALE_SHARE, THRESHOLD_NONE, .spans_replicates = true,                  \
        IS("The p-value of that distance"))
/* clang-format on */

#define METRIC_ID(metric, ...) METRIC_##metric,
typedef enum {
    METRICS(METRIC_ID) METRIC_COUNT
} metric_id;
#undef METRIC_ID

typedef enum {
    SCALE_YES_OR_NO,
    SCALE_SHARE,
    SCALE_UNBOUNDED, /* from 0 up */
    SCALE_SIGNED
} metric_scale;

static inline bool scale_is_share(metric_scale scale)
{
    return scale == SCALE_YES_OR_NO || scale == SCALE_SHARE;
}

typedef enum {
    THRESHOLD_NONE,
    THRESHOLD_LEVEL, /* one at which genes are called */
    THRESHOLD_OWN    /* a stratum, or a place on a curve */
} threshold_kind;

typedef struct {
    const char *name;
    metric_scale scale;
    threshold_kind thresholds;
    /* With THRESHOLD_LEVEL, those beyond the standard ones. Empty if the data decide them. */
    threshold_list own_levels;
    bool is_paired;        /* in method_differences */
    bool spans_replicates; /* so it has no value on one dataset */
    const char *definition;
} metric_kind;

/* A search measures these too, as no check passes without them: whether a method gave no result,
 * and neglected_share. */
extern const metric_kind failed_metric, neglected_metric;

static inline bool metric_is_of_search(const char *name)
{
    return text_equal_ignoring_case(name, failed_metric.name) ||
           text_equal_ignoring_case(name, neglected_metric.name);
}

/* Indexed by metric_id. */
extern const metric_kind metric_kinds[METRIC_COUNT];

/* Every metric with THRESHOLD_LEVEL is taken at these. */
extern const threshold_list standard_levels;

static inline const char *metric_name(metric_id metric)
{
    return metric_kinds[metric].name;
}

/* Whether a metric has a value at this level without the experiment's asking for it. */
bool metric_has_level(const metric_kind *metric, double level);

/* Such as "genes with a mean count from 1 to 10"; NULL if the threshold is no stratum's edge. */
const char *metric_stratum_in_words(arena *memory, const metric_kind *metric, double threshold);

#endif
