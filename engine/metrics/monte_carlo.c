#include "metrics/monte_carlo.h"

#include "base/status.h"
#include "numeric/special.h"

void running_mean_add(running_mean *so_far, double value)
{
    const double gap = value - so_far->mean;
    so_far->count++;
    so_far->mean += gap / (double)so_far->count;
    so_far->squares += gap * (value - so_far->mean);
}

double running_mean_error(const running_mean *so_far)
{
    const double count = (double)so_far->count;
    return count < 2 ? NOT_AVAILABLE : sqrt(so_far->squares / (count * (count - 1)));
}

estimate paired_difference(const double *first, const double *second, size_t replicates)
{
    running_mean gap = {0};
    for (size_t i = 0; i < replicates; i++) {
        const double difference = first[i] - second[i];
        if (!isnan(difference)) {
            running_mean_add(&gap, difference);
        }
    }
    return (estimate){gap.count ? gap.mean : NOT_AVAILABLE, running_mean_error(&gap),
                      (double)gap.count};
}

interval share_interval(estimate share, double confidence)
{
    const double tail = 0.5 * (1 - confidence);
    double trials = share.replicates;
    if (share.mcse > 0) {
        const double widening =
            student_quantile(tail, share.replicates - 1) / normal_quantile(tail);
        const double error = widening * share.mcse;
        /* Far past this, the interval is a point and the beta quantile loses accuracy. */
        trials = fmin(fmax(share.mean * (1 - share.mean) / (error * error), trials), 1e9);
    }
    const double events = share.mean * trials;
    const double rest = trials - events;
    /* A sliver of an event has a bound that is all but 0, where the beta quantile is unreliable. */
    return (interval){.low = events > 0.05 ? beta_quantile(tail, events, rest + 1) : 0,
                      .high = rest > 0.05 ? beta_quantile(1 - tail, events + 1, rest) : 1};
}

verdict judge_rate(estimate rate, double nominal)
{
    if (isnan(rate.mean)) {
        return VERDICT_NONE;
    }
    const interval plausible = share_interval(rate, 0.95);
    if (plausible.low > 1.1 * nominal) {
        return VERDICT_EXCEEDED;
    }
    return plausible.high <= 1.5 * nominal ? VERDICT_HELD : VERDICT_UNCLEAR;
}

const char *verdict_word(verdict judged)
{
    static const char *const words[] = {[VERDICT_NONE] = "",
                                        [VERDICT_HELD] = "held",
                                        [VERDICT_UNCLEAR] = "unclear",
                                        [VERDICT_EXCEEDED] = "exceeded"};
    return words[judged];
}
