/* A program that changes during a run, and stays so, no longer repeats the first work that it did.
 * One that has been changed back since the run was stopped does not repeat the last. The trials in
 * between are for a change that was undone while the run went on. */
#include "run/recheck.h"

#include "run/task.h"
#include "run/trials.h"

enum {
    TASKS_PER_TRIAL = 10
};

static int64_t record_at(recheck_scope scope, size_t position, size_t method_index)
{
    return scope.records[position * scope.experiment->method_count + method_index];
}

/* Whether another program does that work for this method on this scenario. */
static bool has_program(recheck_scope scope, work_kind kind, size_t position, size_t method_index)
{
    const plan *experiment = scope.experiment;
    return record_at(scope, position, method_index) != 0 &&
           (kind == WORK_DATASET ? scenario_has_program(&experiment->scenarios[position])
                                 : method_is_external(experiment->methods[method_index].chosen));
}

static void tell_set_aside(const char *label, const trial *tried)
{
    if (tried->outcome == TRIAL_ERRATIC) {
        notice("%s gives other results each time on the same data, so its stored ones cannot be "
               "trusted and are computed again; seed it with {seed}",
               label);
    } else {
        notice("%s no longer gives its stored results, so they are set aside", label);
    }
}

/* Each fit was computed at its own time, so each is tried. */
static void choose_versions(arena *memory, recheck_scope scope)
{
    const plan *experiment = scope.experiment;
    const size_t methods = experiment->method_count;
    trial_list trials = {.kind = WORK_ANSWER};
    for (size_t pair = 0; pair < experiment->scenario_count * methods; pair++) {
        trial tried = {.position = pair / methods, .method = pair % methods};
        if (has_program(scope, WORK_ANSWER, tried.position, tried.method)) {
            tried.expected = versions_typical_answer(memory, scope.results, scope.records[pair],
                                                     &tried.replicate);
        }
        if (tried.expected) {
            APPEND(memory, trial, trials.items, trials.count, tried);
        }
    }
    trials_run(experiment, scope.datasets_at_once, trials);
    bool *is_told = NEW(memory, bool, methods);
    for (const trial *tried = trials.items; tried < trials.items + trials.count; tried++) {
        if (versions_choose(scope.results, record_at(scope, tried->position, tried->method),
                            tried->replicate, tried->given) &&
            !is_told[tried->method]) {
            tell_set_aside(experiment->methods[tried->method].label, tried);
            is_told[tried->method] = true;
        }
    }
}

/* The confirming of one kind of work. A program is a method, or the simulator of a family of
 * scenarios, and all that it did stands or falls together. */
typedef struct {
    arena *memory;
    recheck_scope scope;
    bool is_resuming;
    trial_list trials;
    size_t *programs; /* by scenario: the first of its family */
    bool *is_tried;   /* by program */
} review;

static size_t program_of(const review *held, size_t position, size_t method_index)
{
    return held->trials.kind == WORK_DATASET ? held->programs[position] : method_index;
}

/* A scenario's methods share its datasets, so the same trial may come up again. */
static void add_trial(review *held, trial wanted)
{
    trial_list *trials = &held->trials;
    for (size_t i = trials->count;
         trials->kind == WORK_DATASET && i-- > 0 && trials->items[i].position == wanted.position;) {
        if (trials->items[i].replicate == wanted.replicate &&
            text_equal(trials->items[i].expected, wanted.expected)) {
            return;
        }
    }
    APPEND(held->memory, trial, trials->items, trials->count, wanted);
    held->is_tried[program_of(held, wanted.position, wanted.method)] = true;
}

/* Results are filed under the first dataset, which the plan saw. A pilot draws other ones. */
static void add_trial_of_first(review *held, size_t position)
{
    const plan *experiment = held->scope.experiment;
    const scenario *setup = &experiment->scenarios[position];
    if (setup->prepared.first_readable &&
        digest_equal(setup->stream_key, scenario_stream_key(setup, experiment->seed))) {
        add_trial(held,
                  (trial){.position = position,
                          .replicate = setup->prepared.first_readable,
                          .expected = digest_to_text(held->memory, setup->prepared.first_content)});
    }
}

static void add_trials(review *held, size_t position, size_t method_index)
{
    const recheck_scope scope = held->scope;
    const work_kind kind = held->trials.kind;
    const sql_table work = versions_unconfirmed(held->memory, scope.results,
                                                record_at(scope, position, method_index), kind);
    if (kind == WORK_DATASET && work.rows > 0) {
        add_trial_of_first(held, position);
    }
    /* A lone answer is of one version, though perhaps not of the other scenarios'. */
    if (kind == WORK_ANSWER && work.rows == 1 &&
        (scope.experiment->scenario_count == 1 || held->is_tried[method_index])) {
        return;
    }
    for (size_t i = 0; i < work.rows; i++) {
        if (i % TASKS_PER_TRIAL == 0 || (held->is_resuming && i + 1 == work.rows)) {
            add_trial(held, (trial){.position = position,
                                    .method = method_index,
                                    .replicate = (size_t)sql_get(&work, i, "replicate")->integer,
                                    .expected = sql_get(&work, i, "digest")->text});
        }
    }
}

