/* What the functions that take an experiment, or write its report, have in common. */
#ifndef DEBENCH_API_EXPERIMENTS_H
#define DEBENCH_API_EXPERIMENTS_H

#include "api/offered.h"
#include "api/request.h"
#include "reports/experiment/report.h"
#include "run/runner.h"

typedef struct {
    const char *stem; /* of its file */
    plan experiment;
    const char *missing_data; /* if not NULL, why it cannot run */
} folder_member;

/* Checks every experiment of a folder. An override applies to those that have its key. */
MUST_CHECK status experiments_load_folder(const request *call, experiment_place folder,
                                          folder_member **members, size_t *count, problem *why);

/* As experiment_find, but gives no path if the operand is the experiment itself. */
MUST_CHECK status experiment_locate(const request *call, experiment_place *place, problem *why);

/* Loads the operand, a path, an installed name or a text, as EXPERIMENT_FLAGS say. */
MUST_CHECK status experiment_load_from(const request *call, experiment_place place, plan *loaded,
                                       problem *why);
MUST_CHECK status experiment_load(const request *call, plan *loaded, problem *why);

MUST_CHECK status experiment_share(const request *call, run_share *share, problem *why);

/* Opens the store that the call will change, and withdraws its report. */
MUST_CHECK status experiment_open_store(const request *call, const plan *experiment,
                                        const char *folder, store *results, problem *why);

/* Runs what the store lacks, after any pilot, and says what it did. */
MUST_CHECK status experiment_compute(plan *experiment, store *results, run_share share,
                                     run_tally *tally, problem *why);

/* The status of a run, which fails if any task did. A host that was given no summary gets the first
 * such task in the message. */
MUST_CHECK status experiment_conclude(const request *call, const store *results, run_tally tally,
                                      status outcome, problem *why);

/* Unless told not to, writes the report and prints its path. */
MUST_CHECK status experiment_report(const request *call, store *results, problem *why);

/* As store_open_to_show, and with the verdicts and the finding of the results as they stand. */
MUST_CHECK status experiment_open_to_show(arena *memory, const char *folder, store *results,
                                          problem *why);

/* Judges the claims, records the finding, and prints them and the summary table; then as
 * experiment_report. */
MUST_CHECK status experiment_present(const request *call, store *results, problem *why);

/* The same for a search, with its failures.yaml and the table "failures". Fails if it found any. */
MUST_CHECK status experiment_present_search(const request *call, store *results, problem *why);

#endif
