#include "run/trials.h"

#include "base/parallel.h"
#include "run/task.h"

#include <stdatomic.h>

typedef struct {
    const plan *experiment;
    trial_list trials;
    atomic_size_t next;
} shared_trials;

/* The digest of what the program gives, or NULL. */
static const char *attempt(arena *memory, const shared_trials *shared, workbench bench,
                           const trial *tried)
{
    arena scratch = {0};
    task_input input;
    task_input_make(&scratch, shared->experiment, &bench.supplies[tried->position],
                    tried->replicate, &input);
    const char *given =
        shared->trials.kind == WORK_DATASET
            ? input.digest
            : task_run(&scratch, shared->experiment, &bench.sessions[tried->method], &input)
                  .answer.digest;
    given = given ? text_copy(memory, given) : NULL;
    arena_free(&scratch);
    return given;
}

static void run_trial(arena *memory, const shared_trials *shared, workbench bench, trial *tried)
{
    const char *first = attempt(memory, shared, bench, tried);
    const bool is_expected = first && text_equal(first, tried->expected);
    const char *second = is_expected ? first : attempt(memory, shared, bench, tried);
    const char *given = first ? first : second;
    if (!given) {
        tried->outcome = TRIAL_FAILED;
    } else if (second && !text_equal(given, second)) {
        tried->outcome = TRIAL_ERRATIC;
    } else {
        tried->outcome = text_equal(given, tried->expected) ? TRIAL_REPEATED : TRIAL_CHANGED;
    }
    snprintf(tried->given, sizeof tried->given, "%s", given ? given : "");
}

static void take_trials(void *argument, size_t worker)
{
    (void)worker;
    shared_trials *shared = argument;
    arena memory = {0};
    const workbench bench = workbench_new(&memory, shared->experiment);
    for (size_t i; (i = shared->next++) < shared->trials.count;) {
        context_check();
        run_trial(&memory, shared, bench, &shared->trials.items[i]);
    }
    arena_free(&memory);
}

void trials_run(const plan *experiment, size_t at_once, trial_list trials)
{
    if (trials.count > 0) {
        parallel_jobs(at_once, take_trials,
                      &(shared_trials){.experiment = experiment, .trials = trials});
    }
}
