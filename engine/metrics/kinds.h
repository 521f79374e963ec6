/* The table of metrics. docs/metrics.md defines each. */
#ifndef DEBENCH_METRICS_KINDS_H
#define DEBENCH_METRICS_KINDS_H

#include "base/value.h"
#include "metrics/thresholds.h"

/* A name, a scale, a kind of threshold, and any further traits of a metric_kind. The lists of
 * levels are in kinds.c. */
/* clang-format off */
#define METRICS(METRIC)                                                                            \
    METRIC(efdr, SCALE_SHARE, THRESHOLD_LEVEL, OWN_LEVELS(fdr_grid), .is_paired = true)            \
    METRIC(efdr_q, SCALE_SHARE, THRESHOLD_LEVEL, OWN_LEVELS(fdr_grid))                             \
    METRIC(type1, SCALE_SHARE, THRESHOLD_LEVEL, OWN_LEVELS(far_tail), .is_paired = true)           \
    METRIC(sensitivity, SCALE_SHARE, THRESHOLD_LEVEL, .is_paired = true)                           \
    METRIC(specificity, SCALE_SHARE, THRESHOLD_LEVEL)                                              \
    METRIC(precision, SCALE_SHARE, THRESHOLD_LEVEL)                                                \
    METRIC(f_measure, SCALE_SHARE, THRESHOLD_LEVEL)                                                \
    METRIC(any_discovery, SCALE_YES_OR_NO, THRESHOLD_LEVEL)                                        \
    METRIC(calls, SCALE_UNBOUNDED, THRESHOLD_LEVEL)                                                \
    METRIC(confirmed, SCALE_SHARE, THRESHOLD_LEVEL)                                                \
    METRIC(opposite_sign, SCALE_SHARE, THRESHOLD_LEVEL)                                            \
    METRIC(confirmed_calls, SCALE_UNBOUNDED, THRESHOLD_LEVEL)                                      \
    METRIC(opposite_sign_calls, SCALE_UNBOUNDED, THRESHOLD_LEVEL)                                  \
    METRIC(fdr_mse, SCALE_SHARE, THRESHOLD_NONE)                                                   \
    METRIC(pi0, SCALE_SHARE, THRESHOLD_NONE)                                                       \
    METRIC(auc, SCALE_SHARE, THRESHOLD_NONE, .is_paired = true)                                    \
    METRIC(ks_statistic, SCALE_SHARE, THRESHOLD_NONE)                                              \
    METRIC(ks_pvalue, SCALE_SHARE, THRESHOLD_NONE)                                                 \
    METRIC(untested, SCALE_SHARE, THRESHOLD_NONE)                                                  \
    METRIC(filtered, SCALE_SHARE, THRESHOLD_NONE)                                                  \
    METRIC(de_ratio, SCALE_UNBOUNDED, THRESHOLD_NONE)                                              \
    METRIC(common_dispersion, SCALE_UNBOUNDED, THRESHOLD_NONE)                                     \
    METRIC(dispersion_mse, SCALE_UNBOUNDED, THRESHOLD_NONE)                                        \
    METRIC(roc, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(roc_rates))                                 \
    METRIC(efdr_by_mean, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(mean_edges))                       \
    METRIC(type1_by_mean, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(mean_edges))                      \
    METRIC(sensitivity_by_mean, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(mean_edges))                \
    METRIC(sensitivity_by_effect, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(effect_edges))            \
    METRIC(sensitivity_at_fdr, SCALE_SHARE, THRESHOLD_LEVEL)                                       \
    METRIC(auc_after_filter, SCALE_SHARE, THRESHOLD_NONE)                                          \
    METRIC(log2fc_bias, SCALE_SIGNED, THRESHOLD_NONE)                                              \
    METRIC(log2fc_bias_by_mean, SCALE_SIGNED, THRESHOLD_OWN, OWN_LEVELS(mean_edges))               \
    METRIC(log2fc_bias_by_effect, SCALE_SIGNED, THRESHOLD_OWN, OWN_LEVELS(effect_edges))           \
    METRIC(log2fc_rmse, SCALE_UNBOUNDED, THRESHOLD_NONE)                                           \
    METRIC(log2fc_rmse_by_mean, SCALE_UNBOUNDED, THRESHOLD_OWN, OWN_LEVELS(mean_edges))            \
    METRIC(log2fc_rmse_by_effect, SCALE_UNBOUNDED, THRESHOLD_OWN, OWN_LEVELS(effect_edges))        \
    METRIC(coverage, SCALE_SHARE, THRESHOLD_NONE)                                                  \
    METRIC(coverage_by_mean, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(mean_edges))                   \
    METRIC(coverage_by_effect, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(effect_edges))               \
    METRIC(sign_error, SCALE_SHARE, THRESHOLD_LEVEL)                                               \
    METRIC(sign_error_by_mean, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(mean_edges))                 \
    METRIC(sign_error_by_effect, SCALE_SHARE, THRESHOLD_OWN, OWN_LEVELS(effect_edges))             \
    METRIC(log2fc_shift, SCALE_SIGNED, THRESHOLD_NONE)                                             \
    METRIC(ci_width, SCALE_UNBOUNDED, THRESHOLD_NONE)                                              \
    METRIC(power, SCALE_SHARE, THRESHOLD_LEVEL, .is_paired = true)                                 \
    METRIC(power_of_depth_1_genes, SCALE_SHARE, THRESHOLD_LEVEL)                                   \
    METRIC(null_quantile, SCALE_UNBOUNDED, THRESHOLD_OWN)                                          \
    METRIC(pvalue_density, SCALE_UNBOUNDED, THRESHOLD_OWN)                                         \
    METRIC(gene_ks_statistic, SCALE_SHARE, THRESHOLD_NONE, .spans_replicates = true)               \
    METRIC(gene_ks_pvalue, SCALE_SHARE, THRESHOLD_NONE, .spans_replicates = true)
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
