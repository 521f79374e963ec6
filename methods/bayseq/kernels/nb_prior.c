/* A lane is a draw from the prior. */
#include "methods/bayseq/nb_prior.h"

#include "numeric/lanes/lanes_gamma.h"

static double log_sum_exp(double *logs, size_t count, size_t left_out)
{
    if (left_out < count) {
        logs[left_out] = -HUGE_VAL;
    }
    lanes tops = lanes_fill(-HUGE_VAL);
    for (size_t k = 0; k < count; k += LANES) {
        tops = lanes_max(tops, lanes_load(logs + k));
    }
    const double top = lanes_largest(tops);
    lanes sum = {0};
    for (size_t k = 0; k < count; k += LANES) {
        const lanes gap = lanes_load(logs + k) - top;
        if (lanes_any(gap > -40)) {
            sum += finite_exp(gap);
        }
    }
    return top + log(lanes_sum(sum));
}

void KERNEL(nb_prior)(const nb_prior *prior, const double *counts, size_t own, double *scratch,
                      double evidence[2])
{
    const size_t draws = prior->draws;
    double *together = scratch;
    double *apart = scratch + draws;
    memcpy(together, prior->constants[0], draws * sizeof(double));
    evidence[1] = 0;
    for (size_t group = 0; group < prior->groups; group++) {
        memcpy(apart, prior->constants[1] + group * draws, draws * sizeof(double));
        for (size_t i = prior->starts[group]; i < prior->starts[group + 1]; i++) {
            const double y = counts[i];
            const double *known =
                y < (double)NB_PRIOR_TABLE ? prior->log_gammas + (size_t)y * draws : NULL;
            const double *odds[] = {prior->log_odds[0] + i * draws, prior->log_odds[1] + i * draws};
            for (size_t k = 0; k < draws; k += LANES) {
                const lanes shared = known ? lanes_load(known + k)
                                           : lanes_log_gamma(y + lanes_load(prior->sizes + k));
                lanes_store(together + k,
                            lanes_load(together + k) + shared + y * lanes_load(odds[0] + k));
                lanes_store(apart + k,
                            lanes_load(apart + k) + shared + y * lanes_load(odds[1] + k));
            }
        }
        evidence[1] += log_sum_exp(apart, draws, own);
    }
    evidence[0] = log_sum_exp(together, draws, own);
}
