#include "api/experiments.h"

#include "base/clock.h"
#include "search/search.h"

static status run(const request *call, problem *why)
{
    const char *out = request_text(call, "out", NULL);
    plan experiment;
    run_share share;
    store results;
    run_tally tally;
    TRY(experiment_load(call, &experiment, why));
    TRY(experiment_share(call, &share, why));
    const output_folder files = plan_output_folder(call->memory, &experiment, out);
    TRY(share.shards == 1 ? output_folder_check(&files, FAILURES_FILE, why) : STATUS_OK);
    TRY(experiment_open_store(call, &experiment, out, &results, why));
    TRY(experiment_compute(&experiment, &results, share, &tally, why));
    const double started = clock_seconds();
    TRY(search_run(&experiment, &results, share, why));
    notice("%s: searched in %s", experiment.name,
           text_from_duration(call->memory, clock_seconds() - started));
    if (share.shards > 1) {
        return STATUS_OK;
    }
    return experiment_present_search(call, &results, why);
}

debench_status debench_search(const debench_context *settings, const char *experiment,
                              const debench_option *given, const debench_result **result)
{
    return request_serve(&search_command, run, settings,
                         (request){.operand = experiment, .given = given}, result);
}
