/* Holds an experiment's claims against its results. */
#ifndef DEBENCH_JUDGE_CLAIMS_H
#define DEBENCH_JUDGE_CLAIMS_H

#include "config/plan.h"
#include "store/database.h"

/* The verdicts on a claim that was judged, by its kind. */
typedef struct {
    const char *holds;
    const char *fails;
} verdict_words;
extern const verdict_words claim_verdicts[CLAIM_KINDS];

/* Those on one that was not: it cannot be measured, the run has too few replicates for it, or its
 * query gives no row or NULL. */
#define CLAIM_UNAVAILABLE "unavailable"
#define CLAIM_UNJUDGED "unjudged"
#define CLAIM_NO_DATA "no data"

/* Fills claim_results. */
MUST_CHECK status claims_judge(database *db, problem *why);

#endif
