#include "cli/experiments.h"

#include "run/progress.h"
#include "run/runner.h"

static void tell_left_out(const plan *experiment)
{
    for (size_t m = 0; m < experiment->method_count; m++) {
        const scenario *first = NULL;
        size_t others = 0;
        for (const scenario *cell = experiment->scenarios;
             cell < experiment->scenarios + experiment->scenario_count; cell++) {
            if (cell->left_out[m] && *cell->left_out[m]) {
                others += first != NULL;
                first = first ? first : cell;
            }
        }
        if (first) {
            notice("left out of %s%s: %s", first->name, others ? " and others" : "",
                   first->left_out[m]);
        }
    }
}

static status run_in(const invocation *call, const plan *experiment, store *results, problem *why)
{
    TRY(store_open(flag_text(call, "out", NULL), true, results, why));
    run_tally tally;
    TRY(run_plan(experiment, results, call->threads, &tally, why));
    notice("%s: computed %zu of %zu tasks in %s%s", experiment->name, tally.computed, tally.total,
           duration_text(call->memory, tally.seconds),
           tally.computed < tally.total ? "; the rest were in the store" : "");
    TRY(experiment_present(call, results, why));
    if (tally.failed > 0) {
        return FAILURE(why, "%zu of %zu tasks failed; task_log in the store has the causes",
                       tally.failed, tally.total);
    }
    return STATUS_OK;
}

static status run(const invocation *call, problem *why)
{
    plan experiment;
    TRY(experiment_load(call, &experiment, why));
    tell_left_out(&experiment);
    store results;
    const status outcome = run_in(call, &experiment, &results, why);
    store_close(&results);
    return outcome;
}

static const flag_spec flags[] = {
    {.name = "out", .placeholder = "DIR", .help = "the folder for the results", .required = true},
    EXPERIMENT_FLAGS,
    {.name = "no-report", .help = "fill the store, but write no report"},
    FORMAT_FLAGS,
    {0}};

const command run_command = {
    .name = "run",
    .operands = "EXPERIMENT",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Run an experiment: simulate, test, score and report",
    .description =
        "Runs every method on every replicate of every scenario, and writes DIR/results.sqlite,\n"
        "DIR/report.html and DIR/figures/. Run again, it computes only what is missing or "
        "changed.\n"
        "EXPERIMENT is a YAML file, or a name from 'debench list'.",
    .flags = flags,
    .examples = "  debench run quickstart --out results\n"
                "  debench run study.yaml --out results --set replicates=200 --set genes=20000\n"
                "  debench run study.yaml --out results --set methods.pt.scale=log --pdf\n",
    .run = run};
