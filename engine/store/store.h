/* The results of one experiment, in FOLDER/results.sqlite. One thread at a time. */
#ifndef DEBENCH_STORE_STORE_H
#define DEBENCH_STORE_STORE_H

#include "config/plan.h"
#include "metrics/scoring.h"
#include "store/answers.h"

#define STORE_FILE "results.sqlite"

/* A byte of task_pvalues.calls. */
typedef enum {
    CALL_NOT_NULL, /* or the gene was not tested */
    CALL_SPARED,
    CALL_FALSE
} null_call;

typedef struct {
    const char *metric;
    double threshold;
    int64_t id;
} known_measure;

typedef struct {
    arena *memory;
    database *db;
    const char *folder;
    const char *path;
    const char *open_path; /* `path`, or a copy that was brought up to date for reading */

    double next_commit; /* by clock_seconds */
    known_measure *measures;
    size_t measure_count;
} store;

typedef enum {
    STORE_CREATE, /* makes the folder and the store if they are missing */
    STORE_UPDATE,
    STORE_READ /* changes no result, so it works in a folder that cannot be written */
} store_access;

/* To write, takes the folder for this caller alone. A reader sees the store as it was at one
 * moment, with its summaries up to date. The store is open until the arena is freed. */
MUST_CHECK status store_open(arena *memory, const char *folder, store_access access, store *results,
                             problem *why);

/* Opens it to read, and tells the user if the results are not whole. */
MUST_CHECK status store_open_to_show(arena *memory, const char *folder, store *results,
                                     problem *why);

/* Lets a reader that has no copy yet write, to a copy that lasts as long as the arena. */
MUST_CHECK status store_work_on_copy(store *results, problem *why);

bool folder_has_store(arena *memory, const char *folder);

/* Whether the path leads to a store of any name, to where one would be made, or to a file that
 * SQLite keeps beside one. */
bool store_needs_path(arena *memory, const char *path);

/* Whether the file is the stored experiment, or one of its inputs. */
bool store_has_input(store *results, const char *path);
void store_protect_inputs(store *results, output_folder *folder);

/* Makes this plan the one that the views show. `records` gets an id for each scenario and method,
 * scenario by scenario, or 0 where the method is left out. */
MUST_CHECK status store_set_plan(store *results, const plan *experiment, int64_t *records,
                                 problem *why);

/* Sets done[r - 1] for each replicate r of the record that holds all that the plan wants of it. */
void store_find_done(store *results, const plan *experiment, const scenario *wanted, int64_t record,
                     bool *done);

/* What another program made for a task, which waits to be confirmed as versions.h describes. */
typedef struct {
    const char *digest; /* NULL if there is no such thing */
    size_t turn;        /* from 1, in the order in which the run asked for them */
} unconfirmed_work;

typedef struct {
    int64_t record;
    size_t replicate;
    bool failed;
    const char *message;
    double seconds;
    program_facts program; /* if the method is another program */
    /* The rest is read only if the task did not fail. */
    const dataset *data;
    const scored_genes *scored;
    const gene_results *genes;
    measurements scores;
    const measurements *type_scores; /* for each of the dataset's cell types */
    stored_answer answer;            /* of another program */
    bool is_rescored;                /* from an answer that is stored already */
    unconfirmed_work new_dataset;
    unconfirmed_work new_answer;
    bool keeps_genes;
    bool keeps_pvalues;
} task_record;

/* What is written from now on waits for the next commit. */
void store_begin(store *results);

/* Replaces any earlier record of the task. It is saved by the next commit. */
MUST_CHECK status store_add_task(store *results, const task_record *task, problem *why);

/* Saves the tasks that were added. Readers wait meanwhile, so the second does it only as often as
 * leaves them the file 99% of the time, but at least once a second if it is called that often. */
MUST_CHECK status store_commit(store *results, problem *why);
MUST_CHECK status store_commit_if_due(store *results, problem *why);

/* Fills method_differences. Part of store_summarize. */
void store_compare_methods(store *results);

/* Empties the tables that describe the plan. */
void store_clear_plan(store *results);

/* Brings metric_summary, gene_metrics and method_differences up to date. */
MUST_CHECK status store_summarize(store *results, problem *why);

/* Whether the first two take in every task. */
bool store_is_summarized(const store *results);

/* A value from the table `experiment`, or "" if it has no such key. */
const char *store_fact(arena *memory, database *db, const char *key);

/* A row of metric_summary; NaN if there is none. */
estimate store_estimate(database *db, const char *scenario_name, const char *label,
                        const char *metric, double threshold);

/* The id of a metric at a threshold. The name must last as long as the store is open. */
int64_t store_measure(store *results, const char *metric, double threshold);

#endif
