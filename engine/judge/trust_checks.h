/* What the evidence on one analysis's list of calls comes to. */
#ifndef DEBENCH_JUDGE_TRUST_CHECKS_H
#define DEBENCH_JUDGE_TRUST_CHECKS_H

#include "analysis/trust.h"

typedef enum {
    CHECK_PASSED,
    CHECK_LIMITED, /* it found no fault, but had little to go on */
    CHECK_NOT_DONE,
    CHECK_WARNS
} check_outcome;

enum {
    CHECK_OF_SAMPLES,
    CHECK_OF_COLUMNS,
    CHECK_OF_SHUFFLES,
    CHECK_OF_LEAVING_OUT,
    CHECK_OF_PEERS,
    TRUST_CHECKS
};

typedef struct {
    size_t *samples;
    size_t count;
    double worst_scatter;
} sample_list;

typedef struct {
    check_outcome outcomes[TRUST_CHECKS];
    check_outcome overall;
    size_t passed; /* checks */

    sample_list noisy; /* but not accused */

    /* Of the shuffles that are far from the true labels. */
    size_t shuffles, typical_calls, most_calls;
    size_t as_many;       /* shuffles with as many calls as the true labels */
    bool is_typical_high; /* so the check warns, whatever `as_many` is */

    size_t always_called; /* whichever samples are left out */
    size_t resting;       /* calls that rest on the samples of one run */
    bool are_most_lost;
    const reduced_run *carries_most;

    size_t confirmed; /* calls that another method makes too */
} trust_verdict;

/* `genes` are those of the whole table. */
trust_verdict trust_judge(arena *memory, const trust_evidence *trust, size_t genes);

#endif
