#include "cli/experiments.h"

static status report_in(const invocation *call, store *results, problem *why)
{
    TRY(store_open(call->operands[0], STORE_UPDATE, results, why));
    TRY(store_summarize(results, why));
    return experiment_present(call, results, why);
}

static status run(const invocation *call, problem *why)
{
    store results;
    const status outcome = report_in(call, &results, why);
    store_close(&results);
    return outcome;
}

const command report_command = {
    .name = "report",
    .operands = "DIR",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Draw the report of an earlier run",
    .description =
        "Writes DIR/report.html and DIR/figures/ from DIR/results.sqlite, and needs nothing else.",
    .flags = (const flag_spec[]){FORMAT_FLAGS, {0}},
    .examples = "  debench report results\n  debench report results --pdf --png\n",
    .run = run};
