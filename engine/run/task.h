/* A method's work on one replicate of a scenario. */
#ifndef DEBENCH_RUN_TASK_H
#define DEBENCH_RUN_TASK_H

#include "config/replicate.h"
#include "metrics/measurements.h"
#include "store/answers.h"

/* One thread's own use of each method and simulator. Their programs start when they are first
 * needed, and last until the arena is freed. */
typedef struct {
    method_session *sessions; /* by method */
    supply *supplies;         /* by scenario */
} workbench;

workbench workbench_new(arena *memory, const plan *experiment);

/* How many threads can each hold a dataset that takes so many bytes; at least one. */
size_t datasets_that_fit(double bytes);

/* Whether another program makes its datasets. */
static inline bool scenario_has_program(const scenario *setup)
{
    return setup->source->open != NULL;
}

/* Belongs to one thread. */
typedef struct {
    replicate_data drawn;
    const char *digest; /* of the dataset, if another program made it */
    status outcome;     /* of making it; a failure here fails each of its tasks */
    problem why;
} task_input;

void task_input_make(arena *memory, const plan *experiment, supply *source, size_t replicate,
                     task_input *input);

typedef struct {
    bool failed;
    const char *message; /* the cause, or else the method's notes */
    double seconds;
    program_facts program;
    gene_results genes; /* of the scored genes */
    const gene_results *by_type;
    stored_answer answer; /* of another program */
} task_output;

task_output task_run(arena *memory, const plan *experiment, method_session *session,
                     task_input *input);

/* Every metric of an output that has not failed. It fails now if a query of the user's does. */
measurements task_score(arena *memory, const plan *experiment, threshold_list levels,
                        const task_input *input, const char *label, task_output *done);

/* Likewise for each cell type on its own. */
const measurements *task_score_types(arena *memory, const plan *experiment, threshold_list levels,
                                     const task_input *input, const char *label, task_output *done);

/* Makes the same output from an earlier run of the method's program on this dataset, and does not
 * run it. Returns false if there was none, or if its answer is damaged. */
MUST_CHECK bool task_recall(arena *memory, const plan *experiment, method_session *session,
                            task_input *input, earlier_fit earlier, task_output *recalled);

#endif
