#include "api/experiments.h"

#include "api/frames.h"
#include "api/output_guard.h"
#include "base/system/files.h"
#include "judge/claims.h"
#include "judge/gate.h"
#include "judge/judge.h"
#include "reports/experiment/check_table.h"
#include "reports/experiment/finding.h"
#include "reports/say.h"

static status announce(const request *call, const plan *experiment, store *results, problem *why)
{
    TRY(claims_judge(results->db, why));
    TRY(finding_record(results->db, why));
    const sql_table checks = check_table_of_store(call->memory, results->db);
    const sql_table tally = judge_checks(call->memory, results->db);
    const size_t failed = tally.rows ? (size_t)sql_get(&tally, 0, "failed")->integer : 0;
    const size_t unsettled = tally.rows ? (size_t)sql_get(&tally, 0, "unsettled")->integer : 0;
    TRY(database_check(results->db, why));
    if (context_current()->output) {
        check_table_print(&checks, context_current()->output);
    }
    const sql_table rows =
        database_query(call->memory, results->db, "SELECT * FROM check_results", BIND_NOTHING);
    const debench_table verdicts = frame_of_rows(call->memory, "check_results", &rows);
    result_add_table(call->result, &verdicts);
    request_print("\n%s\n", say(call->memory, "checks counted", &tally, NULL));
    if (request_text(call, "junit", NULL)) {
        const text xml = check_table_junit(call->memory, experiment->name, &checks);
        TRY(file_write(call->memory, request_text(call, "junit", NULL), &xml, why));
    }
    TRY(experiment_report(call, results, why));
    if (failed > 0) {
        return FAILURE(why, "%zu of %zu checks failed", failed, checks.rows);
    }
    problem_describe(why, NOWHERE, "%zu of %zu checks are inconclusive", unsettled, checks.rows);
    return unsettled > 0 ? STATUS_INCONCLUSIVE : STATUS_OK;
}

static status check_junit_path(const request *call, const plan *experiment, problem *why)
{
    const char *path = request_text(call, "junit", NULL);
    if (!path) {
        return STATUS_OK;
    }
    bool is_input = experiment->path && file_is_same(path, experiment->path);
    for (size_t i = 0; i < experiment->inputs.file_count; i++) {
        is_input |= file_is_same(path, experiment->inputs.files[i].path);
    }
    const output_setting known = {is_input, request_text(call, "out", NULL)};
    return output_check(call->memory, path, known, why);
}

static status check_in(const request *call, plan *experiment, store *results, store *baseline,
                       problem *why)
{
    const char *earlier = request_text(call, "baseline", NULL);
    const char *out = request_text(call, "out", NULL);
    run_share share;
    run_tally tally;
    TRY(experiment_share(call, &share, why));
    TRY(check_junit_path(call, experiment, why));
    if (earlier) {
        TRY(store_open_to_show(call->memory, earlier, baseline, why));
        if (file_is_same(baseline->path, path_join(call->memory, out, STORE_FILE))) {
            return BAD_INPUT(why, NOWHERE, "%s and %s must be different folders",
                             option_name(call->memory, "baseline"),
                             option_name(call->memory, "out"));
        }
        TRY(gate_check_baseline(experiment, baseline, why));
    }
    TRY(experiment_open_store(call, experiment, out, results, why));
    TRY(experiment_compute(experiment, results, share, &tally, why));
    TRY(gate_judge(experiment, results, earlier ? baseline : NULL, why));
    const status judged = announce(call, experiment, results, why);
    return experiment_conclude(call, results, tally, judged, why);
}

static status run(const request *call, problem *why)
{
    plan experiment;
    TRY(experiment_load(call, &experiment, why));
    if (experiment.check_count == 0 && !request_text(call, "baseline", NULL)) {
        return BAD_INPUT(why, IN_FILE(experiment.path),
                         "there is nothing to check: give the experiment 'checks', or name a %s",
                         option_name(call->memory, "baseline"));
    }
    store results;
    store baseline;
    return check_in(call, &experiment, &results, &baseline, why);
}

debench_status debench_check(const debench_context *settings, const char *experiment,
                             const debench_option *given, const debench_result **result)
{
    return request_serve(&check_command, run, settings,
                         (request){.operand = experiment, .given = given}, result);
}
