#include "judge/trust_checks.h"

#include "numeric/order.h"

/* Twice the FDR at which genes are called. */
static const double tolerated_share = 0.1;

enum {
    ENOUGH_SHUFFLES = 19 /* for the true labels to be the best of 20 */
};

static check_outcome check_samples(arena *memory, const trust_evidence *trust, trust_verdict *found)
{
    const sample_review *review = &trust->samples;
    sample_list *noisy = &found->noisy;
    for (size_t i = 0; review->scatter && i < trust->rule.samples; i++) {
        if (review->scatter[i] > NOISY_SCATTER && !is_accused(&review->faults, i)) {
            APPEND(memory, size_t, noisy->samples, noisy->count, i);
            noisy->worst_scatter = fmax(noisy->worst_scatter, review->scatter[i]);
        }
    }
    if (review->faults.count > 0) {
        return CHECK_WARNS;
    }
    if (!review->scatter || all_missing(review->scatter, trust->rule.samples)) {
        return CHECK_NOT_DONE;
    }
    return review->labels.can_tell ? CHECK_PASSED : CHECK_LIMITED;
}

static check_outcome check_shuffles(arena *memory, const trust_evidence *trust,
                                    trust_verdict *found)
{
    double *calls = NEW(memory, double, trust->shuffled_count);
    for (size_t i = 0; i < trust->shuffled_count; i++) {
        const shuffled_run *run = &trust->shuffled[i];
        if (!run->labels.is_close) {
            calls[found->shuffles++] = (double)run->calls;
            found->as_many += run->calls >= trust->calls;
        }
    }
    if (found->shuffles == 0) {
        return CHECK_NOT_DONE;
    }
    found->typical_calls = (size_t)ceil(quantile_of(calls, found->shuffles, 0.5));
    found->most_calls = (size_t)quantile_of(calls, found->shuffles, 1);
    found->is_typical_high = (double)found->typical_calls > tolerated_share * (double)trust->calls;
    if (trust->calls == 0) {
        return CHECK_NOT_DONE;
    }
    if (found->is_typical_high ||
        (double)found->as_many > tolerated_share * (double)found->shuffles) {
        return CHECK_WARNS;
    }
    return found->shuffles < ENOUGH_SHUFFLES ? CHECK_LIMITED : CHECK_PASSED;
}

static check_outcome check_leaving_out(const trust_evidence *trust, size_t genes,
                                       trust_verdict *found)
{
    if (trust->calls == 0 || trust->reduced_fitted == 0) {
        return CHECK_NOT_DONE;
    }
    for (size_t gene = 0; gene < genes; gene++) {
        found->always_called += trust->genes[gene].survived == trust->reduced_fitted;
        found->resting += trust->genes[gene].rests_on != NULL;
    }
    found->carries_most = trust->reduced;
    for (const reduced_run *run = trust->reduced; run < trust->reduced + trust->reduced_count;
         run++) {
        found->carries_most =
            run->carried > found->carries_most->carried ? run : found->carries_most;
    }
    found->are_most_lost = 2 * found->always_called < trust->calls;
    if ((double)found->resting > tolerated_share * (double)trust->calls) {
        return CHECK_WARNS;
    }
    return found->are_most_lost || trust->reduced_fitted < trust->reduced_count ? CHECK_LIMITED
                                                                                : CHECK_PASSED;
}

static check_outcome check_peers(const trust_evidence *trust, size_t genes, trust_verdict *found)
{
    for (size_t gene = 0; trust->peer_count > 0 && gene < genes; gene++) {
        found->confirmed += trust->genes[gene].peers > 0;
    }
    if (trust->peer_count == 0 || trust->calls == 0) {
        return CHECK_NOT_DONE;
    }
    return 2 * found->confirmed < trust->calls ? CHECK_WARNS : CHECK_PASSED;
}

trust_verdict trust_judge(arena *memory, const trust_evidence *trust, size_t genes)
{
    trust_verdict found = {0};
    found.outcomes[CHECK_OF_SAMPLES] = check_samples(memory, trust, &found);
    found.outcomes[CHECK_OF_COLUMNS] =
        trust->samples.columns.count > 0 ? CHECK_WARNS : CHECK_PASSED;
    found.outcomes[CHECK_OF_SHUFFLES] = check_shuffles(memory, trust, &found);
    found.outcomes[CHECK_OF_LEAVING_OUT] = check_leaving_out(trust, genes, &found);
    found.outcomes[CHECK_OF_PEERS] = check_peers(trust, genes, &found);
    bool warns = false;
    for (size_t i = 0; i < TRUST_CHECKS; i++) {
        found.passed += found.outcomes[i] == CHECK_PASSED;
        warns |= found.outcomes[i] == CHECK_WARNS;
    }
    found.overall = warns                          ? CHECK_WARNS
                    : found.passed == TRUST_CHECKS ? CHECK_PASSED
                                                   : CHECK_LIMITED;
    return found;
}
