#include "metrics/bounds.h"

#include "numeric/distributions/special.h"

interval student_interval(estimate found, double confidence)
{
    const double reach =
        found.replicates > 1
            ? found.mcse * student_quantile(0.5 * (1 + confidence), found.replicates - 1)
            : HUGE_VAL;
    return (interval){found.mean - reach, found.mean + reach};
}

interval metric_interval(estimate found, metric_scale scale, double confidence)
{
    if (scale_is_share(scale)) {
        return share_interval(found, confidence);
    }
    if (found.mcse != 0) {
        return student_interval(found, confidence);
    }
    /* The highest chance of another value that so many equal ones leave plausible. */
    const double chance = 1 - pow(0.5 * (1 - confidence), 1 / found.replicates);
    const double reach = fmax(fabs(found.mean), 1) * chance;
    const double least = scale == SCALE_SIGNED ? -HUGE_VAL : 0;
    return (interval){fmax(found.mean - reach, least), found.mean + reach};
}

gate_verdict judge_interval(interval plausible, interval limits)
{
    if (plausible.low > limits.high || plausible.high < limits.low) {
        return GATE_FAIL;
    }
    return plausible.low >= limits.low && plausible.high <= limits.high ? GATE_PASS
                                                                        : GATE_INCONCLUSIVE;
}

double replicates_to_settle(estimate found, metric_scale scale, double confidence, interval limits)
{
    const double most = 1e6;
    double enough = most + 1;
    double too_few = found.replicates;
    while (enough - too_few > 1) {
        const double tried = floor(0.5 * (too_few + enough));
        const estimate later = {found.mean, found.mcse * sqrt(found.replicates / tried), tried};
        const interval plausible = metric_interval(later, scale, confidence);
        if (judge_interval(plausible, limits) == GATE_INCONCLUSIVE) {
            too_few = tried;
        } else {
            enough = tried;
        }
    }
    return enough > most ? HUGE_VAL : enough;
}

double replicates_for_precision(estimate pilot, metric_scale scale, double mcse)
{
    const double count = pilot.replicates;
    if (scale == SCALE_YES_OR_NO) {
        const interval plausible = share_interval(pilot, 0.6);
        /* The plausible share with the most variance is the one nearest to a half. */
        const double worst = fmin(fmax(0.5, plausible.low), plausible.high);
        return ceil(worst * (1 - worst) / (mcse * mcse));
    }
    /* The variance is under this bound four times in five. */
    const double variance =
        pilot.mcse * pilot.mcse * count * (count - 1) / chi_square_quantile(0.2, count - 1);
    return ceil(variance / (mcse * mcse));
}
