#include "api/experiments.h"

#include "reports/experiment/claim_table.h"
#include "reports/index.h"
#include "reports/members.h"

#include <string.h>

/* `claims` goes into `kept`, which outlasts the call's own arena here. */
static status run_one(const request *call, plan *experiment, const char *folder, arena *kept,
                      sql_table *claims, problem *why)
{
    run_share share;
    store results;
    run_tally tally;
    TRY(experiment_share(call, &share, why));
    TRY(experiment_open_store(call, experiment, folder, &results, why));
    TRY(experiment_compute(experiment, &results, share, &tally, why));
    const status presented = share.shards > 1 ? STATUS_OK : experiment_present(call, &results, why);
    *claims = claim_table_of_store(kept, results.db);
    return experiment_conclude(call, &results, tally, presented, why);
}

/* Each member's store is closed before the next is opened. */
static status run_member(const request *call, plan *experiment, const char *folder,
                         sql_table *claims, problem *why)
{
    arena own = {0};
    request member = *call;
    member.memory = &own;
    const status outcome = run_one(&member, experiment, folder, call->memory, claims, why);
    arena_free(&own);
    return outcome;
}

static status record_members(arena *memory, const char *out, const folder_member *members,
                             size_t count, problem *why)
{
    const char **names = NULL;
    size_t running = 0;
    for (size_t i = 0; i < count; i++) {
        if (!members[i].missing_data) {
            APPEND(memory, const char *, names, running, members[i].stem);
        }
    }
    return members_record(memory, out, names, running, why);
}

/* An experiment that lacks its data, or fails, stops none of the others. */
static status run_folder(const request *call, experiment_place folder, problem *why)
{
    arena *memory = call->memory;
    const char *out = request_text(call, "out", NULL);
    folder_member *members = NULL;
    size_t count = 0;
    TRY(experiments_load_folder(call, folder, &members, &count, why));
    folder_account about;
    TRY(about_read(memory, folder.path, &about, why));
    output_folder files = output_folder_open(memory, out);
    TRY(report_files_withdraw(&files, INDEX_FILE, true, why));
    TRY(record_members(memory, out, members, count, why));
    index_entry *entries = NEW(memory, index_entry, count);
    size_t skipped = 0;
    size_t failed = 0;
    for (size_t i = 0; i < count; i++) {
        plan *experiment = &members[i].experiment;
        entries[i] = (index_entry){
            .name = experiment->name,
            .description = experiment->description,
            .trouble = members[i].missing_data,
            .claims = claim_table_not_run(memory, experiment, members[i].missing_data != NULL)};
        request_print("%s== %s\n", i ? "\n" : "", experiment->name);
        const char *subfolder = path_join(memory, out, members[i].stem);
        if (members[i].missing_data) {
            /* It may say how to get what is missing. */
            request_print("%s%s", experiment->description, *experiment->description ? "\n" : "");
            skipped++;
        } else if (run_member(call, experiment, subfolder, &entries[i].claims, why) != STATUS_OK) {
            if (context_is_cancelled()) {
                return STATUS_CANCELLED;
            }
            entries[i].trouble = text_copy(memory, why->message);
            failed++;
        }
        if (entries[i].trouble) {
            notice("%s: %s", members[i].missing_data ? "skipped" : "debench", entries[i].trouble);
        }
        entries[i].subfolder = members[i].missing_data ? NULL : members[i].stem;
    }
    TRY(index_write(&files, &about, entries, count, why));
    request_print("\nIndex: %s\n", path_join(memory, out, INDEX_FILE));
    if (skipped > 0) {
        notice("%zu of %zu experiments were skipped for lack of data", skipped, count);
    }
    if (skipped == count) {
        return BAD_INPUT(why, IN_FILE(call->operand), "no experiment has its data");
    }
    return failed == 0 ? STATUS_OK
                       : FAILURE(why, "%zu of %zu experiments did not finish", failed, count);
}

static status run(const request *call, problem *why)
{
    experiment_place place;
    TRY(experiment_locate(call, &place, why));
    const bool is_folder = place.path && folder_exists(place.path);
    if (is_folder && request_text(call, "shard", NULL)) {
        return BAD_INPUT(why, IN_FILE(call->operand),
                         "%s takes one experiment, not a folder of them",
                         option_name(call->memory, "shard"));
    }
    if (is_folder) {
        return run_folder(call, place, why);
    }
    plan experiment;
    sql_table claims;
    TRY(experiment_load_from(call, place, &experiment, why));
    return run_one(call, &experiment, request_text(call, "out", NULL), call->memory, &claims, why);
}

debench_status debench_run(const debench_context *settings, const char *experiment,
                           const debench_option *given, const debench_result **result)
{
    return request_serve(&run_command, run, settings,
                         (request){.operand = experiment, .given = given}, result);
}
