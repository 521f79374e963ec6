/* The results of one experiment, in FOLDER/results.sqlite. One thread at a time. */
#ifndef DEBENCH_STORE_STORE_H
#define DEBENCH_STORE_STORE_H

#include "config/plan.h"
#include "metrics/measurements.h"
#include "store/database.h"

typedef struct {
    const char *metric;
    double threshold;
    int64_t id;
} known_measure;

typedef struct {
    arena memory;
    database *db;
    const char *folder;
    const char *path;
    int lock;
    known_measure *measures;
    size_t measure_count;
} store;

/* Takes the folder for this process alone. With `create`, makes the folder and the store if they
 * are missing. Call store_close whether or not it succeeds. */
MUST_CHECK status store_open(const char *folder, bool create, store *results, problem *why);
void store_close(store *results);

/* Makes this plan the one that the views show. `cells` gets an id for each scenario and method,
 * scenario by scenario, or 0 where the method is left out. */
MUST_CHECK status store_set_plan(store *results, const plan *experiment, int64_t *cells,
                                 problem *why);

/* Sets done[r - 1] for each replicate r of the cell that holds all that the plan wants of it. */
void store_find_done(store *results, const plan *experiment, const scenario *wanted, int64_t cell,
                     bool *done);

typedef struct {
    int64_t cell;
    size_t replicate;
    bool failed;
    const char *message;
    double seconds;
    /* The rest is read only if the task did not fail. */
    const dataset *data;
    const gene_results *genes;
    measurements scores;
    bool keeps_genes;
    bool keeps_pvalues;
} task_record;

/* One transaction, which replaces any earlier record of the task. */
MUST_CHECK status store_add_task(store *results, const task_record *task, problem *why);

/* Brings metric_summary and gene_metrics up to date with the tasks. */
MUST_CHECK status store_summarize(store *results, problem *why);

/* The id of a metric at a threshold. `metric` must outlive the store. */
int64_t store_measure(store *results, const char *metric, double threshold);

#endif