static void settle(const review *held, int64_t record, trial_outcome outcome)
{
    store *results = held->scope.results;
    const work_kind kind = held->trials.kind;
    if (outcome == TRIAL_REPEATED) {
        versions_confirm(results, record, kind);
    } else if (outcome == TRIAL_CHANGED || held->is_resuming) {
        versions_drop_unconfirmed(results, record, kind);
    } else if (outcome == TRIAL_ERRATIC) {
        versions_stop_waiting(results, record, kind);
    }
}

static status tell_outcome(const review *held, size_t program, trial_outcome outcome, problem *why)
{
    if (outcome == TRIAL_REPEATED) {
        return STATUS_OK;
    }
    const plan *experiment = held->scope.experiment;
    const char *name = held->trials.kind == WORK_ANSWER
                           ? experiment->methods[program].label
                           : text_format(held->memory, "the simulator of %s",
                                         experiment->scenarios[program].family);
    if (held->is_resuming) {
        notice("%s gives only some of its stored results, so all that were unconfirmed are "
               "computed again",
               name);
    } else if (outcome == TRIAL_CHANGED) {
        return FAILURE(why, "%s changed during the run, so its results were dropped; run again",
                       name);
    } else if (outcome == TRIAL_FAILED) {
        return FAILURE(why,
                       "%s now fails on a dataset that it managed before, so it may have changed "
                       "during the run; run again to confirm its results",
                       name);
    } else {
        notice("%s gives other results each time, so they cannot be confirmed; seed it with {seed}",
               name);
    }
    return STATUS_OK;
}

static size_t *first_of_families(arena *memory, const plan *experiment)
{
    size_t *firsts = NEW(memory, size_t, experiment->scenario_count);
    for (size_t i = 1; i < experiment->scenario_count; i++) {
        const scenario *setup = &experiment->scenarios[i];
        firsts[i] = setup->family == setup[-1].family ? firsts[i - 1] : i;
    }
    return firsts;
}

static status confirm(arena *memory, recheck_scope scope, work_kind kind, bool is_resuming,
                      problem *why)
{
    const plan *experiment = scope.experiment;
    const size_t methods = experiment->method_count;
    const size_t pairs = experiment->scenario_count * methods;
    const size_t programs = kind == WORK_DATASET ? experiment->scenario_count : methods;
    review held = {.memory = memory,
                   .scope = scope,
                   .is_resuming = is_resuming,
                   .trials = {.kind = kind},
                   .programs = first_of_families(memory, experiment),
                   .is_tried = NEW(memory, bool, programs)};
    for (size_t pair = 0; pair < pairs; pair++) {
        if (has_program(scope, kind, pair / methods, pair % methods)) {
            add_trials(&held, pair / methods, pair % methods);
        }
    }
    /* The trials take a while, and may be interrupted. */
    TRY(held.trials.count > 0 ? store_summarize(scope.results, why) : STATUS_OK);
    trials_run(experiment, scope.datasets_at_once, held.trials);
    trial_outcome *outcomes = NEW(memory, trial_outcome, programs);
    for (size_t i = 0; i < held.trials.count; i++) {
        const trial *tried = &held.trials.items[i];
        trial_outcome *deciding = &outcomes[program_of(&held, tried->position, tried->method)];
        *deciding = tried->outcome > *deciding ? tried->outcome : *deciding;
    }
    database_script(scope.results->db, "BEGIN");
    for (size_t pair = 0; pair < pairs; pair++) {
        if (has_program(scope, kind, pair / methods, pair % methods)) {
            settle(&held, scope.records[pair],
                   outcomes[program_of(&held, pair / methods, pair % methods)]);
        }
    }
    database_script(scope.results->db, "COMMIT");
    for (size_t program = 0; program < programs; program++) {
        TRY(tell_outcome(&held, program, outcomes[program], why));
    }
    return STATUS_OK;
}

/* A method's answers can be repeated only on the same datasets, so those come first. */
static status confirm_all(recheck_scope scope, bool is_resuming, problem *why)
{
    arena scratch = {0};
    status outcome = confirm(&scratch, scope, WORK_DATASET, is_resuming, why);
    if (outcome == STATUS_OK) {
        outcome = confirm(&scratch, scope, WORK_ANSWER, is_resuming, why);
    }
    arena_free(&scratch);
    return outcome;
}

status recheck_stored(recheck_scope scope, problem *why)
{
    arena scratch = {0};
    choose_versions(&scratch, scope);
    arena_free(&scratch);
    TRY(confirm_all(scope, true, why));
    return database_check(scope.results->db, why);
}

status recheck_computed(recheck_scope scope, problem *why)
{
    return confirm_all(scope, false, why);
}
