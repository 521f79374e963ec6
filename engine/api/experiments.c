#include "api/experiments.h"

#include "api/frames.h"
#include "reports/experiment/custom_figures.h"
#include "reports/experiment/finding.h"
#include "reports/members.h"
#include "reports/report_files.h"
#include "run/pilot.h"
#include "search/search.h"

#include "base/clock.h"
#include "config/load.h"
#include "judge/claims.h"
#include "judge/judge.h"

#include <stdlib.h>
#include <string.h>

static plan_request request_of(const request *call)
{
    const request_values settings = request_all(call, "set");
    const char *data_folder = request_text(call, "data", getenv("DEBENCH_DATA"));
    return (plan_request){.folder = request_text(call, "relative-to", NULL),
                          .settings = settings.values,
                          .setting_count = settings.count,
                          .data_folder = data_folder && *data_folder ? data_folder : NULL,
                          .wants_cells = call->command == &simulate_command,
                          .offered = built_in_catalogue()};
}

status experiment_locate(const request *call, experiment_place *place, problem *why)
{
    const char *operand = call->operand;
    *place = (experiment_place){0};
    const bool is_text = *operand == '{' && !file_exists(operand) && !folder_exists(operand);
    return is_text ? STATUS_OK : experiment_find(call, place, why);
}

status experiment_load(const request *call, plan *loaded, problem *why)
{
    experiment_place place;
    TRY(experiment_locate(call, &place, why));
    return experiment_load_from(call, place, loaded, why);
}

status experiment_load_from(const request *call, experiment_place place, plan *loaded, problem *why)
{
    plan_request wanted = request_of(call);
    wanted.text = place.path ? NULL : call->operand;
    wanted.path = place.path;
    wanted.shipped_as = place.shipped_as;
    if (wanted.path && folder_exists(wanted.path)) {
        return BAD_INPUT(why, IN_FILE(call->operand),
                         "this command takes one experiment, not a folder of them");
    }
    TRY(plan_load(call->memory, &wanted, loaded, why));
    if (call->command != &simulate_command &&
        (loaded->search_datasets > 0) != (call->command == &search_command)) {
        return BAD_INPUT(why, IN_FILE(loaded->path), "%s",
                         loaded->search_datasets
                             ? "this is a search, as a scenario has 'vary'; use 'search'"
                             : "there is nothing to search, as no scenario has 'vary'");
    }
    return custom_queries_check(loaded, why);
}

status experiments_load_folder(const request *call, experiment_place folder,
                               folder_member **members, size_t *count, problem *why)
{
    arena *memory = call->memory;
    plan_request wanted = request_of(call);
    wanted.settings_used = NEW(memory, bool, wanted.setting_count);
    size_t file_count = 0;
    const char **files = folder_list(memory, folder.path, &file_count);
    const char **stems = NEW(memory, const char *, file_count);
    *members = NEW(memory, folder_member, file_count);
    *count = 0;
    for (size_t i = 0; i < file_count; i++) {
        folder_member *member = &(*members)[*count];
        member->stem = stems[*count] = experiment_stem(memory, files[i]);
        wanted.path = path_join(memory, folder.path, files[i]);
        wanted.shipped_as =
            folder.shipped_as ? path_join(memory, folder.shipped_as, files[i]) : NULL;
        if (!member->stem) {
            continue;
        }
        if (text_find(member->stem, stems, *count) < *count) {
            return BAD_INPUT(why, IN_FILE(wanted.path),
                             "another experiment here is also called '%s'", member->stem);
        }
        ++*count;
        const status outcome = plan_load(call->memory, &wanted, &member->experiment, why);
        if (member->experiment.inputs.data_is_missing) {
            member->missing_data = text_copy(memory, why->message);
            continue;
        }
        TRY(outcome);
        TRY(custom_queries_check(&member->experiment, why));
        if (member->experiment.search_datasets > 0) {
            notice("left out %s, which is a search", files[i]);
            --*count;
        }
    }
    for (size_t i = 0; i < wanted.setting_count; i++) {
        if (!wanted.settings_used[i]) {
            return BAD_INPUT(why, NOWHERE, "%s %s: no experiment in %s has that key",
                             option_name(memory, "set"), wanted.settings[i], call->operand);
        }
    }
    return STATUS_OK;
}

static void tell_left_out(const plan *experiment)
{
    for (size_t i = 0; i < experiment->notice_count; i++) {
        notice("%s", experiment->notices[i]);
    }
    for (size_t m = 0; m < experiment->method_count; m++) {
        const scenario *first = NULL;
        size_t others = 0;
        for (const scenario *setup = experiment->scenarios;
             setup < experiment->scenarios + experiment->scenario_count; setup++) {
            if (setup->left_out[m] && *setup->left_out[m]) {
                others += first != NULL;
                first = first ? first : setup;
            }
        }
        if (first) {
            notice("left out of %s%s: %s", first->name, others ? " and others" : "",
                   first->left_out[m]);
        }
    }
}

status experiment_share(const request *call, run_share *share, problem *why)
{
    char *written = text_copy(call->memory, request_text(call, "shard", "1/1"));
    const char *first = strsep(&written, "/");
    double shard = 0;
    double shards = 0;
    if (!written || !text_to_number(first, &shard) || !text_to_number(written, &shards) ||
        shard < 1 || shard > shards || shards > (double)MOST_REPLICATES || shard != floor(shard) ||
        shards != floor(shards)) {
        return BAD_INPUT(why, request_origin(call, "shard"),
                         "it must be I/N with I from 1 to N, such as 2/8");
    }
    *share = (run_share){.shard = (size_t)shard - 1, .shards = (size_t)shards};
    return STATUS_OK;
}

