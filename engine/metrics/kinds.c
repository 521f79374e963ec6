#include "metrics/kinds.h"

static const double usual_levels[] = {0.01, 0.05, 0.1};
static const double fdr_grid[] = {0.005, 0.01, 0.015, 0.02, 0.025, 0.03, 0.035, 0.04, 0.045, 0.05,
                                  0.055, 0.06, 0.065, 0.07, 0.075, 0.08, 0.085, 0.09, 0.095, 0.1,
                                  0.105, 0.11, 0.115, 0.12, 0.125, 0.13, 0.135, 0.14, 0.145, 0.15,
                                  0.155, 0.16, 0.165, 0.17, 0.175, 0.18, 0.185, 0.19, 0.195, 0.2};
static const double far_tail[] = {1e-6, 1e-5, 1e-4, 1e-3};
static const double roc_rates[] = {1e-4, 2e-4, 5e-4, 0.001, 0.002, 0.005, 0.01, 0.02,
                                   0.05, 0.1,  0.2,  0.3,   0.5,   0.7,   1};
static const double mean_edges[] = {0, 1, 10, 100, 1000};
static const double effect_edges[] = {0, 0.5, 1, 1.5, 2, 3};

const threshold_list standard_levels = {usual_levels, COUNT_OF(usual_levels)};

#define OWN_LEVELS(list) .own_levels = {list, COUNT_OF(list)}
#define IS(words) .definition = words
#define DESCRIBE_METRIC(metric, its_scale, ...)                                                    \
    {.name = #metric, .scale = its_scale, .thresholds = __VA_ARGS__},
const metric_kind metric_kinds[METRIC_COUNT] = {METRICS(DESCRIBE_METRIC)};

const metric_kind failed_metric = {.name = "failed", .scale = SCALE_YES_OR_NO};
const metric_kind neglected_metric = {.name = "neglected", .scale = SCALE_SHARE};

bool metric_has_level(const metric_kind *metric, double level)
{
    return thresholds_have(standard_levels, level) || thresholds_have(metric->own_levels, level);
}

const char *metric_stratum_in_words(arena *memory, const metric_kind *metric, double threshold)
{
    const threshold_list edges = metric->own_levels;
    if (edges.levels != mean_edges && edges.levels != effect_edges) {
        return NULL;
    }
    const char *genes =
        edges.levels == mean_edges ? "genes with a mean count" : "DE genes with a true |log2fc|";
    for (size_t i = 0; i < edges.count; i++) {
        if (edges.levels[i] == threshold) {
            return i + 1 < edges.count ? text_format(memory, "%s from %g to %g", genes, threshold,
                                                     edges.levels[i + 1])
                                       : text_format(memory, "%s of %g or more", genes, threshold);
        }
    }
    return NULL;
}
