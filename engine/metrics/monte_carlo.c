#include "metrics/monte_carlo.h"

#include "base/status.h"
#include "numeric/distributions/special.h"

estimate running_mean_estimate(const running_mean *so_far)
{
    const double count = (double)so_far->count;
    const double error = count < 2 ? NOT_AVAILABLE : sqrt(so_far->squares / (count * (count - 1)));
    return (estimate){count > 0 ? so_far->mean : NOT_AVAILABLE, error, count};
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
    return running_mean_estimate(&gap);
}

/* The excess kurtosis of the beta law that has the replicates' mean and variance; at least 0. */
static double share_kurtosis(estimate share)
{
    const double most_variance = share.mean * (1 - share.mean);
    const double variance = share.mcse * share.mcse * share.replicates;
    const double shape_sum = fmax(most_variance / variance - 1, 0);
    const double asymmetry = (1 - 2 * share.mean) * (1 - 2 * share.mean) / most_variance;
    return fmax(6 * (asymmetry * (shape_sum + 1) / (shape_sum + 2) - 1) / (shape_sum + 3), 0);
}

/* The yes-or-no trials that would be as precise, less for the doubt about the spread itself. */
static double effective_trials(estimate share, double tail, double kurtosis)
{
    if (!(share.mcse > 0) || share.mean <= 0 || share.mean >= 1) {
        return share.replicates;
    }
    /* Satterthwaite's degrees of freedom for a sample variance. */
    const double df = 2 / (2 / (share.replicates - 1) + kurtosis / share.replicates);
    const double error = share.mcse * student_quantile(tail, df) / normal_quantile(tail);
    const double trials = share.mean * (1 - share.mean) / (error * error);
    /* Far past this, the interval is a point and the beta quantile loses accuracy. */
    return fmin(fmax(trials, share.replicates), 1e9);
}

/* The upper bound of a share is one less the lower bound of the rest. */
static double share_lower_bound(estimate share, double tail)
{
    /* Above a half the long tail is on this side, and a few replicates may have missed it. */
    const double trials =
        effective_trials(share, tail, share.mean > 0.5 ? share_kurtosis(share) : 0);
    const double events = share.mean * trials;
    /* A sliver of an event has a bound that is all but 0, where the beta quantile is unreliable. */
    return events > 0.05 ? beta_quantile(tail, events, trials - events + 1) : 0;
}

interval share_interval(estimate share, double confidence)
{
    const double tail = 0.5 * (1 - confidence);
    const estimate rest = {1 - share.mean, share.mcse, share.replicates};
    return (interval){share_lower_bound(share, tail), 1 - share_lower_bound(rest, tail)};
}

verdict judge_rate(estimate rate, double limit)
{
    if (isnan(rate.mean)) {
        return VERDICT_NONE;
    }
    const interval plausible = share_interval(rate, 0.95);
    if (plausible.low > limit) {
        return VERDICT_EXCEEDED;
    }
    return plausible.high < limit ? VERDICT_HELD : VERDICT_UNCLEAR;
}

const char *verdict_word(verdict judged)
{
    static const char *const words[] = {[VERDICT_NONE] = "",
                                        [VERDICT_HELD] = "held",
                                        [VERDICT_UNCLEAR] = "unclear",
                                        [VERDICT_EXCEEDED] = "exceeded"};
    return words[judged];
}
