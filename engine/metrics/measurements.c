#include "metrics/measurements.h"

void measurements_add_kind(measurements *scores, const metric_kind *metric, double threshold,
                           double number)
{
    if (isfinite(number)) {
        APPEND(scores->memory, measurement, scores->items, scores->count,
               ((measurement){metric, threshold, number}));
    }
}

void measurements_add(measurements *scores, metric_id metric, double threshold, double number)
{
    measurements_add_kind(scores, &metric_kinds[metric], threshold, number);
}

double measurements_get_kind(const measurements *scores, const metric_kind *metric,
                             double threshold)
{
    for (size_t score_index = 0; score_index < scores->count; score_index++) {
        const measurement *score = &scores->items[score_index];
        if (score->metric == metric && (isnan(threshold) || score->threshold == threshold)) {
            return score->value;
        }
    }
    return NOT_AVAILABLE;
}

double measurements_get(const measurements *scores, metric_id metric, double threshold)
{
    return measurements_get_kind(scores, &metric_kinds[metric], threshold);
}
