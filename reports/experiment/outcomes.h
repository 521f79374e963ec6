/* How each method did on each scenario: the judged rows, as the overview and the summary show them.
 */
#ifndef DEBENCH_REPORTS_EXPERIMENT_OUTCOMES_H
#define DEBENCH_REPORTS_EXPERIMENT_OUTCOMES_H

#include "metrics/monte_carlo.h"
#include "store/database.h"

/* Means over the replicates, NaN where there is none. Power and AUC are among the genes that pass
 * the filter. */
typedef enum {
    OUTCOME_FDR,
    OUTCOME_TYPE1,
    OUTCOME_POWER,
    OUTCOME_CONFIRMED,
    OUTCOME_OPPOSITE,
    OUTCOME_SPECIFICITY,
    OUTCOME_AUC,
    OUTCOME_CALLS,
    OUTCOME_UNTESTED,
    OUTCOME_SECONDS,
    OUTCOME_MEASURES
} outcome_measure;

typedef struct {
    size_t scenario_position, method_position;
    const char *scenario; /* its name in the store */
    const char *label;    /* and in plain words */
    const char *method;
    bool is_drawn;
    size_t planned, done;    /* replicates */
    const char *cutoff_name; /* of the method's score, or "" if `threshold` is an FDR */
    double threshold;
    double mean[OUTCOME_MEASURES];
    double mcse[OUTCOME_MEASURES];
    verdict fdr_verdict, type1_verdict;
} method_outcome;

typedef struct {
    /* By scenario, then method. A method with only a score has one for each of its cutoffs. */
    const method_outcome *items;
    size_t count;
    size_t scenarios, methods;
    const method_outcome **grid; /* for outcome_at */
    sql_table measures;          /* the row of queries/measures.sql */
} outcome_table;

outcome_table outcomes_of_store(arena *memory, database *db, double verdict_limit);

/* At the method's first cutoff, if it has several. NULL if it did not run on that scenario. */
static inline const method_outcome *outcome_at(const outcome_table *all, size_t scenario_position,
                                               size_t method_position)
{
    return all->grid[scenario_position * all->methods + method_position];
}

/* Some outcomes of one method, taken together. Starts as {0}. */
typedef struct {
    size_t count;
    size_t verdicts[VERDICT_EXCEEDED + 1]; /* on the FDR */
    running_mean means[OUTCOME_MEASURES];
    const method_outcome *last;
} outcome_tally;

/* Does nothing with NULL. */
void outcome_tally_add(outcome_tally *tally, const method_outcome *added);

/* NaN if no outcome has the measure. */
double outcome_tally_mean(const outcome_tally *tally, outcome_measure measure);

/* The outcomes that have a verdict. */
size_t outcome_tally_judged(const outcome_tally *tally);

#endif