status experiment_open_store(const request *call, const plan *experiment, const char *folder,
                             store *results, problem *why)
{
    run_share share;
    TRY(experiment_share(call, &share, why));
    const bool will_report = share.shards == 1 && !request_switch(call, "no-report");
    output_folder files = plan_output_folder(call->memory, experiment, folder);
    report_files_adopt(&files);
    TRY(will_report ? output_folder_check(&files, REPORT_FILE, why) : STATUS_OK);
    TRY(store_open(call->memory, folder, STORE_CREATE, results, why));
    members_forget(call->memory, folder);
    if (experiment->path) {
        output_folder_protect(&files, experiment->path);
    }
    TRY(output_folder_remove_old(&files, FAILURES_FILE, why));
    return report_files_withdraw(&files, REPORT_FILE, will_report, why);
}

/* The search for group sizes computes some of the plan's own tasks, which the run proper then finds
 * in the store. Task ids only rise. Every shard makes the whole search. */
static void count_trial_runs(database *db, int64_t last_task, run_tally *tally)
{
    const int64_t fresh = database_run(
        db, "SELECT max(?1, min(?2, count(*))) FROM current_tasks WHERE task > ?3",
        BIND(sql_size(tally->computed), sql_size(tally->total), sql_integer(last_task)));
    tally->computed = (size_t)fresh;
}

status experiment_compute(plan *experiment, store *results, run_share share, run_tally *tally,
                          problem *why)
{
    tell_left_out(experiment);
    const double started = clock_seconds();
    const int64_t last_task = database_run(results->db, "SELECT max(id) FROM tasks", BIND_NOTHING);
    TRY(pilot_run(experiment, results, why));
    TRY(run_plan(experiment, results, share, tally, why));
    count_trial_runs(results->db, last_task, tally);
    tally->seconds = clock_seconds() - started;
    if (share.shards == 1) {
        pilot_review(experiment, results->db);
    }
    notice("%s: computed %zu of %zu tasks in %s%s", experiment->name, tally->computed, tally->total,
           text_from_duration(results->memory, tally->seconds),
           tally->computed < tally->total ? "; the rest were in the store" : "");
    return STATUS_OK;
}

status experiment_conclude(const request *call, const store *results, run_tally tally,
                           status outcome, problem *why)
{
    if (tally.failed > 0 && (outcome == STATUS_OK || outcome == STATUS_INCONCLUSIVE)) {
        outcome = FAILURE(why, "%zu of %zu tasks failed; task_log in the store has the causes",
                          tally.failed, tally.total);
    }
    if (outcome != STATUS_FAILED || context_current()->output) {
        return outcome;
    }
    const sql_table first = database_query(
        call->memory, results->db,
        "SELECT printf('%s, on replicate %d of %s: %s', method, replicate, scenario, message)"
        "  FROM task_log WHERE status = 'failed' LIMIT 1",
        BIND_NOTHING);
    if (first.rows == 0) {
        return outcome;
    }
    return FAILURE(why, "%s\nThe results are in %s\n%s", text_copy(call->memory, why->message),
                   results->folder, sql_row(&first, 0)->text);
}

status experiment_open_to_show(arena *memory, const char *folder, store *results, problem *why)
{
    TRY(store_open_to_show(memory, folder, results, why));
    if (results->open_path == results->path) {
        if (database_run(results->db, "SELECT 1 FROM finding", BIND_NOTHING)) {
            return STATUS_OK;
        }
        TRY(store_work_on_copy(results, why));
    }
    TRY(judge_refresh(results, why));
    return finding_record(results->db, why);
}

status experiment_present(const request *call, store *results, problem *why)
{
    TRY(claims_judge(results->db, why));
    TRY(finding_record(results->db, why));
    FILE *terminal = context_current()->output;
    TRY(terminal ? report_print_summary(results, terminal, why) : STATUS_OK);
    if (terminal) {
        fflush(terminal);
    }
    return experiment_report(call, results, why);
}

status experiment_present_search(const request *call, store *results, problem *why)
{
    arena *memory = call->memory;
    const sql_table rows =
        database_query(memory, results->db, "SELECT * FROM failures", BIND_NOTHING);
    const debench_table failures = frame_of_rows(memory, "failures", &rows);
    result_add_table(call->result, &failures);
    TRY(search_write_failures(results, why));
    TRY(experiment_present(call, results, why));
    if (rows.rows > 0) {
        return FAILURE(why, "%zu %s; 'check' repeats %s from %s", rows.rows,
                       rows.rows == 1 ? "failure was found" : "failures were found",
                       rows.rows == 1 ? "it" : "them",
                       path_join(memory, results->folder, FAILURES_FILE));
    }
    const char *doubt = finding_on(memory, results->db, "search doubts");
    problem_describe(why, NOWHERE, "%s", doubt);
    return *doubt ? STATUS_INCONCLUSIVE : STATUS_OK;
}

status experiment_report(const request *call, store *results, problem *why)
{
    if (request_switch(call, "no-report")) {
        request_print("\nResults: %s\n", results->path);
        return STATUS_OK;
    }
    const figure_formats formats = {.pdf = request_switch(call, "pdf"),
                                    .png = request_switch(call, "png")};
    TRY(report_write(results, formats, why));
    request_print("\nReport: %s\n", path_join(call->memory, results->folder, REPORT_FILE));
    return STATUS_OK;
}
